/* interactctl import and export. */
#include <errno.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "commands.h"
#include "connect.h"
#include "files.h"
#include "import.h"
#include "json.h"
#include "output.h"

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* Each line gets a margin, so that none can pass for one of ours. Returns how many there are. */
static size_t print_quoted(const char *heading, const char *text)
{
    text += strspn(text, "\n");
    if (*text)
        printf("\n%s:\n", heading);
    size_t count = 0;
    for (; *text; count++) {
        size_t length = strcspn(text, "\n");
        char *line = checked(strndup(text, length));
        printf("  |%s%s\n", length > 0 ? " " : "", make_printable(line));
        free(line);
        text += length + (text[length] == '\n');
    }
    return count;
}

static void print_note(const struct import_note *note)
{
    char where[96] = "";
    if (note->bindings > 1)
        snprintf(where, sizeof where, " (%d bindings, from line %d)", note->bindings, note->line);
    else if (note->line > 0 && note->count > 1)
        snprintf(where, sizeof where, " (line %d, and elsewhere)", note->line);
    else if (note->line > 0)
        snprintf(where, sizeof where, " (line %d)", note->line);
    print_line("  - %s%s", note->text, where);
}

static void print_notes(const struct import *import, enum import_note_kind kind)
{
    bool is_first = true;
    for (size_t i = 0; i < import->note_count; i++) {
        if (import->notes[i].kind != kind)
            continue;
        if (is_first)
            printf("\n%s:\n", import_note_headings[kind]);
        is_first = false;
        print_note(&import->notes[i]);
    }
}

static void print_losses(const struct import *import, const json_t *preview)
{
    const json_t *removed = json_object_get(preview, "removed");
    if (json_array_size(removed) > 0)
        puts("\nIt replaces these lines of yours:");
    for (size_t i = 0; i < json_array_size(removed); i++) {
        const json_t *line = json_array_get(removed, i);
        print_line("  [%s] %s = %s", member_text(line, "section"), member_text(line, "key"),
                   member_text(line, "value"));
    }
    if (flag_at(preview, "replaces_script"))
        printf("\nIt %s your Lua for this game.\n", *import->script ? "replaces" : "removes");
    if (json_object_get(preview, "replaces_start"))
        print_line("It changes the game's starting point from \"%s\" to \"%s\", for every profile.",
                   member_text(preview, "replaces_start"), import->start);
}

/* This comes last, so that no length of what is above can push it off the screen. */
static void print_summary(const struct import *import, size_t script_lines)
{
    json_t *keys = import_keys(import);
    fputs(json_array_size(keys) > 0 ? "\nIts bindings and macros can press these keys:"
                                    : "\nIts bindings and macros press no keys.",
          stdout);
    for (size_t i = 0; i < json_array_size(keys); i++)
        printf(" %s", json_string_value(json_array_get(keys, i)));
    putchar('\n');
    json_decref(keys);
    if (script_lines > 0)
        printf("It has %zu line%s of Lua, which can press any key.\n", script_lines,
               plural(script_lines));
}

static void print_preview(const struct import *import, const json_t *preview)
{
    if (*import->name)
        print_line("\"%s\", from %s", import->name, import->format);
    else
        print_line("Controls from %s", import->format);
    print_quoted("Its bindings, macros and settings", import->lines);
    if (strcmp(import->start, "any") == 0)
        puts("  Whatever else the game's starting point binds is unbound.");
    size_t script_lines = print_quoted("Its Lua", import->script);
    for (int kind = 0; kind < IMPORT_NOTE_KIND_COUNT; kind++)
        print_notes(import, (enum import_note_kind)kind);
    print_losses(import, preview);
    print_summary(import, script_lines);
}

static void print_preview_json(const struct import *import, json_t *preview)
{
    static const char *const kinds[] = {"left_out", "changed", "unused"};
    for (size_t kind = 0; kind < IMPORT_NOTE_KIND_COUNT; kind++)
        json_object_set_new(preview, kinds[kind], json_array());
    for (size_t i = 0; i < import->note_count; i++) {
        const struct import_note *note = &import->notes[i];
        json_array_append_new(json_object_get(preview, kinds[note->kind]),
                              json_pack("{ss,si,si,si}", "text", note->text, "line", note->line,
                                        "count", note->count, "bindings", note->bindings));
    }
    json_object_del(preview, "added");
    json_object_update_new(preview,
                           json_pack("{ss,ss,ss,ss,si,so}", "format", import->format, "name",
                                     import->name, "start", import->start, "script", import->script,
                                     "carried", import->carried, "keys", import_keys(import)));
    print_json(stdout, preview);
}

static bool is_agreed(const struct arguments *arguments, const json_t *preview)
{
    if (arguments->texts[FLAG_YES])
        return true;
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return complain("nothing is saved, since there is no terminal to ask at; add --yes");
    tcflush(STDIN_FILENO, TCIFLUSH); /* what was typed before the question is no answer to it */
    printf("Use it for %s, in the profile %s? [y/N] ", arguments->texts[FLAG_APP],
           member_text(preview, "profile"));
    fflush(stdout);
    char answer[16];
    if (fgets(answer, sizeof answer, stdin) &&
        (strcasecmp(answer, "y\n") == 0 || strcasecmp(answer, "yes\n") == 0))
        return true;
    return complain("nothing is saved");
}

static json_t *call_import(interact_client *client, const struct arguments *arguments,
                           const struct import *import, const char *profile)
{
    json_t *parameters = import_parameters(import);
    json_object_update_new(parameters, scope_parameters(arguments));
    if (profile) {
        /* The player may have put on another profile since the question. */
        json_object_del(parameters, "player");
        json_object_set_new(parameters, "profile", json_string(profile));
    } else {
        json_object_set_new(parameters, "preview", json_true());
    }
    return call(client, "settings.import", parameters);
}

static bool save(interact_client *client, const struct arguments *arguments,
                 const struct import *import, const json_t *preview)
{
    json_t *result = call_import(client, arguments, import, member_text(preview, "profile"));
    if (!result)
        return false;
    print_line("Saved %s. `interactctl undo` takes this back.", member_text(result, "file"));
    bool needs_start = strcmp(import->start, "any") != 0;
    if (*import->start && !flag_at(result, "listed"))
        printf("The game is not listed yet. To play it with these controls:\n"
               "  interactctl games add GAME --app %s%s%s\n",
               arguments->texts[FLAG_APP], needs_start ? " --start " : "",
               needs_start ? import->start : "");
    json_decref(result);
    return true;
}

static bool offer(interact_client *client, const struct arguments *arguments, struct import *import)
{
    json_t *preview = call_import(client, arguments, import, NULL);
    if (!preview)
        return false;
    import_take_preview(import, preview);
    bool is_done = true;
    if (arguments->texts[FLAG_JSON])
        print_preview_json(import, preview);
    else
        print_preview(import, preview);
    if (!arguments->texts[FLAG_JSON] && !arguments->texts[FLAG_DRY_RUN])
        is_done = is_agreed(arguments, preview) && save(client, arguments, import, preview);
    json_decref(preview);
    return is_done;
}

static bool has_app(const struct arguments *arguments)
{
    if (arguments->texts[FLAG_APP])
        return true;
    return complain("name the game with --app; `interactctl games` lists their ids");
}

int run_import(const struct arguments *arguments)
{
    if (!has_app(arguments))
        return EXIT_USAGE;
    if (arguments->texts[FLAG_YES] && arguments->texts[FLAG_JSON]) {
        complain("--json only shows the import, so it does not go with --yes");
        return EXIT_USAGE;
    }
    interact_client *client = connect_client(arguments, 0);
    json_t *devices = call(client, "device.list", NULL);
    json_t *keys = NULL;
    if (devices)
        keys = call(client, "key.list", NULL);
    struct failure failure;
    struct import *import = NULL;
    if (keys)
        import = import_read(arguments->operands[0], (struct import_desk){devices, keys}, &failure);
    if (keys && !import)
        complain("%s", failure.message);
    bool is_done = import && offer(client, arguments, import);
    import_destroy(import);
    json_decref(keys);
    json_decref(devices);
    interact_disconnect(client);
    return exit_status(is_done);
}

static bool write_export(const struct arguments *arguments, const char *text)
{
    const char *path = arguments->operands[0];
    if (!path)
        return fputs(text, stdout) >= 0;
    if (!arguments->texts[FLAG_FORCE] && access(path, F_OK) == 0)
        return complain("%s exists; add --force to replace it", path);
    if (!files_replace(path, text))
        return complain("cannot write %s: %s", path, strerror(errno));
    print_line("Wrote %s.", path);
    return true;
}

int run_export(const struct arguments *arguments)
{
    if (!has_app(arguments))
        return EXIT_USAGE;
    interact_client *client = connect_client(arguments, 0);
    json_t *result = call(client, "settings.export", scope_parameters(arguments));
    if (!result || (arguments->texts[FLAG_JSON] && !arguments->operands[0]))
        return answer(arguments, client, result, print_nothing);
    const json_t *left_out = json_object_get(result, "left_out");
    for (size_t i = 0; i < json_array_size(left_out); i++) {
        const json_t *line = json_array_get(left_out, i);
        complain("left out \"%s\": %s", member_text(line, "line"), member_text(line, "cause"));
    }
    char *text = import_format_export(result);
    bool is_written = write_export(arguments, text);
    free(text);
    json_decref(result);
    interact_disconnect(client);
    return exit_status(is_written);
}

/*
 * An offer is an import that waits for the user's answer. It has the "scope", the "parameters" of
 * settings.import, its "preview", and the "keys" and "parts" that the user is shown.
 */
#include "sharing.h"

#include "classes.h"
#include "devices.h"
#include "edits.h"
#include "file_sheet.h"
#include "import.h"
#include "sheet.h"
#include "starts.h"
#include "status.h"

static struct import *pending; /* while the service makes its preview */
static json_t *pending_scope;  /* this very value comes with that reply, and with no earlier one */
static size_t shown_part;

static json_t *scope_of(const json_t *game)
{
    return merged(model_scope("common"), pack("{ss}", "app", member_text(game, "app")));
}

static const char *name_of(const json_t *scope)
{
    return model_app_name(member_text(scope, "app"));
}

/* Returns "" for a file that is missing. A call takes only UTF-8, so other bytes count as Latin-1.
 */
static const char *read_text(const char *path)
{
    g_autofree char *bytes = NULL;
    if (!g_file_get_contents(path, &bytes, NULL, NULL))
        return "";
    g_autoptr(GString) text = g_string_new(NULL);
    const char *rest = bytes;
    for (const char *invalid; !g_utf8_validate(rest, -1, &invalid); rest = invalid + 1) {
        g_string_append_len(text, rest, invalid - rest);
        g_string_append_unichar(text, (guchar)*invalid);
    }
    return format("%s%s", text->str, rest);
}

/* Returns the parameters of settings.import that bring back what the offer replaces. */
static json_t *old_controls(const json_t *offer)
{
    const json_t *preview = json_object_get(offer, "preview");
    const char *file = member_text(preview, "file");
    const char *script = format("%.*slua", (int)(strlen(file) - strlen("ini")), file);
    return merged(json_object_get(offer, "scope"),
                  pack("{sssssO*sb}", "text", read_text(file), "script", read_text(script), "start",
                       json_object_get(preview, "replaces_start"), "verbatim", true));
}

static void ask_for_preview(const json_t *parameters, struct callback on_reply)
{
    link_call(model_link(), "settings.import", merged(parameters, pack("{sb}", "preview", true)),
              on_reply);
}

static void on_agreed(const json_t *offer, const json_t *unused)
{
    const json_t *scope = json_object_get(offer, "scope");
    const json_t *parameters = merged(scope, json_object_get(offer, "parameters"));
    edit_call(format("Controls are imported for %s", name_of(scope)),
              pack("[sO]", "settings.import", parameters),
              pack("[sO]", "settings.import", old_controls(offer)), NO_CALLBACK);
    model_choose(member_text(scope, "app"), 0);
    sheet_close();
}

static void on_part(const json_t *index, const json_t *unused)
{
    shown_part = (size_t)json_integer_value(index);
}

/* The buttons come before the parts, since those can be very long. */
static void show_offer(const json_t *offer, const json_t *unused)
{
    const json_t *parts = json_object_get(offer, "parts");
    view_label(member_text(offer, "keys"), "grow wrap");
    FOR_EACH (warning, json_object_get(offer, "warnings"))
        view_label(json_string_value(warning), "notice wrap");
    view_row(NULL, "classes");
    FOR_EACH (part, parts)
        control_tab(member_text(part, "title"), "flat pill", part_index == shown_part,
                    CALLBACK(on_part, pack("i", (int)part_index)));
    view_label("", "grow");
    control_button("import", "Import", NULL, "suggested-action", CALLBACK(on_agreed, offer));
    sheet_cancel_button();
    view_end();
    const json_t *part = json_array_get(parts, shown_part);
    view_column(member_text(part, "title"), "card lamps found-games");
    view_label(member_text(part, "text"),
               flag_at(part, "is_code") ? "grow wrap code" : "grow wrap");
    view_end();
}

static void add_part(json_t *parts, const char *title, const char *text, bool is_code)
{
    text += strspn(text, "\n");
    if (*text)
        json_array_append(parts,
                          pack("{sssssb}", "title", title, "text", text, "is_code", is_code));
}

static void add_notes(json_t *parts, const struct import *import, enum import_note_kind kind)
{
    static const char *const titles[IMPORT_NOTE_KIND_COUNT] = {
        [IMPORT_LEFT_OUT] = "Left out", [IMPORT_CHANGED] = "Different", [IMPORT_UNUSED] = "Unused"};
    json_t *texts = pack("[]");
    for (size_t i = 0; i < import->note_count; i++) {
        const struct import_note *note = &import->notes[i];
        const char *where = note->line > 0 ? format(" (line %d)", note->line) : "";
        if (note->kind == kind)
            json_array_append(texts, pack("s++", "• ", note->text, where));
    }
    if (json_array_size(texts) > 0)
        add_part(parts, format("%s (%zu)", titles[kind], json_array_size(texts)),
                 format("%s:\n\n%s", import_note_headings[kind], join(texts, "\n")), false);
}

static json_t *parts_of(const struct import *import, const json_t *preview)
{
    json_t *parts = pack("[]");
    add_part(parts, "Lua", import->script, true);
    add_notes(parts, import, IMPORT_LEFT_OUT);
    add_part(parts, "Bindings and macros", import->lines, true);
    add_notes(parts, import, IMPORT_CHANGED);
    add_notes(parts, import, IMPORT_UNUSED);
    json_t *lost = pack("[]");
    FOR_EACH (line, json_object_get(preview, "removed"))
        json_array_append(lost,
                          pack("s", format("[%s] %s = %s", member_text(line, "section"),
                                           member_text(line, "key"), member_text(line, "value"))));
    add_part(parts, format("Replaced (%zu)", json_array_size(lost)), join(lost, "\n"), true);
    return parts;
}

static json_t *warnings_of(const struct import *import, const json_t *preview)
{
    json_t *warnings = pack("[]");
    if (*import->script)
        json_array_append(warnings, pack("s", "It has Lua, which can press any key. Read that "
                                              "before you import it."));
    if (flag_at(preview, "replaces_script"))
        json_array_append(warnings, pack("s", "Your own Lua for this game goes."));
    if (json_object_get(preview, "replaces_start"))
        json_array_append(warnings,
                          pack("s", format("The starting point becomes “%s”, for every profile.",
                                           start_title(import->start))));
    return warnings;
}

static const char *describe_keys(const struct import *import)
{
    json_t *keys = pack("[]");
    FOR_EACH (key, pack("o", import_keys(import)))
        json_array_append(keys, pack("s", describe_input(CLASS_KEYBOARD, json_string_value(key))));
    const char *source = format("These controls are from %s.", import->format);
    if (*import->name)
        source = format("“%s” is from %s.", import->name, import->format);
    if (json_array_size(keys) == 0)
        return format("%s Its bindings and macros press no keys.", source);
    return format("%s Its bindings and macros can press these keys: %s", source, join(keys, ", "));
}

static void on_preview(const json_t *scope, const json_t *reply)
{
    if (scope != pending_scope)
        return;
    struct import *import = g_steal_pointer(&pending);
    const json_t *preview = json_object_get(reply, "result");
    if (reply_problem(reply)) {
        status_complain(format("Not imported: %s", reply_problem(reply)));
        import_destroy(import);
        return;
    }
    import_take_preview(import, preview);
    const json_t *offer = pack("{sOsOsosssOsO}", "scope", scope, "preview", preview, "parameters",
                               import_parameters(import), "keys", describe_keys(import), "parts",
                               parts_of(import, preview), "warnings", warnings_of(import, preview));
    import_destroy(import);
    shown_part = 0;
    sheet_open((struct sheet){
        .title =
            format("Import for %s, in profile %s?", name_of(scope), member_text(scope, "profile")),
        .wide = true,
        .show = CALLBACK(show_offer, offer),
    });
}

static void on_keys(const json_t *choice, const json_t *reply)
{
    const json_t *scope = json_object_get(choice, "scope");
    struct import_desk desk = {model_get("devices"), json_object_get(reply, "result")};
    struct failure failure;
    import_destroy(pending);
    pending = import_read(member_text(choice, "path"), desk, &failure);
    if (!pending) {
        status_complain(format("Not imported: %s", failure.message));
        return;
    }
    hold(&pending_scope, merged(scope, NULL));
    ask_for_preview(merged(scope, pack("o", import_parameters(pending))),
                    CALLBACK(on_preview, pending_scope));
}

static void on_path(const json_t *scope, const json_t *path)
{
    link_call(model_link(), "key.list", NULL,
              CALLBACK(on_keys, pack("{sOsO}", "scope", scope, "path", path)));
}

void import_controls(const json_t *game, const json_t *unused)
{
    file_sheet_open(format("Import controls for %s", name_of(game)),
                    CALLBACK(on_path, scope_of(game)));
}

/* Returns a path at which there is no file yet. */
static const char *free_path(const char *app)
{
    const char *path = format("%s/%s.ini", downloads_folder(), app);
    for (int number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++)
        path = format("%s/%s-%d.ini", downloads_folder(), app, number);
    return path;
}

static void show_exported(const json_t *export, const json_t *unused)
{
    view_label(member_text(export, "path"), "command centre wrap");
    view_label("Anyone can read this file, and import it.", "centre wrap");
    FOR_EACH (line, json_object_get(export, "left_out"))
        view_label(
            format("Left out “%s”: %s", member_text(line, "line"), member_text(line, "cause")),
            "notice wrap");
    sheet_done_button();
}

static void on_exported(const json_t *scope, const json_t *reply)
{
    if (reply_problem(reply)) {
        status_complain(format("Not exported: %s", reply_problem(reply)));
        return;
    }
    const json_t *result = json_object_get(reply, "result");
    const char *path = free_path(member_text(scope, "app"));
    g_autofree char *text = import_format_export(result);
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents(path, text, -1, &error)) {
        status_complain(format("Not exported: %s", error->message));
        return;
    }
    sheet_open((struct sheet){
        .title = format("The controls of %s are exported", name_of(scope)),
        .show = CALLBACK(show_exported, merged(result, pack("{ss}", "path", path))),
    });
}

void export_controls(const json_t *game, const json_t *unused)
{
    link_call(model_link(), "settings.export", scope_of(game),
              CALLBACK(on_exported, scope_of(game)));
}

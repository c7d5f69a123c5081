#include "shared_file.h"

#include "alloc.h"
#include "ascii.h"
#include "ini_file.h"
#include "json.h"
#include "text.h"
#include "text_stream.h"
#include "utf8.h"

static const char HEADER[] = "[export]";
static const char SCRIPT_HEADER[] = "[lua]";

static const char *next_line(const char *line)
{
    line += strcspn(line, "\r\n");
    return *line ? line + 1 : line;
}

bool shared_file_is_one(const char *text)
{
    const char *line = utf8_skip_bom(text);
    for (; *line; line = next_line(line)) {
        line += strspn(line, " \t");
        if (!strchr(";#\r\n", *line))
            break;
    }
    return ascii_case_starts_with(line, HEADER);
}

/* Lua ends a comment at a lone CR too, so that has to be shown as the end of a line. */
static char *with_plain_line_ends(const char *text)
{
    char *plain = alloc_text(utf8_skip_bom(text));
    char *out = plain;
    for (const char *in = plain; *in; in++) {
        if (in[0] != '\r')
            *out++ = *in;
        else if (in[1] != '\n')
            *out++ = '\n';
    }
    *out = '\0';
    return plain;
}

static bool check_characters(const char *name, const char *text, struct failure *failure)
{
    size_t length = strlen(text);
    size_t valid = utf8_valid_length(text, length);
    if (valid < length)
        return fail(failure, FAILURE_INVALID, "%s:%d: this is not UTF-8", name,
                    utf8_line_at(text, valid));
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '\n' && text[i] != '\t' && utf8_control_length(text + i) > 0)
            return fail(failure, FAILURE_INVALID,
                        "%s:%d: a control character here could hide what the file does", name,
                        utf8_line_at(text, i));
    }
    return true;
}

/* Ends the text before the script, and returns that. */
static const char *split_off_script(char *text)
{
    for (char *line = text; *line; line += next_line(line) - line) {
        const char *start = line + strspn(line, " \t");
        if (!ascii_case_starts_with(start, SCRIPT_HEADER))
            continue;
        const char *script = next_line(line);
        *line = '\0';
        return script;
    }
    return "";
}

static void read_header_line(struct notes *notes, const struct ini_line *line)
{
    struct import *import = notes->import;
    char **text = NULL;
    if (strcmp(line->key, "name") == 0)
        text = &import->name;
    else if (strcmp(line->key, "start") == 0)
        text = &import->start;
    if (text) {
        free(*text);
        *text = alloc_format("%.200s", line->value);
        utf8_make_printable(*text);
    } else if (strcmp(line->key, "format") != 0) {
        notes->line = line->line;
        notes_add(notes, IMPORT_LEFT_OUT, NULL,
                  "\"%.80s\" in [export]. A file may set only a game's bindings, settings and Lua.",
                  line->key);
    }
}

static char *write_lines(struct notes *notes, const struct ini_file *file)
{
    struct text_stream *stream = text_open();
    const char *section = "";
    for (size_t i = 0; i < file->count; i++) {
        const struct ini_line *line = &file->lines[i];
        if (strcmp(line->section, "export") == 0) {
            read_header_line(notes, line);
            continue;
        }
        if (strcmp(line->section, section) != 0)
            text_printf(stream, "\n[%s]\n", line->section);
        section = line->section;
        text_printf(stream, "%s =%s%s\n", line->key, *line->value ? " " : "", line->value);
    }
    return text_close(stream);
}

static bool read_parts(struct notes *notes, const char *name, char *text, struct failure *failure)
{
    struct import *import = notes->import;
    import->script = alloc_text(split_off_script(text));
    struct ini_file *file = ini_parse(name, text);
    const struct ini_line *format = ini_find(file, "export", "format");
    bool is_read = problems_check(&file->problems, failure);
    if (is_read && (!format || strcmp(format->value, "1") != 0))
        is_read = fail(failure, FAILURE_INVALID,
                       "%s: [export] lacks \"format = 1\"; it may be for a newer Interact", name);
    if (is_read)
        import->lines = write_lines(notes, file);
    ini_unref(file);
    return is_read;
}

bool shared_file_read(struct notes *notes, const char *name, const char *text,
                      struct failure *failure)
{
    char *plain = with_plain_line_ends(text);
    bool is_read =
        check_characters(name, plain, failure) && read_parts(notes, name, plain, failure);
    free(plain);
    return is_read;
}

/* A player has one script for a game, so two are joined. Each keeps its own globals. */
static void write_both_scripts(struct text_stream *stream, const char *common, const char *own)
{
    const char *const scripts[] = {common, own};
    const char *const titles[] = {"user.lua", "the script for this game"};
    text_put(stream, "local scripts = {}\n");
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        text_printf(stream,
                    "\n-- From %s.\n"
                    "scripts[%zu] = setmetatable({}, { __index = _ENV })\n"
                    ";(function(_ENV)\n%s\nend)(scripts[%zu])\n",
                    titles[i], i + 1, utf8_skip_bom(scripts[i]), i + 1);
    text_put(stream,
             "\nlocal first, second = rawget(scripts[1], \"poll\"), rawget(scripts[2], \"poll\")\n"
             "function poll(dt)\n"
             "  if first then first(dt) end\n"
             "  if second then second(dt) end\n"
             "end\n");
}

char *import_format_export(const json_t *result)
{
    struct text_stream *stream = text_open();
    char *name = alloc_text(member_text(result, "name"));
    utf8_make_printable(name);
    text_printf(stream,
                "; Controls for Interact. To use them: interactctl import THIS_FILE --app GAME\n"
                "%s\nformat = 1\nname = %s\n",
                HEADER, name);
    free(name);
    if (*member_text(result, "start"))
        text_printf(stream, "start = %s\n", member_text(result, "start"));
    text_put(stream, member_text(result, "text"));

    const char *common = member_text(result, "common_script");
    const char *own = member_text(result, "script");
    if (*common || *own)
        text_printf(stream, "\n%s\n", SCRIPT_HEADER);
    if (*common && *own)
        write_both_scripts(stream, common, own);
    else
        text_put(stream, utf8_skip_bom(nonempty_or(own, common)));
    return text_close(stream);
}

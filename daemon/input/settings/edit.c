#include "edit.h"

#include <string.h>

#include "alloc.h"
#include "text_stream.h"
#include "utf8.h"

static bool is_same_key(const struct edit *edit, const struct ini_line *line)
{
    return strcmp(line->section, edit->section) == 0 && strcmp(line->key, edit->key) == 0;
}

bool edit_check(const struct edit *edit, struct failure *failure)
{
    char *text = alloc_format("[%s]\n%s = %s", edit->section, edit->key, edit->value);
    struct ini_file *file = ini_parse("", text);
    bool reads_back = file->count == 1 && is_same_key(edit, &file->lines[0]) &&
                      strcmp(file->lines[0].value, edit->value) == 0;
    ini_unref(file);
    free(text);
    if (!reads_back)
        return fail(failure, FAILURE_INVALID,
                    "\"%.128s = %.128s\" cannot be a line of a user file: it is longer than "
                    "4 KiB, or holds quotes, a line break or a comment sign",
                    edit->key, edit->value);
    return true;
}

static bool covers(const struct edit *edit, const struct ini_line *line)
{
    if (edit->covers)
        return edit->covers(edit, line);
    return is_same_key(edit, line);
}

/* Where the edit's value goes, by line number. */
struct place {
    int replaced; /* the line that gets the value, or 0 */
    int after;    /* else the line after which it goes, or 0 for a new section at the end */
};

static struct place find_place(const struct edit *edit, const struct ini_file *file)
{
    if (!edit->value)
        return (struct place){0};
    int header = 0;
    for (size_t i = 0; i < file->section_count; i++) {
        if (strcmp(file->sections[i].name, edit->section) == 0)
            header = file->sections[i].line;
    }
    int last_of_section = header;
    for (size_t i = 0; i < file->count; i++) {
        const struct ini_line *line = &file->lines[i];
        if (is_same_key(edit, line))
            return (struct place){.replaced = line->line};
        if (line->section_line == header)
            last_of_section = line->line;
    }
    return (struct place){.after = last_of_section};
}

static void put_value(struct text_stream *out, const char *value)
{
    if (*value)
        text_printf(out, " %s", value);
}

/* Keeps the key as it was typed, and the comment. */
static void put_replaced(struct text_stream *out, const char *line, size_t length,
                         const char *value)
{
    text_printf(out, "%.*s", (int)strcspn(line, "=:") + 1, line);
    put_value(out, value);
    struct line_marks marks = ini_mark_line(line, length);
    if (marks.comment >= length)
        return;
    if (!*value && line[marks.comment] == '#')
        text_put(out, " ;"); /* or the comment could read as a colour */
    text_put_bytes(out, line + marks.value_end, length - marks.value_end);
}

static void put_new_line(struct text_stream *out, const struct edit *edit, const char *line_end)
{
    text_printf(out, "%s =", edit->key);
    put_value(out, edit->value);
    text_put(out, line_end);
}

/* Returns 0 at the end of a last line that has no line break. */
static size_t line_break_length(const char *text)
{
    if (strncmp(text, "\r\n", 2) == 0)
        return 2;
    if (*text)
        return 1;
    return 0;
}

/* Of a line that is removed, only the comment stays. Returns false if nothing does. */
static bool put_comment(struct text_stream *out, const char *line, size_t length)
{
    size_t comment = ini_mark_line(line, length).comment;
    text_put_bytes(out, line + comment, length - comment);
    return comment < length;
}

static void put_lines(struct text_stream *out, const struct edit *edit, const struct ini_file *file,
                      struct place place, const char *line_end)
{
    const char *line = utf8_skip_bom(file->text);
    text_put_bytes(out, file->text, (size_t)(line - file->text));
    size_t next = 0; /* among the parsed lines */
    for (int number = 1; *line; number++) {
        size_t length = strcspn(line, "\r\n");
        size_t break_length = line_break_length(line + length);
        bool is_covered = false;
        if (next < file->count && file->lines[next].line == number) {
            is_covered = covers(edit, &file->lines[next]);
            next++;
        }

        bool stays = true;
        if (number == place.replaced)
            put_replaced(out, line, length, edit->value);
        else if (is_covered)
            stays = put_comment(out, line, length);
        else
            text_put_bytes(out, line, length);

        if (stays && break_length > 0)
            text_put_bytes(out, line + length, break_length);
        else if (stays && edit->value)
            text_put(out, line_end); /* since a new line may follow */
        if (number == place.after)
            put_new_line(out, edit, line_end);
        line += length + break_length;
    }
}

char *edit_apply(const struct edit *edit, const char *text)
{
    struct ini_file *file = ini_parse("", text);
    struct place place = find_place(edit, file);
    const char *line_end = strstr(text, "\r\n") ? "\r\n" : "\n";
    struct text_stream *out = text_open();
    put_lines(out, edit, file, place, line_end);
    if (edit->value && !place.replaced && !place.after) {
        if (*text)
            text_put(out, line_end);
        text_printf(out, "[%s]%s", edit->section, line_end);
        put_new_line(out, edit, line_end);
    }
    char *edited = text_close(out);
    ini_unref(file);
    return edited;
}

char *edits_apply(const struct edit *edits, size_t count, const char *text)
{
    char *edited = alloc_text(text);
    for (size_t i = 0; i < count; i++) {
        char *before = edited;
        edited = edit_apply(&edits[i], before);
        free(before);
    }
    return edited;
}

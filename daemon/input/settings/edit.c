#include "edit.h"

#include <stdio.h>
#include <string.h>

#include "alloc.h"
#include "utf8.h"

bool edit_check(const struct edit *edit, struct failure *failure)
{
    char *text = alloc_format("[%s]\n%s = %s", edit->section, edit->key, edit->value);
    struct ini_file *file = ini_parse("", text);
    const struct ini_line *line = file->count == 1 ? file->lines : NULL;
    bool whole = line && strcmp(line->section, edit->section) == 0 &&
                 strcmp(line->key, edit->key) == 0 && strcmp(line->value, edit->value) == 0;
    ini_unref(file);
    free(text);
    return whole || fail(failure, FAILURE_INVALID,
                         "\"%.128s = %.128s\" cannot be a line of a user file: it is longer than "
                         "4 KiB, or holds quotes, a line break or a comment sign",
                         edit->key, edit->value);
}

static bool is_same_key(const struct edit *edit, const struct ini_line *line)
{
    return strcmp(line->section, edit->section) == 0 && strcmp(line->key, edit->key) == 0;
}

struct place {
    int replaced; /* the line that gets the value, or 0 */
    int after;    /* else the line after which it goes, or 0 for a new section at the end */
};

static struct place find_place(const struct edit *edit, const struct ini_file *file)
{
    struct place place = {0};
    for (size_t i = 0; edit->value && i < file->section_count; i++) {
        if (strcmp(file->sections[i].name, edit->section) == 0)
            place.after = file->sections[i].line;
    }
    int section_line = place.after;
    for (size_t i = 0; edit->value && i < file->count; i++) {
        const struct ini_line *line = &file->lines[i];
        if (line->section_line == section_line)
            place.after = line->line;
        if (!place.replaced && is_same_key(edit, line))
            place.replaced = line->line;
    }
    return place.replaced ? (struct place){.replaced = place.replaced} : place;
}

/* Keeps the key as it was typed, and the comment. */
static void put_replaced(FILE *out, const char *line, size_t length, const char *value)
{
    struct line_marks marks = ini_mark_line(line, length);
    fprintf(out, "%.*s%s%s", (int)strcspn(line, "=:") + 1, line, *value ? " " : "", value);
    if (marks.comment < length && !*value && line[marks.comment] == '#')
        fputs(" ;", out); /* or it could read as a colour */
    if (marks.comment < length)
        fwrite(line + marks.value_end, 1, length - marks.value_end, out);
}

static void put_new_line(FILE *out, const struct edit *edit, const char *line_end)
{
    fprintf(out, "%s =%s%s%s", edit->key, *edit->value ? " " : "", edit->value, line_end);
}

static void put_lines(FILE *out, const struct edit *edit, const struct ini_file *file,
                      struct place place, const char *line_end)
{
    const char *rest = utf8_skip_bom(file->text);
    fwrite(file->text, 1, (size_t)(rest - file->text), out);
    size_t next = 0;
    for (int number = 1; *rest; number++) {
        const char *line = rest;
        size_t length = strcspn(line, "\r\n");
        rest += length + (strncmp(line + length, "\r\n", 2) == 0 ? 2 : line[length] != '\0');

        size_t kept = 0;
        if (next < file->count && file->lines[next].line == number &&
            (edit->covers ? edit->covers : is_same_key)(edit, &file->lines[next++]))
            kept = ini_mark_line(line, length).comment;
        if (number == place.replaced)
            put_replaced(out, line, length, edit->value);
        else
            fwrite(line + kept, 1, length - kept, out);

        if (number == place.replaced || kept == 0 || kept < length) {
            fwrite(line + length, 1, (size_t)(rest - line) - length, out);
            fputs(line[length] || !edit->value ? "" : line_end, out);
        }
        if (number == place.after)
            put_new_line(out, edit, line_end);
    }
}

char *edit_apply(const struct edit *edit, const char *text)
{
    struct ini_file *file = ini_parse("", text);
    struct place place = find_place(edit, file);
    const char *line_end = strstr(text, "\r\n") ? "\r\n" : "\n";
    char *edited = NULL;
    size_t size;
    FILE *out = alloc_stream(&edited, &size);
    put_lines(out, edit, file, place, line_end);
    if (edit->value && !place.replaced && !place.after) {
        fprintf(out, "%s[%s]%s", *text ? line_end : "", edit->section, line_end);
        put_new_line(out, edit, line_end);
    }
    fclose(out);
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

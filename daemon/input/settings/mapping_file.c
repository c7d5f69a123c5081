#include "mapping_file.h"

#include <string.h>

#include "alloc.h"
#include "ascii.h"
#include "mapping_words.h"
#include "text_stream.h"
#include "utf8.h"

enum {
    GUID_DIGITS = 32
};

struct line {
    const char *start;
    const char *end;            /* before its line ending */
    const char *next;           /* after that */
    char guid[GUID_DIGITS + 1]; /* in lower case; empty unless it is a mapping for Linux */
    const char *mapping;
};

bool mapping_file_is_named(const char *path)
{
    const char *slash = strrchr(path, '/');
    return strcmp(slash ? slash + 1 : path, MAPPING_FILE) == 0;
}

/* Text that was copied from a web page may have no-break spaces. */
static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t\u00a0");
}

/* Returns what follows the word and any spaces around it, or NULL if the text starts otherwise. */
static const char *skip_word(const char *text, const char *word)
{
    text = skip_spaces(text);
    for (; *word; word++, text++) {
        if (ascii_to_lower(*text) != *word)
            return NULL;
    }
    return skip_spaces(text);
}

static bool is_for_linux(const char *mapping, const char *end)
{
    for (const char *at = mapping; at < end; at++) {
        const char *colon = *at == ',' ? skip_word(at + 1, "platform") : NULL;
        if (colon && *colon == ':')
            return skip_word(colon + 1, "linux") != NULL;
    }
    return true;
}

static struct line read_line(const char *start)
{
    struct line line = {.start = start, .end = start + strcspn(start, "\r\n")};
    line.next = line.end + (*line.end == '\r');
    line.next += *line.next == '\n';
    const char *guid = skip_spaces(utf8_skip_bom(start));
    if (strspn(guid, "0123456789abcdefABCDEF") != GUID_DIGITS)
        return line;
    const char *comma = skip_spaces(guid + GUID_DIGITS);
    if (*comma != ',' || !is_for_linux(comma, line.end))
        return line;
    memcpy(line.guid, guid, GUID_DIGITS);
    ascii_make_lower(line.guid);
    line.mapping = comma + 1;
    return line;
}

static char *copy_mapping(const struct line *line)
{
    return alloc_format("%.*s", (int)(line->end - line->mapping), line->mapping);
}

char *mapping_file_find(const char *text, const char *guid)
{
    struct line found = {0};
    for (struct line line = read_line(text); *line.start; line = read_line(line.next)) {
        if (strcmp(line.guid, guid) == 0)
            found = line;
    }
    if (!found.mapping)
        return NULL;
    return copy_mapping(&found);
}

char *mapping_file_set(const char *text, const char *guid, const char *mapping)
{
    const char *ending = strstr(text, "\r\n") ? "\r\n" : "\n";
    struct text_stream *stream = text_open();
    bool is_in_line = false;
    for (struct line line = read_line(text); *line.start; line = read_line(line.next)) {
        if (strcmp(line.guid, guid) == 0)
            continue;
        text_put_bytes(stream, line.start, (size_t)(line.next - line.start));
        is_in_line = line.next == line.end;
    }
    if (mapping)
        text_printf(stream, "%s%s,%s%s", is_in_line ? ending : "", guid, mapping, ending);
    return text_close(stream);
}

static int compare_lines(const void *first, const void *second)
{
    const struct line *a = first;
    const struct line *b = second;
    int order = strcmp(a->guid, b->guid);
    if (order == 0)
        order = (int)((a->end - a->mapping) - (b->end - b->mapping));
    if (order == 0)
        order = memcmp(a->mapping, b->mapping, (size_t)(a->end - a->mapping));
    return order;
}

/* The caller frees the array. */
static struct line *sort_mappings(const char *text, size_t *out_count)
{
    size_t capacity = 0;
    struct line *lines = array_reserve(NULL, &capacity, 1, sizeof *lines);
    *out_count = 0;
    for (struct line line = read_line(text); *line.start; line = read_line(line.next)) {
        if (!line.mapping)
            continue;
        lines = array_reserve(lines, &capacity, *out_count + 1, sizeof line);
        lines[(*out_count)++] = line;
    }
    qsort(lines, *out_count, sizeof *lines, compare_lines);
    return lines;
}

void mapping_file_list_missing(struct line_list *list, const char *path, const char *from,
                               const char *other)
{
    size_t count;
    struct line *sorted = sort_mappings(other, &count);
    for (struct line line = read_line(from); *line.start; line = read_line(line.next)) {
        if (!line.mapping || bsearch(&line, sorted, count, sizeof line, compare_lines))
            continue;
        char *mapping = copy_mapping(&line);
        line_list_add(list, &(struct changed_line){(char *)path, "", line.guid, mapping});
        free(mapping);
    }
    free(sorted);
}

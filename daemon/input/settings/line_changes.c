#include "line_changes.h"

#include <string.h>

#include "alloc.h"
#include "mapping_file.h"

static int compare_lines(const void *first, const void *second)
{
    const struct ini_line *a = first;
    const struct ini_line *b = second;
    int order = strcmp(a->key, b->key);
    if (order == 0)
        order = strcmp(a->value, b->value);
    if (order == 0)
        order = strcmp(a->section, b->section);
    return order;
}

static void add_missing(struct line_list *list, const struct ini_file *from,
                        const struct ini_file *other)
{
    struct ini_line *sorted = alloc_zeroed(other->count, sizeof *sorted);
    for (size_t i = 0; i < other->count; i++)
        sorted[i] = other->lines[i];
    qsort(sorted, other->count, sizeof *sorted, compare_lines);
    for (size_t i = 0; i < from->count; i++) {
        const struct ini_line *line = &from->lines[i];
        if (bsearch(line, sorted, other->count, sizeof *sorted, compare_lines))
            continue;
        struct changed_line missing = {
            .file = from->file,
            .section = (char *)line->section,
            .key = line->key,
            .value = line->value,
        };
        line_list_add(list, &missing);
    }
    free(sorted);
}

void line_changes_find(struct line_changes *changes, const char *file, const char *before,
                       const char *after)
{
    if (mapping_file_is_named(file)) {
        mapping_file_list_missing(&changes->removed, file, before, after);
        mapping_file_list_missing(&changes->added, file, after, before);
        return;
    }
    struct ini_file *old = ini_parse(file, before);
    struct ini_file *new = ini_parse(file, after);
    add_missing(&changes->removed, old, new);
    add_missing(&changes->added, new, old);
    ini_unref(old);
    ini_unref(new);
}

void line_changes_finish(struct line_changes *changes)
{
    line_list_finish(&changes->removed);
    line_list_finish(&changes->added);
}

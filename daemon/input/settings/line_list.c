#include "line_list.h"

#include "alloc.h"

void line_list_add(struct line_list *list, const struct changed_line *line)
{
    list->lines = array_reserve(list->lines, &list->capacity, list->count + 1, sizeof *line);
    list->lines[list->count++] = (struct changed_line){
        .file = alloc_text(line->file),
        .section = alloc_text(line->section),
        .key = alloc_text(line->key),
        .value = alloc_text(line->value),
    };
}

void line_list_finish(struct line_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->lines[i].file);
        free(list->lines[i].section);
        free(list->lines[i].key);
        free(list->lines[i].value);
    }
    free(list->lines);
    *list = (struct line_list){0};
}

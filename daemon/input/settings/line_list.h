/* A list of lines that one of the user's files has lost or gained. */
#pragma once

#include <stddef.h>

struct changed_line {
    char *file;
    char *section;
    char *key;
    char *value;
};

/* All zeros is an empty list. */
struct line_list {
    struct changed_line *lines;
    size_t count;
    size_t capacity;
};

void line_list_add(struct line_list *list, const struct changed_line *line); /* copies it */
void line_list_finish(struct line_list *list);

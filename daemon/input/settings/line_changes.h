/* Compares two versions of an INI file, and lists the lines that it has lost and gained. */
#pragma once

#include "ini_file.h"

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

/* A line whose value has changed is in both lists. */
struct line_changes {
    struct line_list removed;
    struct line_list added;
};

void line_list_add(struct line_list *list, const struct changed_line *line); /* copies it */
void line_list_finish(struct line_list *list);

/* Appends to the lists. Comments, spacing and order make no difference. */
void line_changes_find(struct line_changes *changes, const char *file, const char *before,
                       const char *after);
void line_changes_finish(struct line_changes *changes);

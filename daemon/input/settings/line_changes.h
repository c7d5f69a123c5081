/* Compares two versions of a user's file, and lists the lines that it has lost and gained. */
#pragma once

#include "ini_file.h"
#include "line_list.h"

/* A line whose value has changed is in both lists. */
struct line_changes {
    struct line_list removed;
    struct line_list added;
};

/* Appends to the lists. Comments, spacing and order make no difference. */
void line_changes_find(struct line_changes *changes, const char *file, const char *before,
                       const char *after);
void line_changes_finish(struct line_changes *changes);

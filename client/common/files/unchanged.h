/* The check that files_update() makes, on every system. */
#pragma once

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "files.h"

/* True if the file holds the text, or is missing and the text is NULL. Else errno is EEXIST. */
static inline bool is_unchanged(const char *path, const char *text)
{
    char *found = files_read(path);
    bool is_same = !found && !text && errno == 0;
    if (found && text)
        is_same = strcmp(found, text) == 0;
    free(found);
    if (!is_same)
        errno = EEXIST;
    return is_same;
}

/* Changes lines of an INI text, and leaves its comments, order and line ends as they are. */
#pragma once

#include "ini_file.h"

/* The section and the key are in lower case. */
struct edit {
    const char *section;
    const char *key;
    const char *value; /* NULL only takes lines away */

    /* Which lines give way. NULL for those with this very section and key. */
    bool (*covers)(const struct edit *edit, const struct ini_line *line);
};

/* Whether a file would give the edit's section, key and value back as they are. */
bool edit_check(const struct edit *edit, struct failure *failure);

/* Both return the new text, for the caller to free. */
char *edit_apply(const struct edit *edit, const char *text);
char *edits_apply(const struct edit *edits, size_t count, const char *text);

/* Changes lines of an INI text, and leaves its comments, order and line ends as they are. */
#pragma once

#include "ini_file.h"

/* The section and the key are in lower case. */
struct edit {
    const char *section;
    const char *key;
    const char *value; /* NULL only takes lines away */

    /* Picks the lines that the edit removes. If NULL, they are those with its section and key. */
    bool (*covers)(const struct edit *edit, const struct ini_line *line);
};

/* Fails if the line, once written to a file, would not read back as the same key and value. */
bool edit_check(const struct edit *edit, struct failure *failure);

/* Both return the new text, for the caller to free. */
char *edit_apply(const struct edit *edit, const char *text);
char *edits_apply(const struct edit *edits, size_t count, const char *text);

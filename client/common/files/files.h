/*
 * Finds the user's settings folder, and reads and replaces whole files. These functions keep no
 * state, so any thread may call them.
 */
#pragma once

#include <stdbool.h>

/* Returns the given folder, else the user's; NULL for a user without a home. */
char *files_find_config_dir(const char *given);

/*
 * Returns the text, which is the caller's; NULL with errno 0 where there is no such file. It stops
 * at 8 MiB, which is enough for a parser to refuse it. A NUL byte is EILSEQ.
 */
char *files_read(const char *path);

/* Replaces a file, or what its symlink names, whole or not at all. Sets errno on failure. */
bool files_replace(const char *path, const char *text);

/* Follows symlinks at the end of a path, also to a file that is not there. The caller frees it. */
char *files_resolve(const char *path);

/* Makes the folders above a path, for the user alone. */
void files_make_parents(const char *path);

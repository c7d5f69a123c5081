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

/*
 * The same, but only if the file still holds `old`, or is still missing if that is NULL. Otherwise
 * another program has saved it, and this fails with EEXIST.
 */
bool files_update(const char *path, const char *old, const char *text);

/* Follows symlinks at the end of a path, also to a file that is not there. Only Linux has it. */
char *files_resolve(const char *path);

/* Makes the folders above a path, for the user alone. */
void files_make_parents(const char *path);

/* Calls `visit` with each name in a folder, in no order. A folder that cannot be read has none. */
void files_visit(const char *folder, void (*visit)(const char *name, void *data), void *data);

/* These set errno on failure. Only an empty folder is removed. */
bool files_move(const char *from, const char *to);
bool files_remove(const char *path);
bool files_remove_folder(const char *path);

/*
 * Takes a folder's lock among all programs, for which it waits up to 5 s. Returns a descriptor for
 * files_unlock(), or -1 with errno set, to EWOULDBLOCK if another program keeps the lock.
 */
int files_lock(const char *folder);
void files_unlock(int lock);

/* Completes "there is no folder for settings: ". */
extern const char files_no_config_dir[];

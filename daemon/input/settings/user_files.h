/*
 * A cache of the user's INI files. Each is parsed once for all the running games that depend on it,
 * and read again when it changes. A profile's Lua files and the pads' mappings are kept in the same
 * way, but not parsed.
 */
#pragma once

#include "layers.h"
#include "store.h"

#define SERVICE_FILE "interactd.ini"

/* Set the store and leave the rest zero. */
struct user_files {
    struct store *store;
    char **names;
    struct ini_file **files;
    size_t count;
    size_t name_capacity;
    size_t file_capacity;
    char **others; /* names that are followed but not read here, ended by NULL; or NULL */
    bool followed; /* the store knows these names */
};

/* Returns a reference. A file that is missing is empty, and one that cannot be read a problem. */
struct ini_file *user_files_get(struct user_files *files, const char *name);

/*
 * Adds the common file, the profile's, and unless `app` is NULL, the profile's for that app. It
 * also sets the profile's scripts.
 */
void user_files_push(struct user_files *files, const char *profile, const char *app,
                     struct layers *layers);

/* False for a file from user_files_get() that has been replaced since. */
bool user_files_is_current(const struct user_files *files, const struct ini_file *file);

/* Reads each file again. Returns whether user_files_get() now gives a new one for any. */
bool user_files_refresh(struct user_files *files);

/* Has the store also follow files that somebody else reads. Takes over the list; NULL for none. */
void user_files_follow_too(struct user_files *files, char **names);

/* Forgets the files that nobody holds, and has the store follow the others. */
void user_files_trim(struct user_files *files);

void user_files_finish(struct user_files *files);

/* Returns the name of a profile's file, for all games if `app` is NULL, for the caller to free. */
char *profile_file_name(const char *profile, const char *app);

bool user_file_is_script(const char *name);

/* Returns what a missing file counts as: a stock profile's text, or else "". */
const char *user_file_stand_in(const char *name);

/* Like the store's read, but it gives a missing file's stand-in. */
char *user_file_read(const struct store *store, const char *name, struct failure *failure);

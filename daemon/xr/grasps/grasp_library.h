/* Every grasp that a hand could take: the user's grasps/SKELETON/NAME.ini, over the stock ones. */
#pragma once

#include "grasp.h"
#include "store.h"

enum {
    MAX_GRASP_FILES = 256
};

struct grasp_entry {
    char *name;
    char *skeleton;
    char *mirrored_skeleton;
    char *file;          /* in the settings folder; NULL for a stock one */
    struct grasp *grasp; /* from the last version of the file that had no mistake; or NULL */
    char *problem;       /* the first mistake that the file has now; or NULL */
    int side;
};

/* It never changes, and lives for as long as somebody holds a reference. */
struct grasp_library {
    _Atomic unsigned references;
    struct grasp_entry *entries; /* by name; the user's before a stock one */
    size_t count;
    size_t capacity;
    char **skeletons; /* the user's folders, ended by NULL */
};

/* Returns a reference to the library that has only the stock grasps. */
struct grasp_library *grasp_library_stock(void);

/*
 * Reads the user's files, so call it off the loop. Returns a reference, which is to `old` if
 * nothing has changed. `old` may be NULL.
 */
struct grasp_library *grasp_library_load(const struct store *store, struct grasp_library *old);

struct grasp_library *grasp_library_ref(struct grasp_library *library);
void grasp_library_unref(struct grasp_library *library); /* accepts NULL */

/* Takes "NAME" or "SKELETON/NAME". Fails if several of the user's files could be meant. */
const struct grasp_entry *grasp_library_find(const struct grasp_library *library, const char *name,
                                             struct failure *failure);

/* Returns the name of a user's file, for the caller to free. */
char *grasp_file_name(const char *skeleton, const char *name);

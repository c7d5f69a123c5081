/*
 * The store is the user's settings folder, as the core sees it. The host fills in these functions,
 * since only it may touch files. Names are relative to the folder.
 */
#pragma once

#include <stddef.h>

#include "failure.h"
#include "nanoseconds.h"

struct store;

/* Work that changes the folder. It runs off the loop, and one at a time among all daemons. */
struct store_job {
    bool (*work)(struct store_job *job, const struct store *store);
    void (*finish)(struct store_job *job, nanoseconds now); /* back on the loop */
    struct failure failure;                                 /* its code says how the work went */
};

struct store {
    const char *root;
    size_t running_jobs;

    /* Returns the text for the caller to free; NULL with FAILURE_NONE if there is no such file. */
    char *(*read)(const struct store *store, const char *name, struct failure *failure);

    /* Returns the sorted names in a folder, ended by NULL, for store_free_list(). */
    char **(*list)(const struct store *store, const char *folder);

    /* These are for jobs. A file is replaced whole or not at all; a move replaces nothing. */
    bool (*write)(const struct store *store, const char *name, const char *text,
                  struct failure *failure);

    /*
     * Text editors do not take the folder's lock. So this writes only if the file still holds
     * `old`, which is what `read` has returned.
     */
    bool (*update)(const struct store *store, const char *name, const char *old, const char *text,
                   struct failure *failure);
    bool (*move)(const struct store *store, const char *from, const char *to,
                 struct failure *failure);
    bool (*remove)(const struct store *store, const char *name, struct failure *failure);

    void (*start)(struct store *store, struct store_job *job);

    /* From now on, tells the service when one of these files may have changed, and of no other. */
    void (*follow)(struct store *store, char *const *names, size_t count);
};

/* Says that a file was not written, since it has changed after it was read. Returns false. */
bool store_fail_as_edited(const struct store *store, const char *name, struct failure *failure);

/* These take a list that ends with NULL. */
bool store_list_has(char *const *names, const char *name);
void store_free_list(char **names);

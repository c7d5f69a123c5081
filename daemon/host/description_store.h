/*
 * Holds the descriptions of devices such as wheels and light guns, which say what each axis and
 * button is, and reads them again when the user's devices.ini changes.
 */
#pragma once

#include "descriptions.h"
#include "user_files.h"

/* All zeros until it is first followed. */
struct description_store {
    struct descriptions descriptions;
    char *text; /* of the user's file, as it was last read */
    bool is_unreadable;
    struct ini_file *held; /* which keeps the file watched */
};

/* Reads the file, logs its mistakes, and returns whether it has changed. */
bool description_store_follow(struct description_store *store, struct user_files *files);
void description_store_finish(struct description_store *store);

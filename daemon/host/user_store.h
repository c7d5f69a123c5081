/* The user's settings folder, with a watch on the files that the service uses. */
#pragma once

#include "disk_store.h"
#include "file_watch.h"

struct user_store {
    struct disk_store disk; /* first, so that a pointer to its store is one to this */
    struct file_watch *watch;
};

void user_store_init(struct user_store *store, struct host *host);
void user_store_finish(struct user_store *store);

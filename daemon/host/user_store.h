/* Reads and writes the files in the user's settings folder for the service, as store.h describes.
 */
#pragma once

#include "file_watch.h"

struct user_store {
    struct store store; /* first, so that a pointer to it is one to this */
    struct host *host;
    struct file_watch *watch;
};

void user_store_init(struct user_store *store, struct host *host);
void user_store_finish(struct user_store *store);

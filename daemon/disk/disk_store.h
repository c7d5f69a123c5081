/* The user's settings folder on disk, as both hosts give it to the core. */
#pragma once

#include "job.h"
#include "store.h"

struct disk_store {
    struct store store; /* first, so that a pointer to it is one to this */
    struct job_queue *jobs;
};

/*
 * It borrows the folder, which is NULL for a user without one. The store's `follow` does nothing;
 * a host that can watch files replaces it.
 */
void disk_store_init(struct disk_store *store, const char *folder, struct job_queue *jobs);

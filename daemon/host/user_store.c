#include "user_store.h"

_Static_assert(offsetof(struct user_store, disk) == 0, "the store is cast to what holds it");

static void follow(struct store *store, char *const *names, size_t count)
{
    file_watch_set(((struct user_store *)store)->watch, names, count);
}

void user_store_init(struct user_store *store, struct host *host)
{
    disk_store_init(&store->disk, host->config_dir, &host->jobs);
    if (host->config_dir)
        store->disk.store.follow = follow;
    store->watch = file_watch_create(host, store->disk.store.root);
}

void user_store_finish(struct user_store *store)
{
    file_watch_destroy(store->watch);
    store->watch = NULL;
}

#include "disk_store.h"

#include <errno.h>
#include <string.h>

#include "alloc.h"
#include "files.h"
#include "name_limits.h"
#include "name_order.h"

struct running_job {
    struct job job;
    struct disk_store *store;
    struct store_job *store_job;
};

_Static_assert(offsetof(struct running_job, job) == 0, "the job is cast to what holds it");
_Static_assert(offsetof(struct disk_store, store) == 0, "the store is cast to what holds it");

/* A user without a home has no settings folder. */
static bool has_folder(const struct store *store)
{
    return *store->root != '\0';
}

static char *path_of(const struct store *store, const char *name)
{
    return alloc_format("%s/%s", store->root, name);
}

static char *read_file(const struct store *store, const char *name, struct failure *failure)
{
    failure->code = FAILURE_NONE;
    if (!has_folder(store))
        return NULL;
    char *path = path_of(store, name);
    char *text = files_read(path);
    if (!text && errno == EILSEQ)
        fail(failure, FAILURE_FILE, "%s: it holds NUL bytes; save it as text, in UTF-8", path);
    else if (!text && errno)
        fail(failure, FAILURE_FILE, "%s: %s", path, strerror(errno));
    free(path);
    return text;
}

struct name_list {
    char **names;
    size_t count;
    size_t capacity;
};

/* A name that is too long is listed, so that the user is told about it. */
static void add_name(const char *name, void *data)
{
    struct name_list *list = data;
    if (!name_is_file_name(name) && strlen(name) <= MAX_NAME)
        return;
    list->names = array_reserve(list->names, &list->capacity, list->count + 2, sizeof(char *));
    list->names[list->count++] = alloc_text(name);
}

static char **list_folder(const struct store *store, const char *folder)
{
    struct name_list list = {0};
    list.names = array_reserve(NULL, &list.capacity, 1, sizeof(char *));
    char *path = path_of(store, folder);
    if (has_folder(store))
        files_visit(path, add_name, &list);
    free(path);
    qsort(list.names, list.count, sizeof *list.names, name_compare_items);
    return list.names;
}

static void explain_unsaved(const char *path, struct failure *failure)
{
    fail(failure, FAILURE_FILE, "cannot save %s, which is unchanged: %s", path, strerror(errno));
}

static bool write_file(const struct store *store, const char *name, const char *text,
                       struct failure *failure)
{
    char *path = path_of(store, name);
    files_make_parents(path);
    bool written = files_replace(path, text);
    if (!written)
        explain_unsaved(path, failure);
    free(path);
    return written;
}

static bool update_file(const struct store *store, const char *name, const char *old,
                        const char *text, struct failure *failure)
{
    char *path = path_of(store, name);
    files_make_parents(path);
    bool written = files_update(path, old, text);
    if (!written && errno == EEXIST)
        store_fail_as_edited(store, name, failure);
    else if (!written)
        explain_unsaved(path, failure);
    free(path);
    return written;
}

static bool move(const struct store *store, const char *from, const char *to,
                 struct failure *failure)
{
    char *source = path_of(store, from);
    char *target = path_of(store, to);
    files_make_parents(target);
    bool moved = files_move(source, target);
    if (!moved)
        fail(failure, FAILURE_FILE, "cannot move %s to %s: %s", source, target, strerror(errno));
    free(source);
    free(target);
    return moved;
}

/* The folders that this leaves empty go too, up to the settings folder. */
static bool remove_file(const struct store *store, const char *name, struct failure *failure)
{
    char *path = path_of(store, name);
    bool is_removed = files_remove(path);
    if (!is_removed)
        fail(failure, FAILURE_FILE, "cannot remove %s: %s", path, strerror(errno));
    char *below_root = path + strlen(store->root) + 1;
    for (char *slash = strrchr(below_root, '/'); slash; slash = strrchr(below_root, '/')) {
        *slash = '\0';
        files_remove_folder(path);
    }
    free(path);
    return is_removed;
}

/* Returns the locked folder, or -1. Every daemon and embedded core takes this lock. */
static int lock_folder(const struct store *store)
{
    char *inside = path_of(store, "");
    files_make_parents(inside);
    free(inside);
    return files_lock(store->root);
}

static void work(struct job *job)
{
    const struct running_job *running = (struct running_job *)job;
    const struct store *store = &running->store->store;
    struct failure *failure = &running->store_job->failure;
    if (!has_folder(store)) {
        fail(failure, FAILURE_FILE, "there is no folder for settings: %s", files_no_config_dir);
        return;
    }
    int lock = lock_folder(store);
    if (lock < 0) {
        const char *cause = "another program keeps it locked";
        if (errno != EWOULDBLOCK)
            cause = strerror(errno);
        fail(failure, FAILURE_FILE, "cannot save in %s: %s", store->root, cause);
        return;
    }
    running->store_job->work(running->store_job, store);
    files_unlock(lock);
}

static void finish(struct job *job, nanoseconds now)
{
    struct running_job *running = (struct running_job *)job;
    running->store->store.running_jobs--;
    running->store_job->finish(running->store_job, now);
    free(running);
}

static void start(struct store *store, struct store_job *job)
{
    struct running_job *running = alloc_zeroed(1, sizeof *running);
    *running = (struct running_job){
        .job = {.work = work, .finish = finish},
        .store = (struct disk_store *)store,
        .store_job = job,
    };
    store->running_jobs++;
    struct job_queue *queue = running->store->jobs;
    queue->start(queue, &running->job);
}

static void follow_nothing(struct store *store, char *const *names, size_t count)
{
}

void disk_store_init(struct disk_store *store, const char *folder, struct job_queue *jobs)
{
    store->store = (struct store){
        .root = folder ? folder : "",
        .read = read_file,
        .list = list_folder,
        .write = write_file,
        .update = update_file,
        .move = move,
        .remove = remove_file,
        .start = start,
        .follow = follow_nothing,
    };
    store->jobs = jobs;
}

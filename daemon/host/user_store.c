#include "user_store.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "alloc.h"
#include "files.h"

enum {
    LOCK_ATTEMPTS = 2500,
    LOCK_PAUSE = 2000, /* microseconds */
};

struct running_job {
    struct job job;
    struct user_store *store;
    struct store_job *store_job;
};

_Static_assert(offsetof(struct running_job, job) == 0, "the job is cast to what holds it");
_Static_assert(offsetof(struct user_store, store) == 0, "the store is cast to what holds it");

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

static int is_listed(const struct dirent *entry)
{
    return name_is_file_name(entry->d_name) || strlen(entry->d_name) > MAX_NAME;
}

static char **list_folder(const struct store *store, const char *folder)
{
    char *path = path_of(store, folder);
    struct dirent **entries = NULL;
    int count = 0;
    if (has_folder(store))
        count = scandir(path, &entries, is_listed, versionsort);
    if (count < 0)
        count = 0;
    char **names = alloc_zeroed((size_t)count + 1, sizeof *names);
    for (int i = 0; i < count; i++) {
        names[i] = alloc_text(entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    free(path);
    return names;
}

static bool write_file(const struct store *store, const char *name, const char *text,
                       struct failure *failure)
{
    char *path = path_of(store, name);
    files_make_parents(path);
    bool written = files_replace(path, text);
    if (!written)
        fail(failure, FAILURE_FILE, "cannot save %s, which is unchanged: %s", path,
             strerror(errno));
    free(path);
    return written;
}

static bool move(const struct store *store, const char *from, const char *to,
                 struct failure *failure)
{
    char *source = path_of(store, from);
    char *target = path_of(store, to);
    files_make_parents(target);
    bool moved = rename(source, target) == 0;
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
    bool is_removed = unlink(path) == 0;
    if (!is_removed)
        fail(failure, FAILURE_FILE, "cannot remove %s: %s", path, strerror(errno));
    char *below_root = path + strlen(store->root) + 1;
    for (char *slash = strrchr(below_root, '/'); slash; slash = strrchr(below_root, '/')) {
        *slash = '\0';
        rmdir(path);
    }
    free(path);
    return is_removed;
}

/* Returns the locked folder, or -1. Every daemon of the user takes this lock, private ones too. */
static int lock_folder(const struct store *store)
{
    char *inside = path_of(store, "");
    files_make_parents(inside);
    free(inside);
    int fd = open(store->root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return -1;
    for (int attempt = 1; flock(fd, LOCK_EX | LOCK_NB) != 0; attempt++) {
        int error = errno;
        if (error != EWOULDBLOCK || attempt == LOCK_ATTEMPTS) {
            close(fd);
            errno = error;
            return -1;
        }
        usleep(LOCK_PAUSE);
    }
    return fd;
}

static void work(struct job *job)
{
    const struct running_job *running = (struct running_job *)job;
    const struct store *store = &running->store->store;
    struct failure *failure = &running->store_job->failure;
    if (!has_folder(store)) {
        fail(failure, FAILURE_FILE,
             "there is no folder for settings: neither XDG_CONFIG_HOME nor HOME is set");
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
    close(lock);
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
        .store = (struct user_store *)store,
        .store_job = job,
    };
    store->running_jobs++;
    struct job_queue *queue = &running->store->host->jobs;
    queue->start(queue, &running->job);
}

static void follow(struct store *store, char *const *names, size_t count)
{
    if (!has_folder(store))
        count = 0;
    file_watch_set(((struct user_store *)store)->watch, names, count);
}

void user_store_init(struct user_store *store, struct host *host)
{
    store->store = (struct store){
        .root = host->config_dir ? host->config_dir : "",
        .read = read_file,
        .list = list_folder,
        .write = write_file,
        .move = move,
        .remove = remove_file,
        .start = start,
        .follow = follow,
    };
    store->host = host;
    store->watch = file_watch_create(host, store->store.root);
}

void user_store_finish(struct user_store *store)
{
    file_watch_destroy(store->watch);
    store->watch = NULL;
}

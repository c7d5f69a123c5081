/*
 * Editors save by renaming, and users link files in from elsewhere, so it is folders that are
 * watched. inotify is used directly because libuv's watcher also fires on a half-written file.
 */
#include "file_watch.h"

#include <sys/inotify.h>
#include <unistd.h>

#include "alloc.h"
#include "backend_table.h"
#include "files.h"
#include "log.h"
#include "peer.h"

enum {
    /* An editor's save is several steps, with the file missing in between. */
    QUIET_MILLISECONDS = 15,
    EVENTS = IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ATTRIB | IN_MOVE_SELF |
             IN_DELETE_SELF,
    /* Above the settings folder, other programs are at work, and only its coming matters. */
    EVENTS_ABOVE_ROOT = IN_CREATE | IN_MOVED_TO | IN_MOVE_SELF | IN_DELETE_SELF,
};

struct folder {
    int descriptor; /* inotify's */
    uint32_t events;
};

struct file_watch {
    uv_poll_t poll;
    uv_timer_t timer;
    struct host *host;
    const char *root;
    int fd;
    bool touched; /* something has happened in a folder since the last look */
    char **paths;
    size_t path_count;
    struct folder *folders;
    size_t folder_count;
    size_t folder_capacity;
};

/* Returns NULL if there is none. */
static struct folder *find_folder(const struct file_watch *watch, int descriptor)
{
    for (size_t i = 0; i < watch->folder_count; i++) {
        if (watch->folders[i].descriptor == descriptor)
            return &watch->folders[i];
    }
    return NULL;
}

/* Returns false if the folder cannot be watched, as when it does not exist. */
static bool watch_folder(struct file_watch *watch, const char *path, uint32_t events)
{
    int descriptor = inotify_add_watch(watch->fd, path, events | IN_MASK_ADD | IN_ONLYDIR);
    if (descriptor < 0)
        return false;
    struct folder *known = find_folder(watch, descriptor);
    if (known) {
        known->events |= events;
        return true;
    }
    watch->folders = array_reserve(watch->folders, &watch->folder_capacity, watch->folder_count + 1,
                                   sizeof *watch->folders);
    watch->folders[watch->folder_count++] = (struct folder){descriptor, events};
    return true;
}

/*
 * Watches each folder above the file whose path has at least `top` bytes, and in any case the
 * nearest one that exists.
 */
static void watch_above(struct file_watch *watch, const char *file, size_t top)
{
    char *path = alloc_text(file);
    bool has_any = false;
    for (char *slash = strrchr(path, '/'); slash; slash = strrchr(path, '/')) {
        if (has_any && (size_t)(slash - path) < top)
            break;
        *slash = '\0';
        bool is_above_root = top != SIZE_MAX && strlen(path) < top;
        if (watch_folder(watch, path, is_above_root ? EVENTS_ABOVE_ROOT : EVENTS))
            has_any = true;
    }
    free(path);
}

static void watch_file(struct file_watch *watch, const char *path)
{
    char *target = files_resolve(path);
    watch_above(watch, path, strlen(watch->root));
    if (strcmp(target, path) != 0)
        watch_above(watch, target, SIZE_MAX);
    free(target);
}

static bool is_followed(const struct file_watch *watch)
{
    return watch->host->service.follower_count > 0 && *watch->root;
}

/* Takes over the name. The file need not exist, since its folders are what counts. */
static void watch_name(struct file_watch *watch, char *name)
{
    char *path = alloc_format("%s/%s", watch->root, name);
    watch_file(watch, path);
    free(path);
    free(name);
}

/* Clients that follow the service also want to hear of files that no session uses. */
static void watch_everything(struct file_watch *watch)
{
    watch_name(watch, alloc_text("known-apps/any"));
    watch_name(watch, alloc_text("profiles/any"));
    char **profiles = profiles_list(watch->host->service.user_files.store);
    for (char **profile = profiles; *profile; profile++)
        watch_name(watch, profile_file_name(*profile, "any"));
    store_free_list(profiles);
}

static void watch_folders(struct file_watch *watch)
{
    struct folder *old = watch->folders;
    size_t old_count = watch->folder_count;
    watch->folders = NULL;
    watch->folder_count = 0;
    watch->folder_capacity = 0;
    for (size_t i = 0; i < watch->path_count; i++)
        watch_file(watch, watch->paths[i]);
    if (is_followed(watch))
        watch_everything(watch);
    for (size_t i = 0; i < old_count; i++) {
        if (!find_folder(watch, old[i].descriptor))
            inotify_rm_watch(watch->fd, old[i].descriptor);
    }
    free(old);
}

/* New folders are watched before the files are read, so no save falls in between. */
static void on_quiet(uv_timer_t *timer)
{
    struct file_watch *watch = timer->data;
    watch_folders(watch);
    service_follow_files(&watch->host->service, host_now());
    watch->host->service.changed |= watch->touched;
    watch->touched = false;
    if (watch->host->backends) {
        backend_set_follow_descriptions(watch->host->backends);
        backend_set_follow_mappings(watch->host->backends);
    }
    host_settle(watch->host);
}

static void look_soon(struct file_watch *watch)
{
    if (watch->path_count == 0 && !is_followed(watch))
        uv_timer_stop(&watch->timer);
    else if (!uv_is_active((uv_handle_t *)&watch->timer))
        uv_timer_start(&watch->timer, on_quiet, QUIET_MILLISECONDS, 0);
}

/* The kernel cannot wait for one name, so it tells of each new file beside the missing folder. */
static bool is_of_another_program(const struct file_watch *watch, const struct inotify_event *event)
{
    const struct folder *folder = find_folder(watch, event->wd);
    if (!folder || folder->events != EVENTS_ABOVE_ROOT || event->len == 0)
        return false;
    return !strstr(watch->root, event->name);
}

/* Reads all events, and returns true if any may concern the user's files. */
static bool read_events(const struct file_watch *watch)
{
    _Alignas(struct inotify_event) char bytes[4096];
    bool has_news = false;
    ssize_t size;
    while ((size = read(watch->fd, bytes, sizeof bytes)) > 0) {
        for (const char *next = bytes; next < bytes + size;) {
            const struct inotify_event *event = (const void *)next;
            has_news |= !is_of_another_program(watch, event);
            next += sizeof *event + event->len;
        }
    }
    return has_news;
}

static void on_events(uv_poll_t *poll, int status, int events)
{
    struct file_watch *watch = poll->data;
    if (!read_events(watch))
        return;
    watch->touched = true;
    look_soon(watch);
}

struct file_watch *file_watch_create(struct host *host, const char *root)
{
    int fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (fd < 0) {
        log_line("cannot watch files, so edits apply only when a game starts: %s", strerror(errno));
        return NULL;
    }
    struct file_watch *watch = alloc_zeroed(1, sizeof *watch);
    *watch = (struct file_watch){
        .poll.data = watch, .timer.data = watch, .host = host, .root = root, .fd = fd};
    uv_timer_init(&host->loop, &watch->timer);
    uv_poll_init(&host->loop, &watch->poll, fd);
    uv_poll_start(&watch->poll, UV_READABLE, on_events);
    return watch;
}

void file_watch_set(struct file_watch *watch, char *const *names, size_t count)
{
    if (!watch)
        return;
    for (size_t i = 0; i < watch->path_count; i++)
        free(watch->paths[i]);
    free(watch->paths);
    watch->paths = alloc_zeroed(count, sizeof *watch->paths);
    watch->path_count = count;
    for (size_t i = 0; i < count; i++)
        watch->paths[i] = alloc_format("%s/%s", watch->root, names[i]);
    if (count == 0 || is_followed(watch))
        watch_folders(watch);
    look_soon(watch); /* once for all the players that are starting */
}

static void on_poll_closed(uv_handle_t *poll)
{
    struct file_watch *watch = poll->data;
    uv_close((uv_handle_t *)&watch->timer, host_free_handle);
}

void file_watch_destroy(struct file_watch *watch)
{
    if (!watch)
        return;
    file_watch_set(watch, NULL, 0);
    free(watch->paths);
    uv_close((uv_handle_t *)&watch->poll, on_poll_closed);
    close(watch->fd);
}

#include "pad_readers.h"

#include <limits.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "alloc.h"
#include "backend_host.h"
#include "held_nodes.h"
#include "log.h"
#include "processes.h"
#include "program_reader.h"

enum {
    /* A game opens and closes many nodes as it looks for pads, and only the outcome counts. */
    SETTLING_MILLISECONDS = 100,
};

struct pad_readers {
    struct backend_link link;
    int inotify;
    struct backend_watch *watch; /* NULL until the first question */
    struct backend_timer *timer; /* runs while nodes are being opened or closed; else NULL */
    bool has_tried_watch;
};

/* Any page can make a browser open the pads, and that is where a pointer is needed most. */
static bool is_browser(const struct process *process)
{
    static const char *const names[] = {
        "brave",       "chrome",    "chromium", "chromium-browse", "firefox",     "firefox-bin",
        "firefox-esr", "librewolf", "msedge",   "opera",           "vivaldi-bin",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(process->name, names[i]) == 0)
            return true;
    }
    return false;
}

/*
 * Wine's driver opens the pads for every program, even an installer. A program that reads them has
 * loaded one of these libraries.
 */
static bool reads_pads_through_wine(pid_t pid)
{
    if (!program_is_windows(pid))
        return false;
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/maps", pid);
    FILE *maps = fopen(path, "re");
    if (!maps)
        return false;
    bool found = false;
    for (char line[PATH_MAX]; !found && fgets(line, sizeof line, maps);)
        found = strcasestr(line, "/xinput") || strcasestr(line, "/dinput");
    fclose(maps);
    return found;
}

static void on_settled(void *data)
{
    struct pad_readers *readers = data;
    readers->link.functions.stop_timer(readers->timer);
    readers->timer = NULL;
    readers->link.host->service.games_are_stale = true;
}

static void on_opened_or_closed(void *data)
{
    struct pad_readers *readers = data;
    struct backend_host *functions = &readers->link.functions;
    char events[4096];
    if (read(readers->inotify, events, sizeof events) > 0 && !readers->timer)
        readers->timer = functions->start_timer(functions, SETTLING_MILLISECONDS, on_settled, data);
}

static void start_watch(struct pad_readers *readers)
{
    struct backend_host *functions = &readers->link.functions;
    readers->has_tried_watch = true;
    readers->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (readers->inotify < 0) {
        log_line("the desktop gives a game the pads only as its window gets the focus: cannot "
                 "watch /dev/input: %s",
                 strerror(errno));
        return;
    }
    readers->watch = functions->watch(functions, readers->inotify, on_opened_or_closed, readers);
}

/* It tells only once, so nothing wakes the daemon after the service has stopped asking. */
static void watch_path(struct pad_readers *readers, const char *path)
{
    if (!readers->has_tried_watch)
        start_watch(readers);
    if (readers->watch && *path)
        inotify_add_watch(readers->inotify, path, IN_OPEN | IN_CLOSE | IN_ONESHOT);
}

bool pad_readers_include(struct pad_readers *readers, pid_t pid)
{
    const struct service *service = &readers->link.host->service;
    struct process process;
    if (!process_read(pid, &process) || is_browser(&process))
        return false;
    watch_path(readers, "/dev/input");
    bool counts_wine = reads_pads_through_wine(pid);
    for (size_t i = 0; i < service->device_count; i++) {
        const struct device *device = service->devices[i];
        if (!device->source || strcmp(device->device_class->name, "gamepad") != 0)
            continue;
        watch_path(readers, device->other_node);
        if (held_node_find(pid, counts_wine, device->node) != HOLDS_NOTHING)
            return true;
    }
    return false;
}

struct pad_readers *pad_readers_create(struct host *host)
{
    struct pad_readers *readers = alloc_zeroed(1, sizeof *readers);
    backend_link_init(&readers->link, host, "desktop", 0);
    readers->inotify = -1;
    return readers;
}

void pad_readers_destroy(struct pad_readers *readers)
{
    readers->link.functions.stop_timer(readers->timer);
    readers->link.functions.unwatch(readers->watch);
    if (readers->inotify >= 0)
        close(readers->inotify);
    free(readers);
}

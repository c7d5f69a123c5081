#include "access_watch.h"

#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

static void on_change(void *data)
{
    const struct access_watch *access = data;
    _Alignas(struct inotify_event) char buffer[4096];
    ssize_t size = read(access->inotify, buffer, sizeof buffer);
    for (ssize_t offset = 0; offset < size;) {
        const struct inotify_event *event = (const void *)(buffer + offset);
        /* An event without a name says that others have been lost. */
        if (event->len == 0 || strcmp(event->name, "uinput") == 0)
            access->listener->access_changed(access->listener->data);
        offset += (ssize_t)(sizeof *event + event->len);
    }
}

void access_watch_start(struct access_watch *access)
{
    if (access->watch)
        return;
    access->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (access->inotify < 0)
        return;
    if (inotify_add_watch(access->inotify, "/dev", IN_CREATE | IN_ATTRIB) >= 0)
        access->watch = access->host->watch(access->host, access->inotify, on_change, access);
    if (!access->watch)
        close(access->inotify);
}

void access_watch_finish(struct access_watch *access)
{
    if (!access->watch)
        return;
    access->host->unwatch(access->watch);
    close(access->inotify);
}

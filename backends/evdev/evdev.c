/* Keyboards and mice, straight from the kernel, where the user may read them. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "node.h"

/* A keyboard or a pointing device that udev knows of, whether or not we can read it. */
struct entry {
    struct entry *next;
    dev_t number;
    struct node *node;
    bool missed_keyboard;
    bool missed_mouse;
};

struct evdev {
    struct backend_host *host;
    struct hotplug hotplug;
    struct entry *entries;
    bool listening;
    bool told_of_permissions;
};

static void update_partial(struct evdev *evdev)
{
    bool keyboard = false;
    bool mouse = false;
    for (const struct entry *entry = evdev->entries; entry; entry = entry->next) {
        keyboard |= entry->missed_keyboard;
        mouse |= entry->missed_mouse;
    }
    evdev->host->set_partial(evdev->host, "keyboard", keyboard);
    evdev->host->set_partial(evdev->host, "mouse", mouse);
}

static void tell_of_failure(struct evdev *evdev, const char *path, int error)
{
    if (error == EACCES && !evdev->told_of_permissions) {
        evdev->told_of_permissions = true;
        evdev->host->log(evdev->host,
                         "skipping %s and any other keyboard or mouse that you may not read; games "
                         "get them from X11 or their own window. To read them here, join the group "
                         "\"input\", which lets all of your programs see every key",
                         path);
    } else if (error && error != EACCES && error != ENODEV && error != ENOENT) {
        evdev->host->log(evdev->host, "skipping %s: %s", path, strerror(error));
    }
}

static void open_entry(struct evdev *evdev, struct entry *entry, struct udev_device *device)
{
    entry->node = node_open(evdev->host, device, evdev->listening);
    int error = entry->node ? 0 : errno;
    bool pointer =
        hotplug_has_tag(device, "ID_INPUT_MOUSE") || hotplug_has_tag(device, "ID_INPUT_TOUCHPAD");
    entry->missed_keyboard = !entry->node && hotplug_has_tag(device, "ID_INPUT_KEYBOARD");
    entry->missed_mouse = !entry->node && pointer;
    if (entry->missed_keyboard || entry->missed_mouse)
        tell_of_failure(evdev, udev_device_get_devnode(device), error);
}

static void remove_entry(struct entry **link)
{
    struct entry *entry = *link;
    *link = entry->next;
    node_close(entry->node);
    free(entry);
}

static bool is_candidate(struct udev_device *device)
{
    return strncmp(udev_device_get_sysname(device), "event", strlen("event")) == 0 &&
           (hotplug_has_tag(device, "ID_INPUT_KEY") || hotplug_has_tag(device, "ID_INPUT_MOUSE") ||
            hotplug_has_tag(device, "ID_INPUT_TOUCHPAD"));
}

static void on_change(void *data, struct udev_device *device)
{
    struct evdev *evdev = data;
    if (!is_candidate(device))
        return;
    struct entry **link = &evdev->entries;
    while (*link && (*link)->number != udev_device_get_devnum(device))
        link = &(*link)->next;

    const char *action = udev_device_get_action(device);
    if (action && strcmp(action, "remove") == 0) {
        if (*link)
            remove_entry(link);
    } else if (*link || (*link = calloc(1, sizeof **link))) {
        /* A change may be one of permissions, so an unread device gets another try. */
        (*link)->number = udev_device_get_devnum(device);
        if (!(*link)->node)
            open_entry(evdev, *link, device);
    }
    update_partial(evdev);
}

static void evdev_destroy(void *data)
{
    struct evdev *evdev = data;
    while (evdev->entries)
        remove_entry(&evdev->entries);
    hotplug_finish(&evdev->hotplug);
    free(evdev);
}

static void *evdev_create(struct backend_host *host)
{
    struct evdev *evdev = calloc(1, sizeof *evdev);
    if (!evdev)
        return NULL;
    evdev->host = host;
    if (!hotplug_init(&evdev->hotplug, host, on_change, evdev)) {
        evdev_destroy(evdev);
        return NULL;
    }
    hotplug_scan(&evdev->hotplug);
    return evdev;
}

static void evdev_listen(void *data, bool listening)
{
    struct evdev *evdev = data;
    if (evdev->listening == listening)
        return;
    evdev->listening = listening;
    for (const struct entry *entry = evdev->entries; entry; entry = entry->next) {
        if (entry->node)
            node_listen(entry->node, listening);
    }
}

const struct backend evdev_backend = {
    .name = "evdev",
    .create = evdev_create,
    .listen = evdev_listen,
    .destroy = evdev_destroy,
};

#include "node_list.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* logind changes one node after another, and a tick gathers those changes. */
    TICK_MILLISECONDS = 50,
    /* In a network namespace, udev's messages never arrive. */
    TICKS_FOR_MESSAGE = 40,
    TICKS_FOR_TAGS = 200,
};

static const char FOLDER[] = "/dev/input";

static struct {
    struct backend_host *host;
    const struct node_list_hooks *hooks;
    struct udev *udev;
    struct udev_monitor *monitor;
    struct backend_watch *monitor_watch;
    int inotify;
    struct backend_watch *inotify_watch;
    struct backend_timer *timer;
    struct input_node *nodes;
} list;

static void refresh(void);

struct input_node *node_list_first(void)
{
    return list.nodes;
}

struct udev *node_list_udev(void)
{
    return list.udev;
}

static ino_t inode_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    return status.st_ino;
}

static struct input_node **find_link(const char *path)
{
    struct input_node **link = &list.nodes;
    while (*link && strcmp((*link)->facts.path, path) != 0)
        link = &(*link)->next;
    return link;
}

/* A node that has taken the name of one that left has another inode. */
static void remove_departed_nodes(void)
{
    for (struct input_node **link = &list.nodes; *link;) {
        struct input_node *node = *link;
        if (!node->is_gone && inode_of(node->facts.path) == node->inode) {
            link = &node->next;
            continue;
        }
        list.hooks->release(node);
        *link = node->next;
        for (struct input_node *part = list.nodes; part; part = part->next) {
            if (part->verdict.main == &node->facts)
                part->verdict = (struct node_verdict){0};
        }
        free(node);
    }
}

static void add_node(const char *path)
{
    struct input_node **link = find_link(path);
    if (*link)
        return;
    struct input_node *node = calloc(1, sizeof *node);
    if (!node)
        return;
    node->inode = inode_of(path);
    node->on_failure = refresh;
    if (node_facts_read(list.udev, path, &node->facts))
        *link = node;
    else
        free(node);
}

static int is_event_node(const struct dirent *entry)
{
    return strncmp(entry->d_name, "event", strlen("event")) == 0;
}

static void add_new_nodes(void)
{
    struct dirent **entries;
    int count = scandir(FOLDER, &entries, is_event_node, versionsort);
    for (int i = 0; i < count; i++) {
        char path[NODE_PATH_SIZE];
        snprintf(path, sizeof path, "%s/%.16s", FOLDER, entries[i]->d_name);
        add_node(path);
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
}

static bool udev_has_processed(const char *path)
{
    struct udev_device *device = node_find_in_udev(list.udev, path);
    bool processed = !device || udev_device_get_is_initialized(device) > 0;
    udev_device_unref(device);
    return processed;
}

/*
 * Until udev has announced a node, its tags and permissions are not final. A pad also waits for its
 * hidraw node, through which SDL may read it instead.
 */
static bool awaits_udev(const struct input_node *node)
{
    if (access("/run/udev/control", F_OK) != 0 || node->waited_ticks >= TICKS_FOR_TAGS)
        return false;
    if (!node->is_announced && node->waited_ticks < TICKS_FOR_MESSAGE)
        return true;
    return !udev_has_processed(node->facts.path) || !udev_has_processed(node->facts.hidraw);
}

static unsigned find_access(const struct node_facts *facts)
{
    unsigned found = 0;
    if (access(facts->path, R_OK) == 0)
        found |= ACCESS_NODE;
    if (access(facts->hidraw, R_OK | W_OK) == 0)
        found |= ACCESS_HIDRAW;
    return found;
}

static void read_facts_again(struct input_node *node)
{
    struct node_facts facts;
    if (node_facts_read(list.udev, node->facts.path, &facts))
        node->facts = facts;
}

static void follow_node(struct input_node *node)
{
    if (!node->is_ready && awaits_udev(node))
        return;
    if (!node->is_ready)
        read_facts_again(node);
    unsigned gained = find_access(&node->facts) & ~node->access;
    node->new_access = 0;
    if (node->is_ready)
        node->new_access = gained;
    node->access |= gained;
    node->is_ready = true;
}

/* Nodes that are not ready count as main nodes too, so a part is not first taken for a device. */
static void judge_nodes(void)
{
    size_t count = 0;
    for (const struct input_node *node = list.nodes; node; node = node->next)
        count++;
    const struct node_facts **all = calloc(count + 1, sizeof(struct node_facts *));
    if (!all)
        return;
    size_t index = 0;
    for (const struct input_node *node = list.nodes; node; node = node->next)
        all[index++] = &node->facts;
    for (struct input_node *node = list.nodes; node; node = node->next) {
        struct node_verdict verdict = node_judge(&node->facts, all, count);
        if (verdict.roles != node->verdict.roles || verdict.main != node->verdict.main)
            list.hooks->release(node);
        node->verdict = verdict;
    }
    free(all);
}

static void stop_ticking(void)
{
    list.host->stop_timer(list.timer);
    list.timer = NULL;
}

static void on_tick(void *data)
{
    stop_ticking();
    for (struct input_node *node = list.nodes; node; node = node->next) {
        if (!node->is_ready)
            node->waited_ticks++;
    }
    refresh();
}

static void tick_soon(void)
{
    if (!list.timer)
        list.timer = list.host->start_timer(list.host, TICK_MILLISECONDS, on_tick, NULL);
}

static void follow_nodes(void)
{
    for (struct input_node *node = list.nodes; node; node = node->next) {
        follow_node(node);
        if (!node->is_ready)
            tick_soon();
    }
    judge_nodes();
}

static void watch_folders(void)
{
    /* The second may come into being with the first device, which the first watch then sees. */
    const uint32_t events = IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB;
    inotify_add_watch(list.inotify, "/dev", events);
    inotify_add_watch(list.inotify, FOLDER, events);
}

static void refresh(void)
{
    list.host->warn_of_delay(list.host);
    watch_folders();
    remove_departed_nodes();
    add_new_nodes();
    follow_nodes();
    list.hooks->changed();
    for (struct input_node *node = list.nodes; node; node = node->next)
        node->new_access = 0;
}

static void take_announcement(struct udev_device *device)
{
    const char *path = udev_device_get_devnode(device);
    const char *action = udev_device_get_action(device);
    if (!path)
        return;
    struct input_node *node = *find_link(path);
    if (!node || (action && strcmp(action, "remove") == 0))
        return;
    node->is_announced = true;
    read_facts_again(node); /* a new rule may have changed its tags */
}

static void on_monitor(void *data)
{
    /* A monitor that has overflowed fails once, which stops its watch. */
    list.host->pause(list.monitor_watch, false);
    list.host->warn_of_delay(list.host);
    for (;;) {
        struct udev_device *device = udev_monitor_receive_device(list.monitor);
        if (!device)
            break;
        if (udev_device_get_devnode(device)) {
            remove_departed_nodes();
            add_new_nodes();
            take_announcement(device);
        }
        udev_device_unref(device);
    }
    refresh();
}

static bool concerns_input(const struct inotify_event *event)
{
    return event->len == 0 || strncmp(event->name, "event", strlen("event")) == 0 ||
           strncmp(event->name, "hidraw", strlen("hidraw")) == 0 ||
           strcmp(event->name, "input") == 0;
}

static void on_inotify(void *data)
{
    _Alignas(struct inotify_event) char buffer[4096];
    ssize_t size = read(list.inotify, buffer, sizeof buffer);
    for (ssize_t offset = 0; offset < size;) {
        const struct inotify_event *event = (const void *)(buffer + offset);
        if (concerns_input(event))
            tick_soon();
        offset += (ssize_t)(sizeof *event + event->len);
    }
}

static bool start_monitor(void)
{
    list.monitor = udev_monitor_new_from_netlink(list.udev, "udev");
    if (!list.monitor)
        return false;
    udev_monitor_filter_add_match_subsystem_devtype(list.monitor, "input", NULL);
    udev_monitor_filter_add_match_subsystem_devtype(list.monitor, "hidraw", NULL);
    if (udev_monitor_enable_receiving(list.monitor) < 0)
        return false;
    list.monitor_watch =
        list.host->watch(list.host, udev_monitor_get_fd(list.monitor), on_monitor, NULL);
    return true;
}

static bool start_inotify(void)
{
    list.inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (list.inotify < 0)
        return false;
    watch_folders();
    list.inotify_watch = list.host->watch(list.host, list.inotify, on_inotify, NULL);
    return true;
}

bool node_list_init(struct backend_host *host, const struct node_list_hooks *hooks)
{
    assert(!list.udev);
    list.host = host;
    list.hooks = hooks;
    list.udev = udev_new();
    if (!list.udev) {
        host->log(host, "cannot look for devices: %s", strerror(errno));
        return false;
    }
    bool has_monitor = start_monitor();
    if (!start_inotify())
        host->log(host, "cannot watch %s (%s), so %s will go unnoticed", FOLDER, strerror(errno),
                  has_monitor ? "changes of permissions" : "new devices");
    add_new_nodes();
    for (struct input_node *node = list.nodes; node; node = node->next)
        node->is_announced = node->facts.is_processed;
    follow_nodes();
    return true;
}

void node_list_finish(void)
{
    while (list.nodes) {
        struct input_node *node = list.nodes;
        assert(!node->readers);
        list.nodes = node->next;
        free(node);
    }
    stop_ticking();
    list.host->unwatch(list.inotify_watch);
    if (list.inotify >= 0)
        close(list.inotify);
    list.host->unwatch(list.monitor_watch);
    udev_monitor_unref(list.monitor);
    udev_unref(list.udev);
    memset(&list, 0, sizeof list);
}

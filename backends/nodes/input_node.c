#include "input_node.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    AUTO_REPEAT = 2,
    FORCED_REPORT = 1, /* ends the releases that the kernel makes when a device leaves or sleeps */
    VENDOR_VALVE = 0x28de,
    STEAM_VIRTUAL_PAD = 0x11ff,
};

static bool is_hat(unsigned axis)
{
    return axis >= ABS_HAT0X && axis <= ABS_HAT3Y;
}

static bool has_axis(const struct input_node *node, unsigned axis)
{
    return libevdev_has_event_code(node->evdev, EV_ABS, axis);
}

/*
 * An axis that is not 0 has been reported. For one that is 0, the others are the only evidence. A
 * HID device reports all of its axes together, so one reported axis is proof enough. A program may
 * set them one by one, so there we wait until the reported ones outnumber those in doubt.
 */
static void note_reported_axes(struct input_node *node)
{
    int reported = 0;
    uint64_t in_doubt = 0; /* those at 0 for which that is the end of their travel */
    bool has_unreported = false;
    for (unsigned axis = 0; axis < ABS_CNT; axis++) {
        if (!has_axis(node, axis))
            continue;
        if (libevdev_get_event_value(node->evdev, EV_ABS, axis) != 0)
            node->reported_axes |= (uint64_t)1 << axis;
        if (input_node_knows_axis(node, axis)) {
            reported += !is_hat(axis);
            continue;
        }
        has_unreported = true;
        if (libevdev_get_abs_minimum(node->evdev, axis) >= 0)
            in_doubt |= (uint64_t)1 << axis;
    }
    if (!has_unreported || (node->facts.is_hid && reported > 0))
        node->reported_axes = UINT64_MAX;
    else if (reported > __builtin_popcountll(in_doubt))
        node->reported_axes |= in_doubt;
}

static double time_of_event(const struct input_event *event)
{
    return (double)event->input_event_sec + (double)event->input_event_usec / 1e6;
}

static int64_t nanoseconds_of_event(const struct input_event *event)
{
    return ((int64_t)event->input_event_sec * 1000000 + event->input_event_usec) * 1000;
}

/* The time is 0 for an event that is made up, since that tells of the present. */
static void hand_out(struct input_node *node, const struct input_event *event, int64_t time)
{
    if (event->type == EV_KEY && event->value == AUTO_REPEAT)
        return;
    if (event->type == EV_SYN && node->reported_axes != UINT64_MAX)
        note_reported_axes(node);
    if (event->input_event_sec)
        node->last_event_time = time_of_event(event);
    if (time != 0 && node_grab_is_repeat(node, event))
        return;
    node_grab_note_event(node, event);
    for (const struct node_reader *reader = node->readers; reader; reader = reader->next) {
        if (!reader->state || reader->is_mute)
            continue;
        reader->host->event_time = time;
        reader->kind->handle(reader->state, event);
        reader->host->event_time = 0;
    }
}

/* libevdev drops what is queued, and makes up the events that lead to the kernel's state. */
static void read_differences(struct input_node *node)
{
    struct input_event event;
    while (libevdev_next_event(node->evdev, LIBEVDEV_READ_FLAG_SYNC, &event) ==
           LIBEVDEV_READ_STATUS_SYNC)
        hand_out(node, &event, 0);
}

/*
 * After an overflow that had to wait, libevdev has taken events into its state without giving them
 * to us. So readers get the end of a report even if it finds no difference.
 */
static void resynchronize(struct input_node *node)
{
    struct input_event event;
    node->has_lost_events = false;
    libevdev_next_event(node->evdev, LIBEVDEV_READ_FLAG_FORCE_SYNC, &event);
    read_differences(node);
    hand_out(node, &(struct input_event){.type = EV_SYN, .code = SYN_REPORT}, 0);
}

/* Masked, the kernel does not even queue a key for us, so none lies where it could be found. */
static void set_mask(struct input_node *node, bool listening)
{
    unsigned long types = 0;
    if (listening)
        types = ~0UL;
    ioctl(libevdev_get_fd(node->evdev), EVIOCSMASK,
          &(struct input_mask){EV_SYN, sizeof types, (uintptr_t)&types});
    node->host->pause(node->watch, !listening);
    node->listening = listening;
}

static void set_listening(struct input_node *node, bool listening)
{
    set_mask(node, listening);
    if (listening)
        resynchronize(node);
    for (const struct node_reader *reader = node->readers; reader; reader = reader->next) {
        if (reader->state && reader->kind->listen)
            reader->kind->listen(reader->state, listening);
    }
}

/* Does what had to wait for the effects, since each of these steps asks the node something. */
static void catch_up(void *data)
{
    struct input_node *node = data;
    if (effects_are_busy(node->effects))
        return;
    bool is_wanted = false;
    bool is_heard = false;
    for (const struct node_reader *reader = node->readers; reader; reader = reader->next) {
        is_wanted |= reader->state && reader->listens;
        is_heard |= reader->state && reader->listens && !reader->is_mute;
    }
    if (is_wanted != node->listening)
        set_listening(node, is_wanted);
    else if (node->has_lost_events)
        resynchronize(node);
    node_grab_follow(node);

    bool has_effects = libevdev_has_event_type(node->evdev, EV_FF) && input_node_is_writable(node);
    if (is_heard && has_effects && !node->has_tried_effects) {
        node->has_tried_effects = true;
        node->effects = effects_create(node->host, libevdev_get_fd(node->evdev), node->facts.name,
                                       catch_up, node);
    }
}

static void skip_to_present(struct input_node *node)
{
    node->has_lost_events = node->listening;
    catch_up(node);
}

/* Returns false if the node has failed. */
static bool read_to_end(struct input_node *node)
{
    for (;;) {
        struct input_event event;
        int status = libevdev_next_event(node->evdev, LIBEVDEV_READ_FLAG_NORMAL, &event);
        if (status < 0)
            return status == -EAGAIN || status == -EINTR;
        if (status != LIBEVDEV_READ_STATUS_SYNC)
            hand_out(node, &event, nanoseconds_of_event(&event));
        else if (effects_are_busy(node->effects))
            node->has_lost_events = true;
        else
            read_differences(node);
    }
}

static void on_readable(void *data)
{
    struct input_node *node = data;
    while (read_to_end(node)) {
        if (!node_grab_must_read_again(node))
            return;
    }
    node->is_gone = true;
    node->on_failure();
}

static bool open_node(struct input_node *node, struct backend_host *host)
{
    int fd = open(node->facts.path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        fd = open(node->facts.path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        node->error = errno;
        return false;
    }
    node->error = -libevdev_new_from_fd(fd, &node->evdev);
    if (node->error) {
        close(fd);
        return false;
    }
    libevdev_set_clock_id(node->evdev, CLOCK_MONOTONIC);
    node->host = host;
    node->watch = host->watch(host, fd, on_readable, node);
    node->grab = (struct node_grab){.skip_to_present = skip_to_present};
    node->reported_axes = 0;
    note_reported_axes(node);
    set_mask(node, false);
    return true;
}

/* The last close of a busy node would wait, but the child for the effects holds it too. */
static void close_node(struct input_node *node)
{
    node_grab_finish(node);
    node->host->unwatch(node->watch);
    effects_destroy(node->effects);
    close(libevdev_get_fd(node->evdev));
    libevdev_free(node->evdev);
    node->evdev = NULL;
    node->effects = NULL;
    node->has_tried_effects = false;
}

static void follow_readers(struct input_node *node)
{
    if (!node->evdev)
        return;
    const struct node_reader *reader = node->readers;
    while (reader && !reader->state)
        reader = reader->next;
    if (reader)
        catch_up(node);
    else
        close_node(node);
}

void input_node_add_reader(const struct node_reader *reader)
{
    struct input_node *node = reader->node;
    if (!node->evdev && !open_node(node, reader->host))
        return;
    struct node_reader *added = malloc(sizeof *added);
    if (added) {
        *added = *reader;
        added->next = node->readers;
        node->readers = added;
        added->state = added->kind->attach(added);
    }
    follow_readers(node);
}

void input_node_remove_reader(struct node_reader *reader)
{
    struct input_node *node = reader->node;
    struct node_reader **link = &node->readers;
    while (*link != reader)
        link = &(*link)->next;
    *link = reader->next;
    if (reader->state)
        reader->kind->detach(reader->state);
    free(reader);
    follow_readers(node);
}

struct node_reader *input_node_find_reader(const struct input_node *node,
                                           const struct backend_host *host)
{
    struct node_reader *reader = node->readers;
    while (reader && reader->host != host)
        reader = reader->next;
    return reader;
}

void node_reader_listen(struct node_reader *reader, bool listens)
{
    reader->listens = listens;
    follow_readers(reader->node);
}

bool input_node_is_writable(const struct input_node *node)
{
    return (fcntl(libevdev_get_fd(node->evdev), F_GETFL) & O_ACCMODE) == O_RDWR;
}

bool input_node_can_play(const struct input_node *node, unsigned type)
{
    return libevdev_has_event_code(node->evdev, EV_FF, type) && input_node_is_writable(node);
}

double input_node_fraction(const struct input_node *node, unsigned axis, int value)
{
    double lowest = libevdev_get_abs_minimum(node->evdev, axis);
    double highest = libevdev_get_abs_maximum(node->evdev, axis);
    if (highest <= lowest)
        return 0;
    return fmin(fmax((value - lowest) / (highest - lowest), 0), 1);
}

static enum device_origin origin_of_node(const struct node_facts *facts)
{
    if (facts->id.vendor == VENDOR_VALVE && facts->id.product == STEAM_VIRTUAL_PAD)
        return ORIGIN_STEAM;
    if (facts->is_virtual)
        return ORIGIN_VIRTUAL;
    return ORIGIN_HARDWARE;
}

struct device *node_reader_add_device(const struct node_reader *reader, struct device_info info)
{
    const struct node_facts *facts = &reader->node->facts;
    if (!info.name)
        info.name = facts->name;
    info.serial = facts->identity.serial;
    info.port = facts->identity.port;
    info.node = facts->path;
    info.other_node = facts->hidraw;
    info.vendor = facts->id.vendor;
    info.product = facts->id.product;
    info.origin = origin_of_node(facts);
    struct device *device = reader->host->add_device(reader->host, &info);
    node_grab_tell(reader->node);
    return device;
}

void node_reader_report(const struct node_reader *reader, struct device *device,
                        const struct input_event *event)
{
    if (event->type != EV_SYN || event->code != SYN_REPORT)
        return;
    if (event->value == FORCED_REPORT)
        reader->host->interrupt(reader->host, device);
    else
        reader->host->report(reader->host, device);
}

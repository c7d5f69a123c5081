#include "node_grab.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "input_node.h"

/* Returns the error, or 0. libevdev's function would not know that the guard has ended a grab. */
static int set_grabbed(const struct input_node *node, bool grabbed)
{
    if (ioctl(libevdev_get_fd(node->evdev), EVIOCGRAB, (unsigned long)grabbed) != 0)
        return errno;
    return 0;
}

/* By the clock that stamps events. */
static double seconds_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static bool is_at_rest(const struct input_node *node)
{
    for (unsigned code = 0; code < KEY_CNT; code++) {
        if (libevdev_get_event_value(node->evdev, EV_KEY, code))
            return false;
    }
    /* That is a pad's D-pad. */
    if (libevdev_get_event_value(node->evdev, EV_ABS, ABS_HAT0X) ||
        libevdev_get_event_value(node->evdev, EV_ABS, ABS_HAT0Y))
        return false;
    if (node->has_lost_events || node->grab.has_early_keys)
        return false;
    return libevdev_has_event_pending(node->evdev) == 0;
}

static bool is_wanted(const struct input_node *node)
{
    if (node->grab.wish == GRAB_AT_REST)
        return node->listening;
    return node->grab.wish == GRAB_AT_ONCE;
}

void node_grab_tell(const struct input_node *node)
{
    node->host->note_grab(node->host, node->facts.path, node->grab.is_held && !node->grab.is_void);
}

static void drop_guard(struct input_node *node)
{
    node->host->unguard(node->grab.guard);
    node->grab.guard = NULL;
}

/* What has piled up is dropped, since other programs have had it. */
static void on_release(void *data)
{
    struct input_node *node = data;
    node->grab.is_void = true;
    node_grab_tell(node);
    node->grab.skip_to_present(node);
}

/* Without a guard, a daemon that hangs would take the desktop's keyboard or mouse with it. */
static bool needs_guard(const struct input_node *node)
{
    unsigned roles = node->verdict.roles;
    return (roles & (ROLE_KEYBOARD | ROLE_MOUSE | ROLE_MEDIA_KEYS)) && !(roles & ROLE_JOYSTICK);
}

static bool try_to_take(struct input_node *node)
{
    struct backend_host *host = node->host;
    enum guard_kind kind = GUARD_GRAB;
    if (libevdev_has_event_type(node->evdev, EV_FF))
        kind = GUARD_SLOW_GRAB;
    node->grab.guard = host->guard(host, libevdev_get_fd(node->evdev), kind, on_release, node);
    if (!node->grab.guard && needs_guard(node))
        return false;
    int error = set_grabbed(node, true);
    if (error == EBUSY)
        host->log(host, "another program keeps \"%s\" to itself", node->facts.name);
    return error == 0;
}

static void take(struct input_node *node)
{
    if (!try_to_take(node)) {
        drop_guard(node);
        node->grab.was_refused = true;
        return;
    }
    if (node->grab.wish == GRAB_AT_REST)
        node->grab.time = seconds_now();
    node->grab.is_held = true;
    node_grab_tell(node);
}

static void begin_repeat(struct input_node *node)
{
    const double stamp_step = 1e-6; /* the kernel rounds an event's time down to that */
    node->grab.repeat = (struct node_repeat){.start = seconds_now() - stamp_step};
}

bool node_grab_is_repeat(const struct input_node *node, const struct input_event *event)
{
    const struct node_repeat *repeat = &node->grab.repeat;
    if (node->last_event_time > repeat->end || node->last_event_time < repeat->start)
        return false;
    if (event->type == EV_KEY)
        return event->value != 0 && code_set_has(&repeat->keys, event->code);
    return event->type == EV_REL && code_set_has(&repeat->axes, event->code);
}

/* Only a press and a release together get past the kernel, which knows that the key is up. */
static bool repeat_tap(struct input_node *node, uint16_t code)
{
    code_set_add(&node->grab.repeat.keys, code);
    const struct input_event events[] = {
        {.type = EV_KEY, .code = code, .value = 1},
        {.type = EV_SYN, .code = SYN_REPORT},
        {.type = EV_KEY, .code = code, .value = 0},
        {.type = EV_SYN, .code = SYN_REPORT},
    };
    return write(libevdev_get_fd(node->evdev), events, sizeof events) > 0;
}

bool node_grab_repeat(struct input_node *node, const struct input_event *events, size_t count)
{
    if (node->grab.is_held || count == 0)
        return false;
    int fd = libevdev_get_fd(node->evdev);
    bool is_written = true;
    begin_repeat(node);
    for (size_t i = 0; i < count; i++) {
        /* The kernel would drop the press of a button that it knows to be down. */
        struct input_event event = events[i];
        if (event.type == EV_KEY)
            event.value = 0;
        else
            code_set_add(&node->grab.repeat.axes, event.code);
        is_written &= write(fd, &event, sizeof event) > 0;
    }
    const struct input_event end = {.type = EV_SYN, .code = SYN_REPORT};
    is_written &= write(fd, &end, sizeof end) > 0;
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == EV_KEY)
            is_written &= repeat_tap(node, events[i].code);
    }
    node->grab.repeat.end = seconds_now();
    return is_written;
}

bool node_grab_set_light(const struct input_node *node, uint16_t code, bool is_lit)
{
    if (!node->grab.is_held || effects_are_busy(node->effects))
        return false;
    if (!libevdev_has_event_code(node->evdev, EV_LED, code))
        return false;
    const struct input_event events[] = {
        {.type = EV_LED, .code = code, .value = is_lit},
        {.type = EV_SYN, .code = SYN_REPORT},
    };
    return write(libevdev_get_fd(node->evdev), events, sizeof events) > 0;
}

static void give_back(struct input_node *node)
{
    set_grabbed(node, false);
    drop_guard(node);
    node->grab.is_held = false;
    node->grab.is_void = false;
    node->grab.time = 0;
    node_grab_tell(node);
}

void node_grab_follow(struct input_node *node)
{
    const struct node_grab *grab = &node->grab;
    if (effects_are_busy(node->effects))
        return;
    if (grab->is_held && (grab->is_void || !is_wanted(node)))
        give_back(node);
    if (grab->is_held || grab->was_refused || !is_wanted(node))
        return;
    if (grab->wish == GRAB_AT_ONCE || is_at_rest(node))
        take(node);
}

void node_grab_wish(struct input_node *node, enum grab_wish wish)
{
    if (wish != node->grab.wish)
        node->grab.was_refused = false;
    node->grab.wish = wish;
    node_grab_follow(node);
}

void node_grab_note_event(struct input_node *node, const struct input_event *event)
{
    struct node_grab *grab = &node->grab;
    if (grab->time == 0 || event->type != EV_KEY || event->value == 0)
        return;
    if (node->last_event_time > grab->time)
        return;
    code_set_add(&grab->early_keys, event->code);
    grab->has_early_keys = true;
    grab->is_void = true;
    node_grab_tell(node);
}

/* An early key may have come up again within the grab, where other programs did not see it. */
static void release_early_keys(struct input_node *node)
{
    begin_repeat(node);
    for (unsigned code = 0; code < KEY_CNT; code++) {
        if (code_set_has(&node->grab.early_keys, code) &&
            !libevdev_get_event_value(node->evdev, EV_KEY, code))
            repeat_tap(node, (uint16_t)code);
    }
    node->grab.repeat.end = seconds_now();
    node->grab.early_keys = (struct code_set){0};
    node->grab.has_early_keys = false;
}

bool node_grab_must_read_again(struct input_node *node)
{
    struct node_grab *grab = &node->grab;
    grab->time = 0;
    if (effects_are_busy(node->effects))
        return false;
    if (grab->is_void) {
        give_back(node);
        return true;
    }
    if (grab->has_early_keys)
        release_early_keys(node);
    node_grab_follow(node);
    return false;
}

/* A busy node would keep us waiting. Its grab ends with the last close. */
void node_grab_finish(struct input_node *node)
{
    node_grab_wish(node, GRAB_NEVER);
    drop_guard(node);
    node->grab = (struct node_grab){0};
}

bool node_is_grabbed_elsewhere(const struct input_node *node)
{
    if (node->grab.is_held || effects_are_busy(node->effects))
        return false;
    int error = set_grabbed(node, true);
    if (!error)
        set_grabbed(node, false);
    return error == EBUSY;
}

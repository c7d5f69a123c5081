#include "desk_grab.h"

void desk_grab_init(struct desk_grab *grab, const struct node_reader *reader)
{
    *grab = (struct desk_grab){.reader = reader, .keyboard.grab = grab, .mouse.grab = grab};
}

static void set_wish(struct desk_grab *grab, bool wishes)
{
    if (wishes == grab->has_wished)
        return;
    grab->has_wished = wishes;
    node_grab_wish(grab->reader->node, wishes ? GRAB_AT_REST : GRAB_NEVER);
}

void desk_grab_finish(struct desk_grab *grab)
{
    set_wish(grab, false);
}

static bool is_read_by_others(const struct desk_grab *grab)
{
    const struct input_node *node = grab->reader->node;
    for (const struct node_reader *reader = node->readers; reader; reader = reader->next) {
        if (reader != grab->reader && reader->state)
            return true;
    }
    return node->verdict.roles & ~(unsigned)(ROLE_KEYBOARD | ROLE_MOUSE | ROLE_MEDIA_KEYS);
}

/* Returns what the node has that must never be lost in a grab, or NULL. */
static const char *find_obstacle(const struct desk_grab *grab)
{
    const struct input_node *node = grab->reader->node;
    if (is_read_by_others(grab))
        return "a joystick's or a pointer's controls";
    /* Keyboards declare ABS_VOLUME and the axes after it, of which desktops make no use. */
    if (code_set_count(&node->facts.absolute_axes, ABS_X, ABS_VOLUME - 1) > 0)
        return "an absolute axis";
    if (libevdev_has_event_type(node->evdev, EV_SW))
        return "a switch";
    return grab->used_obstacle;
}

static bool can_pass_all_on(struct desk_grab *grab)
{
    const char *obstacle = find_obstacle(grab);
    struct backend_host *host = grab->reader->host;
    if (obstacle && !grab->has_explained)
        host->log(host, "games also hear \"%s\" itself: it has %s, which we cannot pass on",
                  grab->reader->node->facts.name, obstacle);
    grab->has_explained |= obstacle != NULL;
    return !obstacle;
}

static bool agrees(const struct desk_handle *handle)
{
    return !handle->exists || handle->is_asked_for;
}

static void follow_requests(struct desk_grab *grab)
{
    if (grab->keyboard.exists || grab->mouse.exists)
        set_wish(grab, agrees(&grab->keyboard) && agrees(&grab->mouse) && can_pass_all_on(grab));
}

void desk_grab_start(struct desk_grab *grab, bool has_keyboard, bool has_mouse)
{
    grab->keyboard.exists = has_keyboard;
    grab->mouse.exists = has_mouse;
    follow_requests(grab);
}

/* Returns what has made an event that the virtual keyboard and mouse cannot pass on, or NULL. */
static const char *name_stray_control(const struct desk_grab *grab, const struct input_event *event)
{
    bool has_mouse = grab->mouse.exists;
    if (event->type == EV_REL && !(has_mouse && code_is_mouse_axis(event->code)))
        return "a dial";
    if (event->type != EV_KEY || code_is_keyboard_key(event->code))
        return NULL;
    if (has_mouse && code_is_mouse_button(event->code))
        return NULL;
    return "a button that is neither a keyboard's nor an ordinary mouse's";
}

/* To repeat a press takes a release, which would cut short a hold of ours. So that waits. */
static bool are_strays_held(const struct desk_grab *grab)
{
    const struct libevdev *evdev = grab->reader->node->evdev;
    for (size_t i = 0; i < grab->stray_count; i++) {
        const struct input_event *stray = &grab->strays[i];
        if (stray->type != EV_KEY || !libevdev_get_event_value(evdev, EV_KEY, stray->code))
            return false;
    }
    return grab->stray_count > 0;
}

void desk_grab_handle_event(struct desk_grab *grab, const struct input_event *event)
{
    struct input_node *node = grab->reader->node;
    const char *stray = name_stray_control(grab, event);
    if (!grab->used_obstacle)
        grab->used_obstacle = stray;
    if (!grab->used_obstacle || !grab->has_wished)
        return;
    if (stray && event->value != 0 && node->grab.is_held && grab->stray_count < MAX_STRAY_EVENTS)
        grab->strays[grab->stray_count++] = *event;
    if (event->type != EV_SYN || are_strays_held(grab))
        return;
    follow_requests(grab);
    node_grab_repeat(node, grab->strays, grab->stray_count);
    grab->stray_count = 0;
}

void desk_grab_set_exclusive(void *handle, bool exclusive)
{
    struct desk_handle *device = handle;
    device->is_asked_for = exclusive;
    follow_requests(device->grab);
}

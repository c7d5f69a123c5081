#include "node.h"

#include <errno.h>
#include <fcntl.h>
#include <libevdev/libevdev.h>
#include <stdlib.h>
#include <unistd.h>

#include "key_names.h"

static const double WHEEL_NOTCH = 120; /* in the units of a high-resolution wheel */

struct node {
    struct backend_host *host;
    int fd;
    struct libevdev *evdev;
    struct backend_watch *watch;
    struct device *keyboard;
    struct device *mouse;
};

static const char *const mouse_buttons[] = {
    [BTN_LEFT - BTN_MOUSE] = "button/left",     [BTN_RIGHT - BTN_MOUSE] = "button/right",
    [BTN_MIDDLE - BTN_MOUSE] = "button/middle", [BTN_SIDE - BTN_MOUSE] = "button/back",
    [BTN_EXTRA - BTN_MOUSE] = "button/forward", [BTN_FORWARD - BTN_MOUSE] = "button/forward",
    [BTN_BACK - BTN_MOUSE] = "button/back",
};

static void set_key(struct node *node, unsigned code, bool down)
{
    struct backend_host *host = node->host;
    if (code >= BTN_LEFT && code <= BTN_BACK)
        host->set(host, node->mouse, mouse_buttons[code - BTN_MOUSE], down);
    else if (key_name(code))
        host->set(host, node->keyboard, key_name(code), down);
}

/* A wheel with a fine resolution sends every notch in both. */
static void set_wheel(struct node *node, const struct input_event *event, const char *input,
                      unsigned fine_code)
{
    if (event->code == fine_code)
        node->host->set(node->host, node->mouse, input, event->value / WHEEL_NOTCH);
    else if (!libevdev_has_event_code(node->evdev, EV_REL, fine_code))
        node->host->set(node->host, node->mouse, input, event->value);
}

static void set_movement(struct node *node, const struct input_event *event)
{
    switch (event->code) {
    case REL_X:
        node->host->set(node->host, node->mouse, "relative_move/x", event->value);
        break;
    case REL_Y:
        node->host->set(node->host, node->mouse, "relative_move/y", -(double)event->value);
        break;
    case REL_WHEEL:
    case REL_WHEEL_HI_RES:
        set_wheel(node, event, "scroll/y", REL_WHEEL_HI_RES);
        break;
    case REL_HWHEEL:
    case REL_HWHEEL_HI_RES:
        set_wheel(node, event, "scroll/x", REL_HWHEEL_HI_RES);
        break;
    default:
        break;
    }
}

static void handle_event(struct node *node, const struct input_event *event)
{
    enum {
        AUTO_REPEAT = 2
    };
    if (event->type == EV_KEY && event->value != AUTO_REPEAT) {
        set_key(node, event->code, event->value);
    } else if (event->type == EV_REL) {
        set_movement(node, event);
    } else if (is_forced_report(event)) {
        node->host->interrupt(node->host, node->keyboard);
        node->host->interrupt(node->host, node->mouse);
    } else if (event->type == EV_SYN && event->code == SYN_REPORT) {
        node->host->report(node->host, node->keyboard);
        node->host->report(node->host, node->mouse);
    }
}

/* libevdev drops what is queued, and makes up the events that lead to the kernel's state. */
static void resynchronize(struct node *node)
{
    struct input_event event;
    while (libevdev_next_event(node->evdev, LIBEVDEV_READ_FLAG_SYNC, &event) ==
           LIBEVDEV_READ_STATUS_SYNC)
        handle_event(node, &event);
}

static void unplug(struct node *node)
{
    node->host->unwatch(node->watch);
    node->host->remove_device(node->host, node->keyboard);
    node->host->remove_device(node->host, node->mouse);
    node->watch = NULL;
    node->keyboard = NULL;
    node->mouse = NULL;
}

static void on_readable(void *data)
{
    struct node *node = data;
    struct input_event event;
    int status;
    while ((status = libevdev_next_event(node->evdev, LIBEVDEV_READ_FLAG_NORMAL, &event)) >= 0) {
        if (status == LIBEVDEV_READ_STATUS_SYNC)
            resynchronize(node);
        else
            handle_event(node, &event);
    }
    if (status != -EAGAIN && status != -EINTR)
        unplug(node);
}

/* Masked, the kernel does not even queue a key for us, so none lies where it could be found. */
static void mask_events(const struct node *node, bool masked)
{
    unsigned long types = masked ? 0 : ~0UL;
    ioctl(node->fd, EVIOCSMASK, &(struct input_mask){EV_SYN, sizeof types, (uintptr_t)&types});
}

void node_listen(struct node *node, bool listening)
{
    mask_events(node, !listening);
    node->host->pause(node->watch, !listening);
    if (listening) {
        struct input_event event;
        libevdev_next_event(node->evdev, LIBEVDEV_READ_FLAG_FORCE_SYNC, &event);
        resynchronize(node);
    }
}

/* Media keys, power buttons and headsets have keys too, but none to play with. */
static bool is_keyboard(const struct libevdev *evdev)
{
    static const unsigned rows[][2] = {
        {KEY_Q, KEY_P}, {KEY_A, KEY_L}, {KEY_Z, KEY_M}, {KEY_SPACE, KEY_SPACE}};
    for (size_t row = 0; row < sizeof rows / sizeof rows[0]; row++) {
        for (unsigned code = rows[row][0]; code <= rows[row][1]; code++) {
            if (libevdev_has_event_code(evdev, EV_KEY, code))
                return true;
        }
    }
    return false;
}

static bool is_mouse(const struct libevdev *evdev)
{
    return libevdev_has_event_code(evdev, EV_REL, REL_X) &&
           libevdev_has_event_code(evdev, EV_REL, REL_Y) &&
           libevdev_has_event_code(evdev, EV_KEY, BTN_LEFT);
}

static struct device *add_device(struct node *node, struct udev_device *device,
                                 const char *class_name)
{
    struct hardware_identity identity = hotplug_identify(device);
    struct device_info info = {
        .class_name = class_name,
        .name = libevdev_get_name(node->evdev),
        .serial = identity.serial,
        .port = identity.port,
        .node = udev_device_get_devnode(device),
        .vendor = (uint16_t)libevdev_get_id_vendor(node->evdev),
        .product = (uint16_t)libevdev_get_id_product(node->evdev),
    };
    return node->host->add_device(node->host, &info);
}

struct node *node_open(struct backend_host *host, struct udev_device *device, bool listening)
{
    struct node *node = calloc(1, sizeof *node);
    if (!node)
        return NULL;
    node->host = host;
    node->fd = open(udev_device_get_devnode(device), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    int error = node->fd < 0 ? errno : -libevdev_new_from_fd(node->fd, &node->evdev);
    if (error || (!is_keyboard(node->evdev) && !is_mouse(node->evdev))) {
        node_close(node);
        errno = error;
        return NULL;
    }
    if (is_keyboard(node->evdev))
        node->keyboard = add_device(node, device, "keyboard");
    if (is_mouse(node->evdev))
        node->mouse = add_device(node, device, "mouse");
    node->watch = host->watch(host, node->fd, on_readable, node);
    mask_events(node, !listening);
    host->pause(node->watch, !listening);
    return node;
}

void node_close(struct node *node)
{
    if (!node)
        return;
    unplug(node);
    libevdev_free(node->evdev);
    if (node->fd >= 0)
        close(node->fd);
    free(node);
}

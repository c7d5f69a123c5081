#include "hidraw_pad.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/hidraw.h>
#include <poll.h>
#include <unistd.h>

#include "light_bar.h"
#include "motors.h"
#include "senses.h"

enum {
    HIDRAW_BACKLOG = HIDRAW_BUFFER_SIZE - 1, /* after which the kernel drops the newest reports */
    REPORT_MILLISECONDS = 30, /* twice the interval of the slowest pads that report all the time */
};

_Static_assert(offsetof(struct hidraw_pad, pad) == 0, "the pad is cast to what holds it");

static bool starts_with(const char *text, const char *start)
{
    return text && strncmp(text, start, strlen(start)) == 0;
}

bool hidraw_pad_is_at(int index)
{
    return !starts_with(SDL_JoystickPathForIndex(index), "/dev/input/");
}

static void set_output(struct pad *base, const char *output, const union value *value)
{
    struct hidraw_pad *pad = (struct hidraw_pad *)base;
    if (strcmp(output, "player_led") == 0)
        SDL_JoystickSetPlayerIndex(pad->joystick, (int)value->integer - 1);
    else if (strcmp(output, "light_bar") == 0)
        light_bar_set(pad, value);
    else
        motors_set(pad, strcmp(output, "trigger_rumble") == 0, value);
    pad->owner->follow_outputs(pad->owner->data);
}

static void set_exclusive(struct pad *base, bool exclusive)
{
    struct hidraw_pad *pad = (struct hidraw_pad *)base;
    pad->is_exclusive = exclusive;
    pad->owner->follow_exclusive(pad->owner->data);
}

static size_t at_most(int count, size_t most)
{
    if (count < 0)
        return 0;
    return SDL_min((size_t)count, most);
}

/* There are no kernel's codes here, so SDL's numbers stand in, and hats come after the axes. */
static void number_controls(struct control_numbers *numbers, SDL_Joystick *joystick)
{
    numbers->button_count = at_most(SDL_JoystickNumButtons(joystick), MAX_BUTTONS);
    numbers->axis_count = at_most(SDL_JoystickNumAxes(joystick), MAX_AXES - 2 * MAX_HATS);
    numbers->hat_count = at_most(SDL_JoystickNumHats(joystick), MAX_HATS);
    for (size_t i = 0; i < numbers->button_count; i++)
        numbers->buttons[i] = (uint16_t)i;
    for (size_t i = 0; i < numbers->axis_count; i++)
        numbers->axes[i] = (uint16_t)i;
    for (size_t i = 0; i < numbers->hat_count; i++)
        numbers->hats[i] = (uint16_t)(numbers->axis_count + 2 * i);
}

/*
 * SDL's gamepad holds Guide down for 250 ms and has no word for other buttons, so we apply its
 * mapping to the raw controls ourselves.
 */
static void read_mapping(struct hidraw_pad *pad)
{
    number_controls(&pad->pad.numbers, pad->joystick);
    pad->line = database_find_line(pad->owner->database, &pad->model, pad->controller);
    if (!pad->line.text)
        return;
    pad->pad.is_gamepad = true;
    mapping_parse(&pad->pad.mapping, pad->line.text, &pad->pad.numbers);
}

static enum mapping_source source_of_mapping(const struct hidraw_pad *pad)
{
    if (!pad->pad.is_gamepad)
        return MAPPING_NONE;
    return pad->line.is_users_own ? MAPPING_OWN : MAPPING_STOCK;
}

static void watch_node(struct hidraw_pad *pad)
{
    const struct hidraw_owner *owner = pad->owner;
    if (pad->fd >= 0)
        pad->watch = owner->host->watch(owner->host, pad->fd, owner->wake, owner->data);
}

struct hidraw_pad *hidraw_pad_open(const struct hidraw_owner *owner, int index)
{
    static const struct pad_driver driver = {set_output, set_exclusive};
    struct hidraw_pad *pad = calloc(1, sizeof *pad);
    if (!pad)
        return NULL;
    pad->pad.host = owner->host;
    pad->pad.driver = &driver;
    pad->owner = owner;
    pad->id = SDL_JoystickGetDeviceInstanceID(index);
    pad->is_fresh = true;
    pad->joystick = SDL_JoystickOpen(index);
    if (!pad->joystick) {
        owner->host->log(owner->host, "skipping a pad: %s", SDL_GetError());
        free(pad);
        return NULL;
    }
    if (SDL_IsGameController(index))
        pad->controller = SDL_GameControllerOpen(index);
    pad->model = database_model_at(index);
    read_mapping(pad);
    const char *path = SDL_JoystickPath(pad->joystick);
    pad->fd = -1;
    if (starts_with(path, "/dev/"))
        pad->fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    watch_node(pad);
    return pad;
}

void hidraw_pad_add_device(struct hidraw_pad *pad, const char *event_node)
{
    const char *path = SDL_JoystickPath(pad->joystick);
    struct hardware_identity identity = hidraw_identify(pad->owner->udev, path);
    struct device_info info = {
        .name = pad->model.name,
        .guid = pad->model.guid,
        .serial = identity.serial,
        .port = identity.port,
        .node = event_node,
        .other_node = path,
        .vendor = SDL_JoystickGetVendor(pad->joystick),
        .product = SDL_JoystickGetProduct(pad->joystick),
        .lacks_motors = !SDL_JoystickHasRumble(pad->joystick),
        .origin = ORIGIN_HARDWARE,
        .mapping = source_of_mapping(pad),
    };
    if (pad->pad.is_gamepad)
        info.layout = pad->model.layout;
    if (!*identity.serial)
        info.serial = SDL_JoystickGetSerial(pad->joystick);
    if (!event_node)
        info.node = path;
    if (!pad_init(&pad->pad, &info))
        return;
    if (pad->controller && pad->pad.is_gamepad)
        light_bar_describe(pad, &info);
    pad->pad.device = pad->pad.host->add_device(pad->pad.host, &info);
    senses_add(pad, info);
}

static void close_node(struct hidraw_pad *pad)
{
    pad->pad.host->unwatch(pad->watch);
    if (pad->fd >= 0)
        close(pad->fd);
    pad->watch = NULL;
    pad->fd = -1;
}

void hidraw_pad_close(struct hidraw_pad *pad)
{
    senses_remove(pad);
    pad->pad.host->remove_device(pad->pad.host, pad->pad.device);
    close_node(pad);
    if (pad->controller)
        SDL_GameControllerClose(pad->controller);
    SDL_JoystickClose(pad->joystick);
    motors_finish(pad);
    pad_finish(&pad->pad);
    free(pad->line.text);
    free(pad);
}

/* Each report on hidraw wakes even a paused watch, so it is left to udev to tell of unplugging. */
void hidraw_pad_pause(struct hidraw_pad *pad, bool paused)
{
    if (paused == pad->is_paused)
        return;
    pad->is_paused = paused;
    pad->pad.host->unwatch(pad->watch);
    pad->watch = NULL;
    if (!paused)
        watch_node(pad);
}

bool hidraw_pad_drain(struct hidraw_pad *pad)
{
    if (pad->fd < 0)
        return false;
    char report[HID_MAX_DESCRIPTOR_SIZE];
    size_t reads = 0;
    ssize_t size = read(pad->fd, report, sizeof report);
    while (size > 0) {
        reads++;
        size = read(pad->fd, report, sizeof report);
    }
    bool is_gone = size == 0 || (errno != EAGAIN && errno != EINTR);
    if (is_gone)
        close_node(pad);
    if (reads > 0) {
        pad->is_fresh |= pad->is_outdated;
        pad->is_outdated = pad->is_paused && reads >= HIDRAW_BACKLOG;
    }
    return reads > 0 || is_gone;
}

bool hidraw_pad_await_report(const struct hidraw_pad *pad)
{
    struct pollfd wanted = {.fd = pad->fd, .events = POLLIN};
    return pad->is_outdated && poll(&wanted, 1, REPORT_MILLISECONDS) > 0;
}

static void set_axis(struct pad *pad, unsigned code, double position)
{
    pad->state.axes[code] = position;
    pad->state.known_axes |= (uint64_t)1 << code;
}

static void set_hat(struct pad *pad, size_t number, Uint8 position)
{
    unsigned code = pad->numbers.hats[number];
    set_axis(pad, code, !!(position & SDL_HAT_RIGHT) - !!(position & SDL_HAT_LEFT));
    set_axis(pad, code + 1, !!(position & SDL_HAT_DOWN) - !!(position & SDL_HAT_UP));
}

/* SDL's state misses a tap between two updates, and its events do not. */
void hidraw_pad_handle_event(struct hidraw_pad *pad, const SDL_Event *event)
{
    const struct control_numbers *numbers = &pad->pad.numbers;
    bool is_button = event->type == SDL_JOYBUTTONDOWN || event->type == SDL_JOYBUTTONUP;
    if (is_button && event->jbutton.button < numbers->button_count) {
        pad->pad.state.keys[event->jbutton.button] = event->jbutton.state;
    } else if (event->type == SDL_JOYHATMOTION && event->jhat.hat < numbers->hat_count) {
        set_hat(&pad->pad, event->jhat.hat, event->jhat.value);
    } else if (event->type == SDL_JOYAXISMOTION && event->jaxis.axis < numbers->axis_count) {
        set_axis(&pad->pad, event->jaxis.axis, axis_to_number(event->jaxis.value));
    } else {
        senses_handle_event(pad, event);
        return;
    }
    if (!pad->is_outdated && !pad->is_fresh)
        pad_put_changes(&pad->pad);
}

/* Axes are always read, since SDL sends no event for one that has not moved far since it opened. */
static void read_state(struct hidraw_pad *pad)
{
    const struct control_numbers *numbers = &pad->pad.numbers;
    for (int i = 0; pad->is_fresh && i < (int)numbers->button_count; i++)
        pad->pad.state.keys[i] = SDL_JoystickGetButton(pad->joystick, i);
    for (int i = 0; pad->is_fresh && i < (int)numbers->hat_count; i++)
        set_hat(&pad->pad, (size_t)i, SDL_JoystickGetHat(pad->joystick, i));
    for (int i = 0; i < (int)numbers->axis_count; i++) {
        Sint16 first;
        if (SDL_JoystickGetAxisInitialState(pad->joystick, i, &first))
            set_axis(&pad->pad, (unsigned)i, axis_to_number(SDL_JoystickGetAxis(pad->joystick, i)));
    }
}

/* SDL knows four steps, and nothing of a pad on its cable. */
static double read_battery(SDL_Joystick *joystick)
{
    switch (SDL_JoystickCurrentPowerLevel(joystick)) {
    case SDL_JOYSTICK_POWER_EMPTY:
        return 0.05;
    case SDL_JOYSTICK_POWER_LOW:
        return 0.2;
    case SDL_JOYSTICK_POWER_MEDIUM:
        return 0.55;
    case SDL_JOYSTICK_POWER_FULL:
        return 1;
    default:
        return 0;
    }
}

static void report_battery(struct hidraw_pad *pad)
{
    double level = read_battery(pad->joystick);
    if (level == pad->battery_level)
        return;
    pad->battery_level = level;
    pad->pad.host->estimate_battery(pad->pad.host, pad->pad.device, level);
}

void hidraw_pad_report(struct hidraw_pad *pad)
{
    struct backend_host *host = pad->pad.host;
    if (pad->is_outdated) {
        pad_rest(&pad->pad);
    } else {
        read_state(pad);
        pad_put_changes(&pad->pad);
        host->report(host, pad->pad.device);
    }
    pad->is_fresh = false;
    senses_report(pad);
    report_battery(pad);
    motors_renew(pad);
}

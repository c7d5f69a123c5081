#include "controls.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "output.h"

enum {
    TRIGGER_RANGE = 1023,
    MAX_FLIPS = 8, /* of a button in one poll, or one more; many would overflow a game's queue */
};

/* The D-pad and the triggers' clicks come first. They are sent as axes, not as keys. */
enum {
    DPAD_UP,
    DPAD_DOWN,
    DPAD_LEFT,
    DPAD_RIGHT,
    TRIGGER_CLICKS,
    FIRST_KEY = TRIGGER_CLICKS + 2,
};

static const struct {
    const char *action;
    uint16_t code;
} buttons[BUTTON_COUNT] = {
    [DPAD_UP] = {"dpad/up", 0},
    [DPAD_DOWN] = {"dpad/down", 0},
    [DPAD_LEFT] = {"dpad/left", 0},
    [DPAD_RIGHT] = {"dpad/right", 0},
    [TRIGGER_CLICKS] = {"trigger_left/click", 0},
    {"trigger_right/click", 0},
    [FIRST_KEY] = {"a", BTN_A},
    {"b", BTN_B},
    {"x", BTN_X},
    {"y", BTN_Y},
    {"shoulder_left", BTN_TL},
    {"shoulder_right", BTN_TR},
    {"select", BTN_SELECT},
    {"start", BTN_START},
    {"guide", BTN_MODE},
    {"thumbstick_left/click", BTN_THUMBL},
    {"thumbstick_right/click", BTN_THUMBR},
};

static const char *const sticks[] = {"thumbstick_left", "thumbstick_right"};
static const char *const triggers[] = {"trigger_left", "trigger_right"};

/*
 * For each side, the stick's X and Y and the trigger; then the D-pad. They have no fuzz and no
 * flat, so that the kernel and the game add no second dead zone.
 */
static const struct {
    uint16_t code;
    int lowest, highest;
} axes[AXIS_COUNT] = {
    {ABS_X, INT16_MIN, INT16_MAX},
    {ABS_Y, INT16_MIN, INT16_MAX},
    {ABS_Z, 0, TRIGGER_RANGE},
    {ABS_RX, INT16_MIN, INT16_MAX},
    {ABS_RY, INT16_MIN, INT16_MAX},
    {ABS_RZ, 0, TRIGGER_RANGE},
    {ABS_HAT0X, -1, 1},
    {ABS_HAT0Y, -1, 1},
};

static interact_path find_action(interact_client *client, const char *name)
{
    char *path = format_text("/action/%s", name);
    interact_path found = interact_find(client, path);
    free(path);
    return found;
}

void controls_find(struct controls *controls, interact_client *client)
{
    for (size_t i = 0; i < BUTTON_COUNT; i++)
        controls->buttons[i] = find_action(client, buttons[i].action);
    for (size_t side = 0; side < 2; side++) {
        controls->sticks[side] = find_action(client, sticks[side]);
        controls->triggers[side] = find_action(client, triggers[side]);
    }
}

void controls_enable(struct libevdev *model)
{
    for (size_t i = FIRST_KEY; i < BUTTON_COUNT; i++)
        libevdev_enable_event_code(model, EV_KEY, buttons[i].code, NULL);
    for (size_t i = 0; i < AXIS_COUNT; i++)
        libevdev_enable_event_code(
            model, EV_ABS, axes[i].code,
            &(struct input_absinfo){.minimum = axes[i].lowest, .maximum = axes[i].highest});
}

char *controls_format_unbound_keys(void)
{
    char *text = format_text("[keyboard]\n%s =\n%s =\n", sticks[0], sticks[1]);
    for (size_t i = 0; i < BUTTON_COUNT; i++) {
        char *longer = format_text("%s%s =\n", text, buttons[i].action);
        free(text);
        text = longer;
    }
    return text;
}

static int to_position(size_t axis, float value)
{
    if (value <= -1)
        return axes[axis].lowest;
    if (value < 0)
        return (int)lrintf(-value * (float)axes[axis].lowest);
    if (value < 1)
        return (int)lrintf(value * (float)axes[axis].highest);
    return axes[axis].highest;
}

/* The kernel has down as positive. */
static void read_axes(const struct controls *controls, const interact_client *client, int player,
                      struct control_state *state)
{
    int *axis = state->axes;
    for (size_t side = 0; side < 2; side++) {
        interact_vec2 stick = interact_get_vec2(client, player, controls->sticks[side]);
        float trigger = interact_get_axis(client, player, controls->triggers[side]);
        if (state->buttons[TRIGGER_CLICKS + side])
            trigger = 1;
        *axis++ = to_position(side * 3, stick.x);
        *axis++ = to_position(side * 3 + 1, -stick.y);
        *axis++ = to_position(side * 3 + 2, trigger);
    }
    *axis++ = state->buttons[DPAD_RIGHT] - state->buttons[DPAD_LEFT];
    *axis = state->buttons[DPAD_DOWN] - state->buttons[DPAD_UP];
}

static void write_changes(const struct control_state *old, const struct control_state *new, int fd)
{
    struct input_event events[BUTTON_COUNT + AXIS_COUNT + 1];
    size_t count = 0;
    for (size_t i = FIRST_KEY; i < BUTTON_COUNT; i++) {
        if (new->buttons[i] != old->buttons[i])
            events[count++] = (struct input_event){
                .type = EV_KEY, .code = buttons[i].code, .value = new->buttons[i]};
    }
    for (size_t i = 0; i < AXIS_COUNT; i++) {
        if (new->axes[i] != old->axes[i])
            events[count++] =
                (struct input_event){.type = EV_ABS, .code = axes[i].code, .value = new->axes[i]};
    }
    events[count] = (struct input_event){.type = EV_SYN, .code = SYN_REPORT};
    if (count > 0 && write(fd, events, (count + 1) * sizeof events[0]) < 0)
        complain("a virtual pad refuses its input: %s", strerror(errno));
}

void controls_report(const struct controls *controls, const interact_client *client, int player,
                     struct control_state *state, int fd)
{
    unsigned flips[BUTTON_COUNT];
    unsigned reports = 1;
    for (size_t i = 0; i < BUTTON_COUNT; i++) {
        interact_path button = controls->buttons[i];
        flips[i] =
            interact_pressed(client, player, button) + interact_released(client, player, button);
        if (flips[i] > MAX_FLIPS)
            flips[i] = MAX_FLIPS;
        /* However many were counted, the button must end in the state that it now has. */
        bool must_change = interact_held(client, player, button) != state->buttons[i];
        if (flips[i] % 2 != must_change)
            flips[i]++;
        if (flips[i] > reports)
            reports = flips[i];
    }
    for (unsigned report = 0; report < reports; report++) {
        struct control_state old = *state;
        for (size_t i = 0; i < BUTTON_COUNT; i++) {
            if (report < flips[i])
                state->buttons[i] = !state->buttons[i];
        }
        read_axes(controls, client, player, state);
        write_changes(&old, state, fd);
    }
}

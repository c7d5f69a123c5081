#include "control_numbers.h"

#include <stdbool.h>

static bool has_three_positions(const struct input_absinfo *axis)
{
    return !axis || (axis->minimum == -1 && axis->maximum == 1);
}

static bool is_unfiltered(const struct input_absinfo *axis)
{
    return !axis || (!axis->fuzz && !axis->flat && !axis->resolution);
}

/* Drivers put analogue sticks and triggers on the codes of hats too. */
static bool is_hat(const struct libevdev *evdev, unsigned code_of_x)
{
    const struct input_absinfo *x = libevdev_get_abs_info(evdev, code_of_x);
    const struct input_absinfo *y = libevdev_get_abs_info(evdev, code_of_x + 1);
    if (!x && !y)
        return false;
    return (has_three_positions(x) && has_three_positions(y)) ||
           (is_unfiltered(x) && is_unfiltered(y));
}

static void number_axes_and_hats(struct control_numbers *numbers, const struct libevdev *evdev)
{
    for (uint16_t code = 0; code < ABS_MAX; code++) {
        bool may_start_hat = code >= ABS_HAT0X && code <= ABS_HAT3X && code % 2 == ABS_HAT0X % 2;
        if (may_start_hat && is_hat(evdev, code)) {
            numbers->hats[numbers->hat_count++] = code;
            code++; /* past the hat's y */
        } else if (libevdev_has_event_code(evdev, EV_ABS, code)) {
            numbers->axes[numbers->axis_count++] = code;
        }
    }
}

/* They count from a joystick's first button, and the codes below that come last. */
static void number_buttons(struct control_numbers *numbers, const struct libevdev *evdev)
{
    for (unsigned i = 0; i < KEY_MAX && numbers->button_count < MAX_BUTTONS; i++) {
        uint16_t code = (i + BTN_JOYSTICK) % KEY_MAX;
        if (libevdev_has_event_code(evdev, EV_KEY, code))
            numbers->buttons[numbers->button_count++] = code;
    }
}

/* The first ball is X and Y, even if one of the two is missing. */
static void number_moves(struct control_numbers *numbers, const struct libevdev *evdev)
{
    bool has_ball = libevdev_has_event_code(evdev, EV_REL, REL_X) ||
                    libevdev_has_event_code(evdev, EV_REL, REL_Y);
    for (uint16_t code = REL_X; code <= REL_MISC && numbers->move_count < 2 * MAX_BALLS; code++) {
        bool is_of_first_ball = has_ball && code <= REL_Y;
        if (is_of_first_ball || libevdev_has_event_code(evdev, EV_REL, code))
            numbers->moves[numbers->move_count++] = code;
    }
}

void control_numbers_init(struct control_numbers *numbers, const struct libevdev *evdev)
{
    *numbers = (struct control_numbers){0};
    number_axes_and_hats(numbers, evdev);
    number_buttons(numbers, evdev);
    number_moves(numbers, evdev);
}

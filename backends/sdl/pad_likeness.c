#include "pad_likeness.h"

#include <string.h>

#include "control_numbers.h"

enum {
    LEAST_BUTTONS = 6,
    MOST_BUTTONS = 20,
};

static bool has_any_word(const char *name, const char *const *words)
{
    for (; name && *words; words++) {
        if (strcasestr(name, *words))
            return true;
    }
    return false;
}

static bool has_axis(const struct libevdev *evdev, unsigned code)
{
    return libevdev_has_event_code(evdev, EV_ABS, code);
}

/* Cheap pads call themselves joysticks, so that word says nothing. */
bool looks_like_pad(const struct libevdev *evdev)
{
    static const char *const of_others[] = {"flight", "hotas", "throttle", "yoke",    "rudder",
                                            "pedal",  "wheel", "racing",   "shifter", NULL};
    static const char *const of_pads[] = {"pad", "controller", "arcade", "fight", NULL};
    const char *name = libevdev_get_name(evdev);
    struct control_numbers numbers;
    control_numbers_init(&numbers, evdev);
    bool has_directions =
        numbers.hat_count > 0 || (has_axis(evdev, ABS_X) && has_axis(evdev, ABS_Y));
    if (!has_directions || numbers.button_count < 2 || has_any_word(name, of_others))
        return false;
    if (has_any_word(name, of_pads))
        return true;
    if (has_axis(evdev, ABS_THROTTLE) || has_axis(evdev, ABS_RUDDER) || has_axis(evdev, ABS_WHEEL))
        return false;
    return numbers.hat_count <= 1 && numbers.button_count >= LEAST_BUTTONS &&
           numbers.button_count <= MOST_BUTTONS;
}

/*
 * The inputs of a gamepad or a raw joystick, wherever its controls are read from. A control that no
 * mapping names is an input by its number.
 */
#pragma once

#include "backend.h"
#include "mapping.h"

struct pad;

/* What differs between a pad on an event node and one on hidraw. */
struct pad_driver {
    void (*output)(struct pad *pad, const char *output, const union value *value);
    void (*set_exclusive)(struct pad *pad, bool exclusive);
};

/* Set the members up to the mapping, and leave the rest zero. */
struct pad {
    struct backend_host *host;
    const struct pad_driver *driver;
    bool is_gamepad;
    struct control_numbers numbers; /* a button whose code is NO_CONTROL gets no input */
    size_t first_button; /* on a second node, the numbers go on from those of the main node */
    size_t first_axis;
    size_t first_hat;
    struct mapping mapping;

    struct control_state state;
    struct device *device; /* the caller adds and removes it */
    struct pad_input *inputs;
    size_t input_count;
    const char **names;
};

enum {
    NO_CONTROL = UINT16_MAX
};

/* Gives the info its class, inputs and handle. Returns false without memory. */
bool pad_init(struct pad *pad, struct device_info *info);
void pad_finish(struct pad *pad);

/* Puts the inputs that differ from the last time into the device's report. */
void pad_put_changes(struct pad *pad);

/* Puts the steps of a relative axis, by its code, into the report. */
void pad_put_move(const struct pad *pad, unsigned code, int steps);

/* Reports every input at rest, whatever the state says. The next changes count from there. */
void pad_rest(struct pad *pad);

/* SDL's range has one more step below 0 than above. */
static inline double axis_to_number(int position)
{
    if (position < 0)
        return position / 32768.0;
    return position / 32767.0;
}

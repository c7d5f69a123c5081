/*
 * Which of a device's controls is which part of a gamepad. Controls go by the kernel's codes, and
 * a hat is a pair of axes.
 */
#pragma once

#include <stdbool.h>

#include "control_numbers.h"

/* They are named by the positions on an Xbox pad. */
enum pad_part {
    PAD_A,
    PAD_B,
    PAD_X,
    PAD_Y,
    PAD_START,
    PAD_SHOULDER_LEFT,
    PAD_SHOULDER_RIGHT,
    PAD_CLICK_LEFT,
    PAD_CLICK_RIGHT,
    PAD_UP,
    PAD_DOWN,
    PAD_LEFT,
    PAD_RIGHT,
    /* Pads of one model differ in whether they have these, or have them on another node. */
    PAD_SELECT,
    PAD_GUIDE,
    PAD_MISC,
    PAD_PADDLE_1,
    PAD_PADDLE_2,
    PAD_PADDLE_3,
    PAD_PADDLE_4,
    PAD_TOUCHPAD,
    /* The axes. Down is positive here, as in SDL and the kernel. */
    PAD_LEFT_X,
    PAD_LEFT_Y,
    PAD_RIGHT_X,
    PAD_RIGHT_Y,
    PAD_TRIGGER_LEFT,
    PAD_TRIGGER_RIGHT,
    PAD_PART_COUNT,
};

enum {
    MAX_BINDINGS = 64
};

/* As the control goes from `from` to `to`, the part goes from `low` to `high`. */
struct binding {
    enum pad_part part;
    uint16_t type; /* EV_KEY or EV_ABS */
    uint16_t code;
    double from, to;
    double low, high;
};

struct mapping {
    struct binding bindings[MAX_BINDINGS];
    size_t count;
    uint32_t missing_parts; /* a bit for each whose control the device does not have */
    const char *layout;     /* NULL unless the mapping knows what is printed on the pad */
};

/* What a device's controls read. */
struct control_state {
    bool keys[KEY_CNT];
    double axes[ABS_CNT]; /* from -1 to 1 */
    uint64_t known_axes;  /* a bit for each that the device has reported */
};

static inline bool pad_part_is_axis(enum pad_part part)
{
    return part >= PAD_LEFT_X;
}

/* Returns its name in the class "gamepad". */
const char *pad_part_input(enum pad_part part);

/* Reads a line in the format of SDL's controller database. It skips what it does not understand. */
void mapping_parse(struct mapping *mapping, const char *line,
                   const struct control_numbers *numbers);

/* These two do nothing once the mapping is full. */
void mapping_bind_key(struct mapping *mapping, enum pad_part part, unsigned code);
void mapping_bind_axis(struct mapping *mapping, enum pad_part part, unsigned code, double from,
                       double to);

/* Returns the part's first binding, or NULL. */
const struct binding *mapping_find_part(const struct mapping *mapping, enum pad_part part);

/* Returns the control's first binding, or NULL. */
const struct binding *mapping_find_control(const struct mapping *mapping, unsigned type,
                                           unsigned code);

/* Gives the value of every part's input, in which up is positive. */
void mapping_read(const struct mapping *mapping, const struct control_state *state,
                  double out_values[PAD_PART_COUNT]);

/* What the three ot_controlbone strings say of a control. */
#pragma once

#include <stdint.h>

#include "failure.h"
#include "name_limits.h"
#include "pose.h"

enum {
    MAX_CONTROL_STRING = 4096,
    MAX_HANDLES = 32,
    MAX_STEPS = 1000000,
    MAX_EXTRA_CHANNELS = 255,
};

enum control_type {
    CONTROL_BUTTON,
    CONTROL_SLIDER,
    CONTROL_KNOB,
    CONTROL_LEVER,
    CONTROL_SHAFT,
};

/* Ended by NULL. */
extern const char *const control_type_names[];

/* How a value follows its target. Speeds are in its own units a second. */
struct response {
    double velocity;
    double acceleration;
    double centering; /* 0 if it stays where it is let go */
    double min;
    double max;
    int steps; /* 0 if it is continuous */
    bool is_button;
};

struct animation {
    bool rotates;
    int axis;
    double at_min; /* radians or metres */
    double at_max;
};

struct description {
    enum control_type type;
    char handles[MAX_HANDLES][MAX_NAME + 1];
    size_t handle_count;
    char action[MAX_NAME + 1]; /* empty if the node's name is to serve */
    struct response response;
    int extra_channels;
    struct animation animation;
};

/* Each has MAX_CONTROL_STRING bytes at most, or is NULL. */
struct control_strings {
    const char *type;
    const char *action;
    const char *animation;
};

/* The failure names the string and the field. */
bool description_read(struct control_strings strings, struct description *out_description,
                      struct failure *failure);

/* Whether it can follow "/control/". */
bool control_name_check(const char *name, struct failure *failure);

/* Of a node from its pose, when it has been turned or moved by that much. */
struct pose animation_offset(const struct animation *animation, double amount);

/*
 * The direction in which a growing amount takes a point of the node. Zeros on the axis of a turn.
 */
vec3s animation_way(const struct animation *animation, vec3s point);

/*
 * Parses the three strings with which an artist makes a node of a model into a control:
 * ot_controlbone_type, ot_controlbone_action and ot_controlbone_animation.
 */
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
    CONTROL_PEDAL,
};

/* Ended by NULL. */
extern const char *const control_type_names[];

/* How a value follows its target. Speeds are in its own units a second. */
struct response {
    double velocity;
    double acceleration;
    double centering; /* the speed at which a spring returns it; 0 if it has no spring */
    double friction;  /* how fast it slows once a hand has let go; 0 if it stops there */
    double min;
    double max;
    int steps; /* 0 if it is continuous */
    bool is_button;
};

/* How the control's node turns about one of its axes, or slides along it. */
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

/* Fails unless the name can follow "/control/" in a path. */
bool control_name_check(const char *name, struct failure *failure);

/* Returns a node's offset from its own pose, when it has been turned or moved by this amount. */
struct pose animation_offset(const struct animation *animation, double amount);

/* Returns the direction in which a growing amount moves a point. It is zero on a turn's axis. */
vec3s animation_way(const struct animation *animation, vec3s point);

/*
 * Follows the buttons, hats and axes of a raw joystick, and tells which of them its user is pushing
 * on purpose. An axis may rest at either end or near the middle, and may drift.
 */
#pragma once

#include <jansson.h>
#include <stdbool.h>

enum {
    RAW_BUTTONS = 256,
    RAW_HATS = 4,
    RAW_AXES = 64,
    RAW_CONTROLS = RAW_BUTTONS + RAW_HATS + RAW_AXES,
};

enum raw_kind {
    RAW_NONE,
    RAW_BUTTON,
    RAW_HAT,
    RAW_AXIS,
};

/* A control, and the way in which it was pushed. All zeros is none. */
struct raw_push {
    enum raw_kind kind;
    int number;
    int way;  /* an axis's -1 or 1; a hat's 1, 2, 4 or 8 for up, right, down or left */
    int rest; /* an axis's -1, 0 or 1 */
};

/* Where an axis that has never reported is likely to have come from. */
enum raw_guess {
    GUESS_RESTING, /* nowhere: every axis is at rest, wherever it is */
    GUESS_LOW_END_IS_REST,
    GUESS_LOW_END_IS_PUSH,
    GUESS_TRIGGER,
};

struct raw_control {
    struct raw_push push; /* none until it is pushed, and again once that has been used */
    bool is_away;         /* from its rest */
    bool is_known;
    bool is_guessed; /* its rest is, since it first reported while it was moving */
    double position; /* a hat's is a bit for each of its eight directions */
    double rest;
    double travel; /* the furthest of this push, where 1 is all the way */
    double since;  /* when it left its rest */
};

/* All zeros to start with. */
struct raw_controls {
    struct raw_control all[RAW_CONTROLS];
};

/* Takes the values of a report. */
void raw_controls_hear(struct raw_controls *controls, const json_t *values, enum raw_guess guess,
                       double now);

/* Returns the control that is most likely meant, of those that have been pushed; or NULL. */
const struct raw_control *raw_controls_choose(const struct raw_controls *controls,
                                              bool prefers_axis);

/* Forgets every push. A control that is still held counts again only after it has been let go. */
void raw_controls_use_up(struct raw_controls *controls);

/* Puts every control at rest, for a device that has left. */
void raw_controls_release(struct raw_controls *controls);

/* An axis that stays away for long from the rest that was guessed is taken to rest there. */
void raw_controls_settle(struct raw_controls *controls, double now);

/* Returns when that is next due, or INFINITY. */
double raw_controls_deadline(const struct raw_controls *controls);

#include "raw_controls.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "text.h"

enum {
    FIRST_HAT = RAW_BUTTONS,
    FIRST_AXIS = FIRST_HAT + RAW_HATS,
    HAT_DIRECTIONS = 8,
};

static const double PUSH = 0.55;   /* of the travel; a worn stick reaches about 0.7 */
static const double RELEASE = 0.3; /* of the travel; a worn stick drifts to about 0.2 */
static const double END = 0.6;     /* an axis that rests beyond this rests at its end */
static const double STUCK_SECONDS = 5;

static const char *const directions[HAT_DIRECTIONS] = {"north", "northeast", "east", "southeast",
                                                       "south", "southwest", "west", "northwest"};

static void leave_rest(struct raw_control *control, struct raw_push push, double now)
{
    control->push = push;
    control->is_away = true;
    control->travel = 1;
    control->since = now;
}

static void hear_button(struct raw_control *control, int number, bool is_down, double now)
{
    if (is_down && !control->is_away)
        leave_rest(control, (struct raw_push){.kind = RAW_BUTTON, .number = number}, now);
    control->is_away = is_down;
}

static void hear_direction(struct raw_control *hat, const char *name, bool is_on)
{
    for (unsigned i = 0; i < HAT_DIRECTIONS; i++) {
        if (strcmp(name, directions[i]) != 0)
            continue;
        unsigned others = (unsigned)hat->position & ~(1U << i);
        hat->position = others | (unsigned)is_on << i;
    }
}

/* A thumb rolls over the diagonals, so the first straight direction counts until the hat rests. */
static void follow_hat(struct raw_control *hat, int number, double now)
{
    if (hat->position == 0)
        hat->is_away = false;
    for (int i = 0; i < HAT_DIRECTIONS && !hat->is_away; i += 2) {
        if (hat->position == 1 << i)
            leave_rest(hat, (struct raw_push){RAW_HAT, number, .way = 1 << i / 2}, now);
    }
}

static int nearest_rest(double position)
{
    if (fabs(position) < END)
        return 0;
    return position > 0 ? 1 : -1;
}

/* The kernel has 0 for an axis that has not moved, which is its middle or else its low end. */
static double guess_rest(double first, enum raw_guess guess)
{
    if (guess == GUESS_TRIGGER && first >= END)
        return -1;
    if (guess != GUESS_LOW_END_IS_PUSH && first <= -END)
        return -1;
    return 0;
}

/* Counts from where the axis really rests, so that drift neither pushes nor holds it. */
static double travel_of(const struct raw_control *axis)
{
    int rest = nearest_rest(axis->rest);
    if (rest != 0)
        return fmax((axis->rest - axis->position) * rest, 0) / 2;
    return fmin(fabs(axis->position - axis->rest), fabs(axis->position));
}

static void hear_axis(struct raw_control *axis, int number, double position, enum raw_guess guess,
                      double now)
{
    if (guess == GUESS_RESTING) {
        *axis = (struct raw_control){.is_known = true, .position = position, .rest = position};
        return;
    }
    if (!axis->is_known) {
        axis->rest = guess_rest(position, guess);
        axis->is_guessed = true;
    }
    axis->is_known = true;
    axis->position = position;
    double travel = travel_of(axis);
    if (travel >= PUSH && !axis->is_away) {
        int way = position > axis->rest ? 1 : -1;
        leave_rest(axis, (struct raw_push){RAW_AXIS, number, way, nearest_rest(axis->rest)}, now);
        axis->travel = 0;
    }
    axis->travel = fmax(axis->travel, travel);
    if (travel < RELEASE)
        axis->is_away = false;
}

/* Reads the number in a name such as "hat/2/north". Returns -1 for another name. */
static int number_after(const char *input, const char *start, int count)
{
    if (!starts_with(input, start))
        return -1;
    long number = strtol(input + strlen(start), NULL, 10);
    if (number < 0 || number >= count)
        return -1;
    return (int)number;
}

void raw_controls_hear(struct raw_controls *controls, const json_t *values, enum raw_guess guess,
                       double now)
{
    json_t *object = (json_t *)values;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *input = json_object_iter_key(at);
        const json_t *value = json_object_iter_value(at);
        int button = number_after(input, "button/", RAW_BUTTONS);
        int hat = number_after(input, "hat/", RAW_HATS);
        int axis = number_after(input, "axis/", RAW_AXES);
        if (button >= 0)
            hear_button(&controls->all[button], button, json_is_true(value), now);
        if (hat >= 0)
            hear_direction(&controls->all[FIRST_HAT + hat], strrchr(input, '/') + 1,
                           json_is_true(value));
        if (axis >= 0)
            hear_axis(&controls->all[FIRST_AXIS + axis], axis, json_number_value(value), guess,
                      now);
    }
    for (int hat = 0; hat < RAW_HATS; hat++)
        follow_hat(&controls->all[FIRST_HAT + hat], hat, now);
}

/* Of two buttons, the earlier one may be stuck. Of two axes, the lesser one was only brushed. */
static bool is_likelier(const struct raw_control *a, const struct raw_control *b, bool prefers_axis)
{
    bool is_axis = a->push.kind == RAW_AXIS;
    if (is_axis != (b->push.kind == RAW_AXIS))
        return is_axis == prefers_axis;
    if (is_axis)
        return a->travel > b->travel;
    return a->since > b->since;
}

const struct raw_control *raw_controls_choose(const struct raw_controls *controls,
                                              bool prefers_axis)
{
    const struct raw_control *best = NULL;
    for (size_t i = 0; i < RAW_CONTROLS; i++) {
        const struct raw_control *control = &controls->all[i];
        if (control->push.kind != RAW_NONE && (!best || is_likelier(control, best, prefers_axis)))
            best = control;
    }
    return best;
}

void raw_controls_use_up(struct raw_controls *controls)
{
    for (size_t i = 0; i < RAW_CONTROLS; i++)
        controls->all[i].push = (struct raw_push){0};
}

void raw_controls_release(struct raw_controls *controls)
{
    raw_controls_use_up(controls);
    for (size_t i = 0; i < RAW_CONTROLS; i++) {
        controls->all[i].is_away = false;
        controls->all[i].position = controls->all[i].rest;
    }
}

void raw_controls_settle(struct raw_controls *controls, double now)
{
    for (size_t i = FIRST_AXIS; i < RAW_CONTROLS; i++) {
        struct raw_control *axis = &controls->all[i];
        if (axis->is_away && axis->is_guessed && now >= axis->since + STUCK_SECONDS)
            *axis = (struct raw_control){
                .is_known = true, .position = axis->position, .rest = axis->position};
    }
}

double raw_controls_deadline(const struct raw_controls *controls)
{
    double deadline = INFINITY;
    for (size_t i = FIRST_AXIS; i < RAW_CONTROLS; i++) {
        if (controls->all[i].is_away && controls->all[i].is_guessed)
            deadline = fmin(deadline, controls->all[i].since + STUCK_SECONDS);
    }
    return deadline;
}

/*
 * Asks for each control of a pad, and works out its mapping. It prints nothing, calls nothing and
 * reads no clock, so interactctl and the settings app go through the same steps:
 *
 * 1. On a connection of its own, open a session with manual assignment, and call mapping.begin.
 * 2. Create the wizard with that result, and only then call device.record.
 * 3. Give it each event, and call pad_wizard_tick() at its deadline. After either, show its view.
 * 4. At PAD_WIZARD_ACCEPTED, call mapping.save. To cancel, just close the connection.
 *
 *     ASKING --the last step--> REVIEW --accept--> ACCEPTED
 *        ^-------------back--------'
 *
 * The pad alone can do it all. Holding the bottom face button skips a step, and so does waiting.
 * Holding the right face button goes back. In the review, a press of the bottom one accepts.
 * Times are seconds on any steady clock.
 */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#define PAD_WIZARD_HOLD_SECONDS 1.0
#define PAD_WIZARD_WAIT_SECONDS 10.0

struct pad_wizard;

enum pad_wizard_state {
    PAD_WIZARD_ASKING,
    PAD_WIZARD_REVIEW,
    PAD_WIZARD_ACCEPTED,
    PAD_WIZARD_UNPLUGGED, /* it goes on where it was once a pad of the model is plugged in */
};

/* Its texts last until the wizard is next changed. */
struct pad_wizard_view {
    enum pad_wizard_state state;
    int step; /* from 0; in the review it is `step_count`. Steps that are needless are left out. */
    int step_count;
    const char *request;   /* a whole sentence, in every state */
    const char *input;     /* the gamepad's input that is asked for, for a picture; else "" */
    const char *remark;    /* a sentence on what has just happened; else "" */
    unsigned remark_count; /* goes up with each remark, even one that repeats the last */
    bool is_held;          /* an answer is being given, and counts once it is let go */
    double skip_time;      /* when the step will be skipped; INFINITY if it waits for ever */
};

/* Takes the result of mapping.begin. */
struct pad_wizard *pad_wizard_create(const json_t *begun);
void pad_wizard_destroy(struct pad_wizard *wizard);

/* Takes any event, and ignores all but the "record" events of its pad. */
void pad_wizard_hear(struct pad_wizard *wizard, const json_t *event, double now);

/* Returns when the next tick is due, or INFINITY. A tick at any other time does no harm. */
double pad_wizard_deadline(const struct pad_wizard *wizard);
void pad_wizard_tick(struct pad_wizard *wizard, double now);

/* Skipping the first step of a stick, the D-pad or the paddles skips the rest of those too. */
void pad_wizard_skip(struct pad_wizard *wizard, double now);

/* Asks again for the last step that was answered or skipped. */
void pad_wizard_back(struct pad_wizard *wizard, double now);

/* Skips all that is left; or in the review, accepts it, unless every step was skipped. */
void pad_wizard_finish(struct pad_wizard *wizard, double now);

struct pad_wizard_view pad_wizard_view(const struct pad_wizard *wizard);

/* Returns a new list of the steps so far, each with `input`, `label`, and `control` or "". */
json_t *pad_wizard_answers(const struct pad_wizard *wizard);

/* Returns new parameters for mapping.save. */
json_t *pad_wizard_mapping(const struct pad_wizard *wizard);

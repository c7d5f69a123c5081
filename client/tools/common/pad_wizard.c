#include "pad_wizard.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "checked.h"
#include "json.h"
#include "pad_steps.h"
#include "raw_controls.h"
#include "text.h"

struct answer {
    bool was_asked;
    struct raw_push push;      /* none if the step was skipped */
    struct raw_push companion; /* the button that a trigger's axis presses too */
};

struct pad_wizard {
    json_t *begun;
    char *device;      /* its id; NULL while it is unplugged */
    double added_time; /* by the session's clock */
    struct raw_controls controls;
    struct answer answers[PAD_STEP_COUNT];
    int step;
    bool is_accepted;
    double skip_time;
    char remark[160];
    unsigned remark_count;
};

struct pad_wizard *pad_wizard_create(const json_t *begun)
{
    struct pad_wizard *wizard = checked(calloc(1, sizeof *wizard));
    wizard->begun = checked(json_deep_copy(begun));
    wizard->device = checked(strdup(member_text(begun, "device")));
    wizard->added_time = NAN;
    wizard->skip_time = INFINITY;
    return wizard;
}

void pad_wizard_destroy(struct pad_wizard *wizard)
{
    if (!wizard)
        return;
    json_decref(wizard->begun);
    free(wizard->device);
    free(wizard);
}

static enum pad_wizard_state state_of(const struct pad_wizard *wizard)
{
    if (wizard->is_accepted)
        return PAD_WIZARD_ACCEPTED;
    if (wizard->step == PAD_STEP_COUNT)
        return PAD_WIZARD_REVIEW;
    if (!wizard->device)
        return PAD_WIZARD_UNPLUGGED;
    return PAD_WIZARD_ASKING;
}

static void remark(struct pad_wizard *wizard, const char *before, const char *middle,
                   const char *after)
{
    snprintf(wizard->remark, sizeof wizard->remark, "%s%s%s", before, middle, after);
    wizard->remark[0] = (char)toupper((unsigned char)wizard->remark[0]);
    wizard->remark_count++;
}

/* Answers. */

static bool is_whole_axis(int step, struct raw_push push)
{
    if (push.kind != RAW_AXIS)
        return false;
    return push.rest != 0 || pad_steps[step].kind == STEP_STICK;
}

/* A stick made of buttons, of a hat or of two triggers needs an answer for each direction. */
static bool is_whole_stick_axis(int step, struct raw_push push)
{
    return pad_steps[step].kind == STEP_STICK && push.kind == RAW_AXIS && push.rest == 0;
}

static bool is_same_control(struct raw_push a, struct raw_push b)
{
    return a.kind != RAW_NONE && a.kind == b.kind && a.number == b.number;
}

/* Returns the earlier step that has the control, or -1. Two steps can share an axis by halves. */
static int find_owner(const struct pad_wizard *wizard, struct raw_push push)
{
    bool wants_whole = wizard->step < PAD_STEP_COUNT && is_whole_axis(wizard->step, push);
    for (int step = 0; step < wizard->step; step++) {
        const struct answer *answer = &wizard->answers[step];
        if (is_same_control(answer->companion, push))
            return step;
        if (!is_same_control(answer->push, push))
            continue;
        if (answer->push.way == push.way || wants_whole || is_whole_axis(step, answer->push))
            return step;
    }
    return -1;
}

static bool has_any_answer(const struct pad_wizard *wizard)
{
    for (int step = 0; step < wizard->step; step++) {
        if (wizard->answers[step].push.kind != RAW_NONE)
            return true;
    }
    return false;
}

/* Returns SDL's word for the answer, such as "b3", "h0.4", "+a2" or "a2~"; or "". */
static json_t *name_control(int step, struct raw_push push)
{
    if (push.kind == RAW_NONE)
        return json_string("");
    if (push.kind == RAW_BUTTON)
        return json_sprintf("b%d", push.number);
    if (push.kind == RAW_HAT)
        return json_sprintf("h%d.%d", push.number, push.way);
    if (is_whole_axis(step, push))
        return json_sprintf("a%d%s", push.number, push.way < 0 ? "~" : "");
    return json_sprintf("%ca%d", push.way < 0 ? '-' : '+', push.number);
}

static const char *sign_of_part(int step, struct raw_push push)
{
    if (pad_steps[step].kind == STEP_STICK_OPPOSITE)
        return "-";
    if (pad_steps[step].kind == STEP_STICK && !is_whole_stick_axis(step, push))
        return "+";
    return "";
}

json_t *pad_wizard_mapping(const struct pad_wizard *wizard)
{
    json_t *controls = json_object();
    for (int step = 0; step < wizard->step; step++) {
        struct raw_push push = wizard->answers[step].push;
        if (push.kind == RAW_NONE)
            continue;
        char *part = format_text("%s%s", sign_of_part(step, push), pad_steps[step].part);
        json_object_set_new(controls, part, name_control(step, push));
        free(part);
    }
    return checked(json_pack("{ssssso}", "guid", member_text(wizard->begun, "guid"), "name",
                             member_text(wizard->begun, "name"), "controls", controls));
}

json_t *pad_wizard_answers(const struct pad_wizard *wizard)
{
    json_t *answers = checked(json_array());
    for (int step = 0; step < wizard->step; step++) {
        if (!wizard->answers[step].was_asked)
            continue;
        json_array_append_new(answers, json_pack("{ssssso}", "input", pad_steps[step].input,
                                                 "label", pad_steps[step].label, "control",
                                                 name_control(step, wizard->answers[step].push)));
    }
    return answers;
}

/* Moving between steps. */

/* Nothing is skipped before the first answer, since the user may still be reading. */
static void wait_afresh(struct pad_wizard *wizard, double now)
{
    wizard->skip_time = INFINITY;
    if (state_of(wizard) == PAD_WIZARD_ASKING && has_any_answer(wizard))
        wizard->skip_time = now + PAD_WIZARD_WAIT_SECONDS;
}

static void go_to(struct pad_wizard *wizard, int step, double now)
{
    wizard->step = step;
    for (; step < PAD_STEP_COUNT; step++)
        wizard->answers[step] = (struct answer){0};
    raw_controls_use_up(&wizard->controls);
    wait_afresh(wizard, now);
}

void pad_wizard_skip(struct pad_wizard *wizard, double now)
{
    if (state_of(wizard) != PAD_WIZARD_ASKING)
        return;
    const struct pad_step *step = &pad_steps[wizard->step];
    wizard->answers[wizard->step].was_asked = true;
    remark(wizard, "skipped ", step->label, step->dependants ? ", and what goes with it." : ".");
    go_to(wizard, wizard->step + 1 + step->dependants, now);
}

void pad_wizard_back(struct pad_wizard *wizard, double now)
{
    int step = wizard->step - 1;
    while (step >= 0 && !wizard->answers[step].was_asked)
        step--;
    wizard->is_accepted = false;
    if (step < 0)
        return;
    remark(wizard, "back to ", pad_steps[step].label, ".");
    go_to(wizard, step, now);
}

void pad_wizard_finish(struct pad_wizard *wizard, double now)
{
    if (wizard->step < PAD_STEP_COUNT) {
        wizard->answers[wizard->step].was_asked = true;
        remark(wizard, "skipped the rest.", "", "");
        go_to(wizard, PAD_STEP_COUNT, now);
    } else if (has_any_answer(wizard)) {
        wizard->is_accepted = true;
    } else {
        remark(wizard, "every step was skipped, so there is nothing to save.", "", "");
    }
}

/* What the pad does. */

static const struct raw_control *choose(const struct pad_wizard *wizard)
{
    bool prefers_axis =
        wizard->step < PAD_STEP_COUNT && pad_steps[wizard->step].kind != STEP_BUTTON;
    return raw_controls_choose(&wizard->controls, prefers_axis);
}

static void take_answer(struct pad_wizard *wizard, struct raw_push push, double now)
{
    int step = wizard->step;
    struct answer *answer = &wizard->answers[step];
    *answer = (struct answer){.was_asked = true, .push = push};
    const struct raw_control *button = raw_controls_choose(&wizard->controls, false);
    if (pad_steps[step].kind == STEP_TRIGGER && button->push.kind == RAW_BUTTON)
        answer->companion = button->push;
    json_t *control = name_control(step, push);
    remark(wizard, pad_steps[step].label, ": ", json_string_value(control));
    json_decref(control);
    go_to(wizard, step + 1 + is_whole_stick_axis(step, push), now);
}

/* A push counts when it ends, since only then is it known how far it went and what went with it. */
static void take_release(struct pad_wizard *wizard, struct raw_push push, double now)
{
    int owner = find_owner(wizard, push);
    if (state_of(wizard) == PAD_WIZARD_REVIEW) {
        if (owner == PAD_STEP_SOUTH)
            pad_wizard_finish(wizard, now);
    } else if (owner >= 0) {
        remark(wizard, "that is ", pad_steps[owner].label, " already.");
    } else {
        take_answer(wizard, push, now);
    }
    raw_controls_use_up(&wizard->controls);
    wait_afresh(wizard, now);
}

/* The first two answers are always buttons, so the axes meanwhile show where they rest. */
static enum raw_guess guess_for(const struct pad_wizard *wizard)
{
    if (wizard->step <= PAD_STEP_EAST || wizard->step == PAD_STEP_COUNT)
        return GUESS_RESTING;
    if (pad_steps[wizard->step].kind == STEP_TRIGGER)
        return GUESS_TRIGGER;
    if (pad_steps[wizard->step].is_negative)
        return GUESS_LOW_END_IS_PUSH;
    return GUESS_LOW_END_IS_REST;
}

static void hear_report(struct pad_wizard *wizard, const json_t *event, double now)
{
    raw_controls_hear(&wizard->controls, json_object_get(event, "values"), guess_for(wizard), now);
    /* What comes together with the device is its state, and no press. */
    if (number_at(event, "t") == wizard->added_time)
        raw_controls_use_up(&wizard->controls);
    const struct raw_control *chosen = choose(wizard);
    if (!chosen || chosen->is_away)
        return;
    take_release(wizard, chosen->push, now);
}

static bool is_of_same_model(const struct pad_wizard *wizard, const json_t *added)
{
    return text_is(added, "class", "sdl-joystick") && !json_object_get(added, "part_of") &&
           text_is(added, "guid", member_text(wizard->begun, "guid"));
}

void pad_wizard_hear(struct pad_wizard *wizard, const json_t *event, double now)
{
    if (!text_is(event, "event", "record") || wizard->is_accepted)
        return;
    bool is_added = text_is(event, "call", "device.add");
    if (is_added && !wizard->device && is_of_same_model(wizard, event))
        wizard->device = checked(strdup(member_text(event, "device")));
    if (!text_is(event, "device", wizard->device))
        return;
    if (text_is(event, "call", "device.set")) {
        hear_report(wizard, event, now);
        return;
    }
    raw_controls_release(&wizard->controls);
    wizard->added_time = number_at(event, "t");
    if (!is_added) {
        free(wizard->device);
        wizard->device = NULL;
    }
    wait_afresh(wizard, now);
}

/* Time. */

/* Returns the step whose button is being held as a command, or -1. */
static int find_command(const struct pad_wizard *wizard, const struct raw_control *held)
{
    int owner = find_owner(wizard, held->push);
    if (owner == PAD_STEP_EAST || (owner == PAD_STEP_SOUTH && wizard->step < PAD_STEP_COUNT))
        return owner;
    return -1;
}

/* Returns when the wait ends, or the hold of a command does. */
static double time_of_next_move(const struct pad_wizard *wizard)
{
    const struct raw_control *held = choose(wizard);
    if (!held)
        return wizard->skip_time;
    if (find_command(wizard, held) >= 0)
        return held->since + PAD_WIZARD_HOLD_SECONDS;
    return fmax(wizard->skip_time, held->since + PAD_WIZARD_WAIT_SECONDS);
}

double pad_wizard_deadline(const struct pad_wizard *wizard)
{
    if (wizard->is_accepted)
        return INFINITY;
    return fmin(time_of_next_move(wizard), raw_controls_deadline(&wizard->controls));
}

void pad_wizard_tick(struct pad_wizard *wizard, double now)
{
    if (now < pad_wizard_deadline(wizard))
        return;
    if (now >= raw_controls_deadline(&wizard->controls)) {
        raw_controls_settle(&wizard->controls, now);
        wait_afresh(wizard, now);
        return;
    }
    const struct raw_control *held = choose(wizard);
    if (held && find_command(wizard, held) == PAD_STEP_EAST)
        pad_wizard_back(wizard, now);
    else
        pad_wizard_skip(wizard, now);
}

struct pad_wizard_view pad_wizard_view(const struct pad_wizard *wizard)
{
    static const char *const requests[] = {
        [PAD_WIZARD_REVIEW] = "That is all. Press the bottom face button to save.",
        [PAD_WIZARD_ACCEPTED] = "The mapping is complete.",
        [PAD_WIZARD_UNPLUGGED] = "The pad has gone. Plug it in again to go on.",
    };
    const struct raw_control *held = choose(wizard);
    struct pad_wizard_view view = {
        .state = state_of(wizard),
        .step = wizard->step,
        .step_count = PAD_STEP_COUNT,
        .request = requests[state_of(wizard)],
        .input = "",
        .remark = wizard->remark,
        .remark_count = wizard->remark_count,
        .is_held = held && find_owner(wizard, held->push) < 0,
        .skip_time = wizard->skip_time,
    };
    if (view.state == PAD_WIZARD_ASKING) {
        view.request = pad_steps[wizard->step].request;
        view.input = pad_steps[wizard->step].input;
    }
    return view;
}

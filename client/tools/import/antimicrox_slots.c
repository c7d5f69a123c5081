#include "antimicrox_slots.h"

#include <math.h>

#include "alloc.h"
#include "antimicrox_sequences.h"
#include "ascii.h"
#include "switches.h"
#include "text.h"

static const char POINTER[] = "mouse/relative_move";

static const double POINTER_SPEED_UNIT = 20.0 / 1000; /* of a full push, for each step of speed */
static const double FULL_WHEEL_SPEED = 10;            /* notches a second */
static const double QUICK_RELEASE = 0.1;              /* seconds that any press lasts */

/* The slots between two marks. */
struct run {
    const struct button *button;
    struct node *first;
    struct node *end;
    enum press_kind kind;
    double seconds;
    double distance; /* from the dead zone, up to 1 */
};

static bool is_mark(const struct node *slot)
{
    return slot_is(slot, "hold") || slot_is(slot, "release") || slot_is(slot, "distance") ||
           slot_is(slot, "cycle");
}

static struct press press_of(const struct run *run, size_t index)
{
    const struct button *button = run->button;
    struct press press = button->presses[index];
    press.kind = run->kind;
    press.seconds = run->seconds;
    press.toggles = node_take_if(button->node, "toggle", "true");
    double travel = button->outer_zone - button->dead_zone;
    if (run->distance > 0)
        press.threshold =
            fmin(fmax(button->dead_zone + run->distance * travel, press.threshold), 0.95);
    return press;
}

static void settle(const struct button *button, struct node *slot, bool is_bound)
{
    if (is_bound)
        slot_carry(button->profile->notes, slot);
    else
        layout_refuse(button->profile->layout, slot);
}

static const char *label_of(const struct run *run)
{
    return node_peek(run->button->node, "actionname");
}

static bool bind_action(const struct run *run, const char *action)
{
    bool is_bound = true;
    for (size_t i = 0; i < run->button->press_count; i++) {
        struct press press = press_of(run, i);
        is_bound &= layout_bind(run->button->profile->layout, &press, action, label_of(run));
    }
    return is_bound;
}

static bool bind_turbo(const struct run *run, const char *action, double rate)
{
    struct chord_of_keys keys = {0};
    chord_of_keys_add(&keys, action);
    bool is_bound = true;
    for (size_t i = 0; i < run->button->press_count; i++) {
        struct press press = press_of(run, i);
        is_bound &=
            layout_bind_turbo(run->button->profile->layout, &press, &keys, rate, label_of(run));
    }
    return is_bound;
}

static double read_curve(struct node *button)
{
    static const struct {
        const char *name;
        double exponent;
    } curves[] = {
        {"linear", 1},
        {"quadratic", 2},
        {"cubic", 3},
        {"quadratic-extreme", 2},
    };
    double power = node_take_number(button, "mousesensitivity", 0.1, 10, 1);
    if (node_take_if(button, "mouseacceleration", "power"))
        return 1 / power;
    const char *name = node_take(button, "mouseacceleration");
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        if (ascii_case_equal(curves[i].name, name))
            return curves[i].exponent;
    }
    return 2; /* the nearest to the default, "precision", and to those that ease */
}

static void set_travel(const struct button *button, const char *action)
{
    struct layout *layout = button->profile->layout;
    int mode = button->presses[0].mode;
    layout_option(layout, mode, action, "dead_zone", fmin(button->dead_zone, 0.98));
    layout_option(layout, mode, action, "outer_zone", fmax(button->outer_zone, 0.02));
}

static bool is_vertical(const char *action)
{
    return ends_with(action, ".up") || ends_with(action, ".down");
}

static void translate_movement(const struct run *run, struct node *slot, const char *action)
{
    const struct button *button = run->button;
    struct layout *layout = button->profile->layout;
    if (ascii_case_equal(node_peek(button->node, "mousemode"), "spring")) {
        notes_add(layout->notes, IMPORT_LEFT_OUT, slot,
                  "Holding the pointer at a distance from the screen's centre (spring mode).");
        return;
    }
    const char *key = is_vertical(action) ? "mousespeedy" : "mousespeedx";
    double speed = node_take_number(button->node, key, 1, 1000, 50) * POINTER_SPEED_UNIT;
    if (ascii_case_equal(node_peek(button->node, "mouseacceleration"), "quadratic-extreme"))
        speed *= 1.5;
    int mode = button->presses[0].mode;
    layout_option(layout, mode, POINTER, "sensitivity", speed);
    if (input_is_analog(button->presses[0].input)) {
        set_travel(button, POINTER);
        layout_option(layout, mode, POINTER, "curve", read_curve(button->node));
    }
    settle(button, slot, bind_action(run, action));
}

static void translate_wheel(const struct run *run, struct node *slot, const char *action)
{
    const struct button *button = run->button;
    const char *key = is_vertical(action) ? "wheelspeedy" : "wheelspeedx";
    double speed = node_take_number(button->node, key, 1, 1000, 20);
    if (!input_is_analog(button->presses[0].input)) {
        settle(button, slot, bind_turbo(run, action, speed));
        return;
    }
    layout_option(button->profile->layout, button->presses[0].mode, "mouse/scroll", "sensitivity",
                  speed / FULL_WHEEL_SPEED);
    set_travel(button, "mouse/scroll");
    settle(button, slot, bind_action(run, action));
}

static bool add_switch(const struct run *run, enum switch_kind kind, int target)
{
    bool is_added = target != NO_MODE;
    for (size_t i = 0; is_added && i < run->button->press_count; i++) {
        struct press press = press_of(run, i);
        is_added = layout_switch(run->button->profile->layout, &press, kind, target);
    }
    return is_added;
}

static bool switch_set(const struct run *run, enum switch_kind kind, int set)
{
    struct profile *profile = run->button->profile;
    if (set == run->button->set)
        return true;
    if (profile->modes[set] == NO_MODE) {
        char title[WORD_SIZE];
        snprintf(title, sizeof title, "set %d", set + 1);
        const char *name = nonempty_or(node_peek(profile->sets[set], "name"), title);
        profile->modes[set] = layout_add_mode(profile->layout, name, NO_MODE);
        profile->entered_from[set] = run->button->set;
    }
    return add_switch(run, kind, profile->modes[set]);
}

static bool slow_pointer(const struct run *run, double percent)
{
    struct layout *layout = run->button->profile->layout;
    int mode = layout_add_mode(layout, "pointer speed", run->button->presses[0].mode);
    if (mode != NO_MODE)
        layout->modes[mode].mouse_factor = fmin(fmax(percent, 1), 1000) / 100;
    return add_switch(run, SWITCH_HOLD, mode);
}

/* Returns the presses a second, or 0. */
static double read_turbo(struct node *button)
{
    double interval = node_take_number(button, "turbointerval", 0, 20000, 0);
    if (!node_take_if(button, "useturbo", "true"))
        return 0;
    return 1000 / (interval < 10 ? 100 : interval);
}

static void translate_slot(const struct run *run, struct node *slot)
{
    const struct button *button = run->button;
    char action[WORD_SIZE];
    double turbo = read_turbo(button->node);
    if (turbo > 0 && slot_is(slot, "mousemovement"))
        notes_add(button->profile->notes, IMPORT_CHANGED, NULL,
                  "It moves the pointer steadily, without its turbo.");
    if (slot_is(slot, "mix")) {
        for (struct node *part = slot_first(slot); part; part = slot_next(part))
            translate_slot(run, part);
        slot_carry(button->profile->notes, slot);
    } else if (slot_is(slot, "setchange") && slot_code(slot) < SET_COUNT) {
        settle(button, slot, switch_set(run, SWITCH_CHANGE, (int)slot_code(slot)));
    } else if (slot_is(slot, "mousespeedmod")) {
        settle(button, slot, slow_pointer(run, (double)slot_code(slot)));
    } else if (!slot_action(button->profile, slot, action)) {
        slot_leave_out(button->profile->notes, slot);
    } else if (starts_with(action, POINTER)) {
        translate_movement(run, slot, action);
    } else if (starts_with(action, "mouse/scroll")) {
        translate_wheel(run, slot, action);
    } else if (turbo > 0) {
        settle(button, slot, bind_turbo(run, action, turbo));
    } else {
        settle(button, slot, bind_action(run, action));
    }
}

static void translate_sequence(const struct run *run)
{
    struct profile *profile = run->button->profile;
    char *steps = sequence_write(profile, run->first, run->end);
    bool is_bound = steps != NULL;
    double turbo = fmin(read_turbo(run->button->node), 50);
    for (size_t i = 0; steps && *steps && i < run->button->press_count; i++) {
        struct press press = press_of(run, i);
        is_bound &= layout_bind_macro(profile->layout, &press, steps, turbo, label_of(run));
    }
    free(steps);
    for (struct node *slot = run->first; slot != run->end; slot = slot_next(slot)) {
        if (slot->is_read)
            continue;
        if (!is_bound)
            notes_add(
                profile->notes, IMPORT_LEFT_OUT, slot,
                "A sequence past the limits of macros, or with a letter that a US keyboard lacks.");
        else if (slot_is_step(profile, slot))
            slot_carry(profile->notes, slot);
        else
            translate_slot(run, slot);
    }
}

static struct node *find_mark(struct node *slot)
{
    while (slot && !is_mark(slot))
        slot = slot_next(slot);
    return slot;
}

static bool run_has(const struct node *slot, struct node *first)
{
    for (struct node *other = first; other && !is_mark(other); other = slot_next(other)) {
        if (slot_is(other, node_peek(slot, "mode")) && slot_code(other) == slot_code(slot))
            return true;
    }
    return false;
}

/*
 * AntiMicroX lets go of a run's keys when the next hold or distance is reached, and we cannot. A
 * key whose whole point is to go off there, such as the one for walking, would do harm.
 */
static bool must_go_off(const struct run *run, const struct node *slot)
{
    if (!run->end || run_has(slot, slot_next(run->end)))
        return false;
    bool is_further = slot_is(run->end, "distance");
    if (!is_further && !(slot_is(run->end, "hold") && run->kind == PRESS_HOLD))
        return false;
    bool has_new_key = false;
    for (struct node *far = slot_next(run->end); far && !is_mark(far); far = slot_next(far))
        has_new_key |= !run_has(far, run->first);
    if (is_further && !has_new_key)
        return true;
    notes_add(run->button->profile->notes, IMPORT_CHANGED, NULL,
              "Its earlier keys stay down when you push further or hold longer.");
    return false;
}

static void translate_run(const struct run *run, const struct run *previous)
{
    struct notes *notes = run->button->profile->notes;
    if (sequence_is_needed(run->first, run->end)) {
        translate_sequence(run);
        return;
    }
    if (run->first != run->end && run->kind == PRESS_PLAIN && run->end && slot_is(run->end, "hold"))
        notes_add(notes, IMPORT_CHANGED, NULL,
                  "A short press gives its keys only when you let go.");
    bool goes_on = run->distance > 0 && previous->kind == PRESS_PLAIN;
    for (struct node *slot = run->first; slot != run->end; slot = slot_next(slot)) {
        if (must_go_off(run, slot))
            notes_add(notes, IMPORT_LEFT_OUT, slot,
                      "A key that is down only while you push part of the way.");
        else if (goes_on && run_has(slot, previous->first))
            slot_carry(notes, slot);
        else
            translate_slot(run, slot);
    }
}

static double seconds_of(const struct node *mark)
{
    return (double)slot_code(mark) / 1000;
}

/* A release mark counts from a time on, until the next release mark's time. */
static void time_release(struct run *run, double from)
{
    struct node *next = run->end;
    while (next && !slot_is(next, "release") && !slot_is(next, "cycle"))
        next = find_mark(slot_next(next));
    bool is_bounded = next && slot_is(next, "release");
    run->kind = PRESS_RELEASE;
    run->seconds = 0;
    if (from > QUICK_RELEASE) {
        run->kind = PRESS_HOLD;
        run->seconds = from;
    } else if (is_bounded) {
        run->kind = PRESS_TAP;
        run->seconds = from + seconds_of(next);
    }
    if (run->kind == PRESS_HOLD && run->first != run->end)
        notes_add(run->button->profile->notes, IMPORT_CHANGED, NULL,
                  "Its keys for a long press come after %g s, and not when you let go.", from);
}

/* The marks of each kind add up. */
struct totals {
    double hold;
    double release;
};

static void pass_mark(struct run *run, struct totals *totals)
{
    struct node *mark = run->end;
    run->first = slot_next(mark);
    run->end = find_mark(run->first);
    if (slot_is(mark, "distance")) {
        run->distance += (double)slot_code(mark) / 100;
        run->kind = PRESS_PLAIN;
        run->seconds = 0;
    } else if (slot_is(mark, "hold")) {
        totals->hold += seconds_of(mark);
        run->kind = PRESS_HOLD;
        run->seconds = fmax(totals->hold, 0.01);
    } else {
        totals->release += seconds_of(mark);
        time_release(run, totals->release);
    }
    slot_carry(run->button->profile->notes, mark);
}

static void translate_slots(const struct button *button)
{
    struct notes *notes = button->profile->notes;
    struct run run = {.button = button, .first = slot_first(button->node)};
    run.end = find_mark(run.first);
    translate_run(&run, &run);
    struct totals totals = {0};
    bool has_travel = button->presses[0].threshold > 0;
    while (run.end && !slot_is(run.end, "cycle") && (has_travel || !slot_is(run.end, "distance"))) {
        struct run previous = run;
        pass_mark(&run, &totals);
        translate_run(&run, &previous);
    }
    const char *cause = "What it does when it is pushed further, since it is no axis.";
    if (run.end && slot_is(run.end, "cycle"))
        cause = "Going on to other keys with each press. It always gives its first ones.";
    for (struct node *slot = run.end; slot; slot = slot_next(slot))
        notes_add(notes, IMPORT_LEFT_OUT, slot, "%s", cause);
}

static void translate_set_choice(const struct button *button)
{
    const struct profile *profile = button->profile;
    int set = (int)node_take_number(button->node, "setselect", 0, SET_COUNT, 0) - 1;
    if (set < 0)
        return;
    bool is_held = node_take_if(button->node, "setselectcondition", "while-held");
    bool is_kept = node_take_if(button->node, "setselectcondition", "one-way") ||
                   node_take_if(button->node, "setselectcondition", "two-way");
    /* The set that a button holds has the same button, to lead back. */
    if (is_held && (set == 0 || set == profile->entered_from[button->set]))
        return;
    struct run run = {.button = button};
    if ((is_held || is_kept) && !switch_set(&run, is_held ? SWITCH_HOLD : SWITCH_CHANGE, set))
        layout_refuse(profile->layout, NULL);
}

static size_t count_slots(const struct node *parent)
{
    size_t count = 0;
    for (struct node *slot = slot_first(parent); slot; slot = slot_next(slot))
        count += 1 + count_slots(slot);
    return count;
}

void antimicrox_translate_button(const struct button *button)
{
    /* Older versions write these on every button, whether or not it has a use for them. */
    static const char *const idle[] = {
        "index",       "actionname", "mousespeedx",        "mousespeedy",      "wheelspeedx",
        "wheelspeedy", "mousemode",  "mouseacceleration",  "mousesensitivity", "turbointerval",
        "toggle",      "useturbo",   "cycleresetinterval", "cycleresetactive", NULL,
    };
    if (count_slots(button->node) > MAX_SLOTS)
        layout_refuse(button->profile->layout, node_find(button->node, "slots"));
    else
        translate_slots(button);
    translate_set_choice(button);
    node_pass_over(button->node, idle);
}

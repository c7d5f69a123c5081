#include "evaluate.h"

#include <assert.h>

#include "shape.h"

static const double STICK_SPEED = 1000;     /* counts a second, at full deflection */
static const double MAX_NOTCHES = 16;       /* presses that one report can make */
static const double WHOLE_NOTCH = 1 - 1e-9; /* 120 parts of a notch may not add up to 1 */

static bool modifiers_held(const struct path_tree *tree, const struct binding *binding)
{
    for (size_t i = 0; i < binding->modifier_count; i++) {
        const struct term *term = &binding->modifiers[i];
        double level = take_half(path_tree_value(tree, term->path)->numbers[0], term->half);
        if (!past_threshold(level, DEFAULT_THRESHOLD, binding->modifiers_held))
            return false;
    }
    return true;
}

static uint8_t *claim_on(const struct bindings *bindings, path_id path, int half)
{
    assert(path < bindings->path_count && half >= -1 && half <= 1);
    return &bindings->claims[path * HALVES + (uint32_t)(half + 1)];
}

static void claim_inputs(struct bindings *bindings, const struct group *group, bool is_on)
{
    for (size_t i = 0; i < group->count; i++) {
        struct binding *binding = &group->bindings[i];
        uint8_t *claim = claim_on(bindings, binding->input.path, binding->input.half);
        binding->modifiers_held = modifiers_held(bindings->tree, binding);
        if (is_on && binding->modifiers_held && binding->modifier_count > *claim)
            *claim = binding->modifier_count;
    }
}

void evaluate_claims(struct bindings *bindings)
{
    memset(bindings->claims, 0, bindings->claim_count);
    for (size_t i = 0; i < bindings->list->count; i++) {
        const struct bound_action *action = &bindings->actions[i];
        for (size_t j = 0; j < action->group_count; j++)
            claim_inputs(bindings, &action->groups[j], action->on);
    }
}

/* True if the binding's modifiers are held, and no chord with more modifiers uses the same input.
 */
static bool has_claim(const struct bindings *bindings, const struct binding *binding)
{
    if (!binding->modifiers_held)
        return false;
    /* The longer chord may end in the same half of an axis, in the whole axis, or in its pair. */
    uint8_t count = binding->modifier_count;
    return count >= *claim_on(bindings, binding->input.path, binding->input.half) &&
           count >= *claim_on(bindings, binding->input.path, 0) &&
           count >= *claim_on(bindings, binding->pair, 0);
}

/*
 * Follows the binding's input as a button. Who gets a press is settled as it goes down, so neither
 * a late modifier nor an early release of one hands it to another action.
 */
static bool follow_press(const struct bindings *bindings, struct binding *binding, bool down,
                         bool allowed)
{
    if (down && !binding->down)
        binding->armed = allowed && has_claim(bindings, binding);
    binding->armed &= down && binding->modifiers_held;
    binding->down = down;
    return binding->armed;
}

/* Reads the input after its zones and curve. Only a pair has a second number. */
static void read_input(const struct path_tree *tree, const struct group *group,
                       const struct binding *binding, double out_position[2])
{
    const double *raw = path_tree_value(tree, binding->input.path)->numbers;
    double gain = 1;
    if (binding->type == VALUE_AXIS || binding->type == VALUE_VEC2) {
        bool stick = binding->flags & INPUT_STICK;
        /* A stick's zones are round, so even one of its axes is shaped by the whole stick. */
        const double *whole = raw;
        if (stick)
            whole = path_tree_value(tree, binding->pair)->numbers;
        gain = shape_gain(&group->options, stick, sqrt(whole[0] * whole[0] + whole[1] * whole[1]));
    }
    out_position[0] = take_half(raw[0] * gain, binding->input.half);
    out_position[1] = raw[1] * gain;
}

static double scale_of(const struct options *options, size_t axis)
{
    static const enum option inverts[] = {OPTION_INVERT_X, OPTION_INVERT_Y};
    double scale = options->values[OPTION_SENSITIVITY];
    if (options->values[OPTION_INVERT] != 0)
        scale = -scale;
    if (options->values[inverts[axis]] != 0)
        scale = -scale;
    return scale;
}

/* Each notch is one step down and one step up. Movement that has no notches is one at most. */
static bool follow_notches(struct bindings *bindings, struct binding *binding, double turned)
{
    double most = binding->flags & INPUT_NOTCHED ? MAX_NOTCHES : 1;
    if (turned < 0)
        binding->notches = 0;
    else
        binding->notches = fmin(binding->notches + turned, most);
    bool due = binding->notches >= WHOLE_NOTCH;
    bindings->pulsing |= due;
    if (!due || binding->down)
        return false;
    binding->notches = fmax(binding->notches - 1, 0);
    return true;
}

static bool input_is_down(struct bindings *bindings, const struct group *group,
                          struct binding *binding)
{
    const struct options *options = &group->options;
    double position[2];
    read_input(bindings->tree, group, binding, position);
    if (binding->type == VALUE_BUTTON)
        return position[0] != 0;

    double level;
    if (binding->type == VALUE_VEC2)
        level = hypot(position[0], position[1]) * options->values[OPTION_SENSITIVITY];
    else
        level = position[0] * scale_of(options, 0);
    if (binding->type == VALUE_DELTA)
        return follow_notches(bindings, binding, level);
    return past_threshold(level, options->values[OPTION_THRESHOLD], binding->down);
}

/* A change passes at once, and then nothing does for a while. */
static void debounce(struct bound_action *action, struct group *group, bool down, nanoseconds now)
{
    if (down == group->down)
        return;
    if (now < group->steady_until) {
        action->moving = true;
        return;
    }
    group->down = down;
    group->steady_until = now + from_seconds(group->options.values[OPTION_DEBOUNCE]);
    if (!down || group->options.values[OPTION_TOGGLE] == 0)
        return;
    if (action->toggled_by)
        action->toggled_by = NULL;
    else
        action->toggled_by = group;
}

/* Returns whether the group presses its action now, after toggling and turbo. */
static bool apply_turbo(struct bound_action *action, struct group *group, nanoseconds now)
{
    bool held = group->down;
    if (group->options.values[OPTION_TOGGLE] != 0)
        held = action->toggled_by == group;
    if (held && !group->held)
        group->held_since = now;
    group->held = held;

    double rate = group->options.values[OPTION_TURBO];
    if (!held || rate == 0)
        return held;
    action->moving = true;
    double half_periods = (double)(now - group->held_since) * rate * 2 / (double)SECOND;
    return (int64_t)half_periods % 2 == 0;
}

/* Follows each of the group's inputs, and returns true if any of them presses the action. */
static bool follow_group(struct bindings *bindings, struct bound_action *action,
                         struct group *group)
{
    bool allowed = action->on && !action->waking && !bindings->holding_off;
    bool any_down = false;
    for (size_t i = 0; i < group->count; i++) {
        struct binding *binding = &group->bindings[i];
        binding->armed &= action->on;
        bool was_armed = binding->armed;
        bool down = input_is_down(bindings, group, binding);
        if (follow_press(bindings, binding, down, allowed))
            any_down = true;
        if (binding->armed && !was_armed)
            group->pressed_on = bindings->reporter;
        if (binding->type == VALUE_DELTA && (binding->down || binding->notches >= WHOLE_NOTCH))
            action->moving = true;
    }
    return any_down;
}

static void evaluate_button(struct bindings *bindings, struct bound_action *action, nanoseconds now)
{
    if (!action->on)
        action->toggled_by = NULL;
    for (size_t i = 0; i < action->group_count; i++) {
        struct group *group = &action->groups[i];
        bool down = follow_group(bindings, action, group);
        debounce(action, group, down, now);
    }
    /* Any group may switch a toggle off, so all are followed before any is read. */
    bool pressed = false;
    for (size_t i = 0; i < action->group_count; i++)
        pressed |= apply_turbo(action, &action->groups[i], now);
    action->value.numbers[0] = pressed;
}

/* What the bindings of a group add up to. */
struct motion {
    double whole[2];     /* the strongest input that is bound to the whole action */
    double toward[2][2]; /* by axis, the strongest parts that push up and down it */
    double moved[2];     /* the sum of the deltas */
};

static void keep_stronger(double kept[2], const double other[2])
{
    if (other[0] * other[0] + other[1] * other[1] > kept[0] * kept[0] + kept[1] * kept[1]) {
        kept[0] = other[0];
        kept[1] = other[1];
    }
}

static void add_motion(struct motion *motion, const struct binding *binding, double position[2])
{
    const struct part_info *part = &part_infos[binding->part];
    if (binding->part != PART_WHOLE) {
        double push = position[0];
        if (part->direction)
            push = part->direction * fmax(push, 0);
        position[part->axis] = push;
        position[1 - part->axis] = 0;
    }
    for (size_t axis = 0; axis < 2; axis++) {
        double *toward = &motion->toward[axis][position[axis] < 0];
        if (value_is_delta(binding->type))
            motion->moved[axis] += position[axis];
        else if (binding->part != PART_WHOLE)
            *toward = fmax(*toward, fabs(position[axis]));
    }
    if (!value_is_delta(binding->type) && binding->part == PART_WHOLE)
        keep_stronger(motion->whole, position);
}

/* Gives the group's position and the movement of its deltas, both scaled and inverted. */
static void read_group(struct bindings *bindings, struct group *group, double out_position[2],
                       double out_moved[2])
{
    struct motion motion = {0};
    for (size_t i = 0; i < group->count; i++) {
        struct binding *binding = &group->bindings[i];
        double position[2];
        read_input(bindings->tree, group, binding, position);
        bool counts;
        if (binding->type == VALUE_BUTTON)
            counts = follow_press(bindings, binding, position[0] != 0, true);
        else
            counts = has_claim(bindings, binding);
        if (counts)
            add_motion(&motion, binding, position);
    }

    /* Opposite parts cancel, and two keys together move no faster than one. */
    double parts[2] = {motion.toward[0][0] - motion.toward[0][1],
                       motion.toward[1][0] - motion.toward[1][1]};
    double excess = fmax(sqrt(parts[0] * parts[0] + parts[1] * parts[1]), 1);
    keep_stronger(motion.whole, (double[]){parts[0] / excess, parts[1] / excess});
    for (size_t axis = 0; axis < 2; axis++) {
        out_position[axis] = motion.whole[axis] * scale_of(&group->options, axis);
        out_moved[axis] = motion.moved[axis] * scale_of(&group->options, axis);
    }
}

static void evaluate_motion(struct bindings *bindings, struct bound_action *action, double dt)
{
    double held[2] = {0};
    double moved[2] = {0};
    for (size_t i = 0; i < action->group_count; i++) {
        struct group *group = &action->groups[i];
        double position[2];
        double step[2];
        read_group(bindings, group, position, step);
        if (!value_is_delta(action->type))
            keep_stronger(held, position);

        /* The time that has passed belongs to where the stick was, not to where it is now. */
        for (size_t axis = 0; axis < 2; axis++) {
            moved[axis] += step[axis] + group->speed[axis] * dt;
            group->speed[axis] = 0;
            if (value_is_delta(action->type) && action->on)
                group->speed[axis] = position[axis] * STICK_SPEED;
            action->moving |= group->speed[axis] != 0 || moved[axis] != 0;
        }
    }
    for (size_t axis = 0; axis < value_width(action->type); axis++)
        action->value.numbers[axis] = held[axis] + moved[axis];
}

static union value read_copy(const struct bindings *bindings, const struct group *group,
                             const struct binding *binding, enum value_type type)
{
    union value value = *path_tree_value(bindings->tree, binding->input.path);
    if (type == VALUE_VEC3) {
        for (size_t axis = 0; axis < 3; axis++)
            value.numbers[axis] *= group->options.values[OPTION_SENSITIVITY];
    }
    return value;
}

/* Poses and vectors pass through from the first binding that is not at rest. */
static void evaluate_copy(const struct bindings *bindings, struct bound_action *action)
{
    action->value = value_rest;
    for (size_t i = 0; i < action->group_count; i++) {
        const struct group *group = &action->groups[i];
        for (size_t j = 0; j < group->count; j++) {
            const struct binding *binding = &group->bindings[j];
            if (has_claim(bindings, binding) && value_at_rest(action->type, &action->value))
                action->value = read_copy(bindings, group, binding, action->type);
        }
    }
}

void evaluate_action(struct bindings *bindings, struct bound_action *action, nanoseconds now,
                     double dt)
{
    action->moving = false;
    if (action->type == VALUE_BUTTON)
        evaluate_button(bindings, action, now);
    else if (value_width(action->type) == 1 || value_width(action->type) == 2)
        evaluate_motion(bindings, action, dt);
    else
        evaluate_copy(bindings, action);
    if (!action->on)
        action->value = value_rest;
    action->waking = false;
}

#include "motion_actions.h"

#include "press.h"
#include "press_options.h"
#include "shape.h"
#include "turn_inputs.h"

static const double STICK_SPEED = 1000;                   /* counts a second, at full deflection */
static const double WHEEL_SPEED = 10;                     /* notches a second, likewise */
static const nanoseconds WHEEL_DELAY = 400 * MILLISECOND; /* before a held button repeats */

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
    place_on_part(binding->part, position);
    for (size_t axis = 0; axis < 2; axis++) {
        double *toward = &motion->toward[axis][position[axis] < 0];
        if (value_is_delta(binding->input.type))
            motion->moved[axis] += position[axis];
        else if (binding->part != PART_WHOLE)
            *toward = fmax(*toward, fabs(position[axis]));
    }
    if (!value_is_delta(binding->input.type) && binding->part == PART_WHOLE)
        keep_stronger(motion->whole, position);
}

/* Of two opposite parts that push at once, it takes away the one that began first. */
static void keep_last(struct group_state *state, double toward[2][2])
{
    for (size_t axis = 0; axis < 2; axis++) {
        for (size_t side = 0; side < 2; side++) {
            bool is_pushed = toward[axis][side] > 0;
            if (is_pushed && !state->was_pushed[axis][side])
                state->latest[axis] = side;
            state->was_pushed[axis][side] = is_pushed;
        }
        if (state->was_pushed[axis][0] && state->was_pushed[axis][1])
            toward[axis][1 - state->latest[axis]] = 0;
    }
}

/*
 * Many games take only whole notches, so a button turns a wheel by one at once, and then repeats.
 */
static void turn_wheel(struct bindings *bindings, struct group *group, struct binding *binding,
                       struct motion *motion)
{
    nanoseconds *next = &binding->state.next_notch;
    if (!press_follow(bindings, group, binding)) {
        *next = 0;
        return;
    }
    if (bindings->time.now >= *next) {
        *next = bindings->time.now + (*next ? from_seconds(1 / WHEEL_SPEED) : WHEEL_DELAY);
        double notch[2] = {1, 0};
        place_on_part(binding->part, notch);
        motion->moved[0] += notch[0];
        motion->moved[1] += notch[1];
    }
    plan_step(&bindings->actions[binding->action].due, *next);
}

/* Leaves the group's position in `whole`, before sensitivity and inversion. */
static struct motion read_group(struct bindings *bindings, struct group *group, struct turn *turn)
{
    struct motion motion = {0};
    for (size_t i = 0; i < group->count; i++) {
        struct binding *binding = &group->bindings[i];
        if (binding->input.type == VALUE_BUTTON && bindings->actions[binding->action].is_wheel) {
            turn_wheel(bindings, group, binding, &motion);
            continue;
        }
        double position[2];
        if (!press_read_position(bindings, group, binding, position))
            continue;
        if (binding->input.flags & (INPUT_GYRO | INPUT_FLICK))
            turn_add_binding(turn, bindings, group, binding, position);
        else
            add_motion(&motion, binding, position);
    }
    if (group->options.values[OPTION_LAST_WINS] != 0)
        keep_last(&group->state, motion.toward);

    /* Opposite parts cancel, and two keys together move no faster than one. */
    double parts[2] = {motion.toward[0][0] - motion.toward[0][1],
                       motion.toward[1][0] - motion.toward[1][1]};
    double excess = fmax(sqrt(parts[0] * parts[0] + parts[1] * parts[1]), 1);
    keep_stronger(motion.whole, (double[]){parts[0] / excess, parts[1] / excess});
    return motion;
}

static bool works_as_button(const struct bound_action *action, const struct group *group)
{
    return action->type == VALUE_AXIS && options_make_button(&group->options);
}

/* A trigger that was down before, as when the focus returns, toggles nothing. */
static void follow_as_button(struct bindings *bindings, struct bound_action *action,
                             struct group *group, double position)
{
    struct group_state *state = &group->state;
    bool was_pushed = state->is_pushed;
    state->is_pushed =
        past_threshold(fabs(position), group->options.values[OPTION_THRESHOLD], was_pushed);
    if (state->is_pushed && !was_pushed) {
        state->is_armed = !action->waking && !bindings->holding_off;
        state->sign = copysign(1, position);
        state->pressed_on = bindings->reporter;
    }
    state->is_armed &= state->is_pushed && action->on;
    press_options_follow(action, group, state->is_armed, bindings->time.now);
}

/* The time that has passed belongs to where the stick was, not to where it is now. */
static void add_travel(const struct bindings *bindings, struct bound_action *action,
                       struct group *group, const double position[2], double moved[2])
{
    double *speed = group->state.speed;
    for (size_t axis = 0; axis < 2; axis++) {
        moved[axis] += speed[axis] * bindings->time.dt;
        speed[axis] = 0;
        if (action->on)
            speed[axis] = position[axis] * (action->is_wheel ? WHEEL_SPEED : STICK_SPEED);
        action->moving |= speed[axis] != 0;
    }
}

static void add_group(struct bindings *bindings, struct bound_action *action, struct group *group,
                      double held[2], double moved[2], struct turn *turn)
{
    struct motion motion = read_group(bindings, group, turn);
    if (works_as_button(action, group)) {
        follow_as_button(bindings, action, group, motion.whole[0]);
        motion.whole[0] = 0;
    } else if (action->toggled_by == group) {
        action->toggled_by = NULL;
    }
    double position[2];
    for (size_t axis = 0; axis < 2; axis++) {
        position[axis] = motion.whole[axis] * shape_scale(&group->options, axis);
        moved[axis] += motion.moved[axis] * shape_scale(&group->options, axis);
    }
    if (value_is_delta(action->type))
        add_travel(bindings, action, group, position, moved);
    else
        keep_stronger(held, position);
}

void motion_action_evaluate(struct bindings *bindings, struct bound_action *action)
{
    double held[2] = {0};
    double moved[2] = {0};
    struct turn turn = {0};
    for (size_t i = 0; i < action->group_count; i++)
        add_group(bindings, action, &action->groups[i], held, moved, &turn);
    for (size_t i = 0; i < action->group_count; i++) {
        struct group *group = &action->groups[i];
        if (works_as_button(action, group) && press_options_read(action, group, bindings->time.now))
            keep_stronger(held, (double[]){group->state.sign * shape_scale(&group->options, 0), 0});
    }
    action->moving |= moved[0] != 0 || moved[1] != 0;
    for (size_t axis = 0; axis < value_width(action->type); axis++)
        action->value.numbers[axis] = held[axis] + moved[axis];
    turn_apply(&turn, bindings, action);
}

#include "evaluate.h"

#include "motion_actions.h"
#include "precedence.h"
#include "press.h"
#include "press_options.h"

static void evaluate_button(struct bindings *bindings, struct bound_action *action)
{
    nanoseconds now = bindings->time.now;
    for (size_t i = 0; i < action->group_count; i++) {
        struct group *group = &action->groups[i];
        bool down = false;
        for (size_t j = 0; j < group->count; j++)
            down |= press_follow(bindings, group, &group->bindings[j]);
        press_options_follow(action, group, down, now);
    }
    bool pressed = false;
    for (size_t i = 0; i < action->group_count; i++)
        pressed |= press_options_read(action, &action->groups[i], now);
    action->value.numbers[0] = pressed;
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
            struct binding *binding = &group->bindings[j];
            if (precedence_allows_amount(bindings, binding) &&
                value_at_rest(action->type, &action->value))
                action->value = read_copy(bindings, group, binding, action->type);
        }
    }
}

void evaluate_action(struct bindings *bindings, struct bound_action *action)
{
    action->moving = false;
    action->due = NEVER;
    if (action->type == VALUE_BUTTON)
        evaluate_button(bindings, action);
    else if (value_width(action->type) == 1 || value_width(action->type) == 2)
        motion_action_evaluate(bindings, action);
    else
        evaluate_copy(bindings, action);
    if (!action->on)
        action->value = value_rest;
    action->waking = false;
    bindings->needs_ticks |= action->moving;
    plan_step(&bindings->due, action->due);
}

#include "press.h"

#include "precedence.h"
#include "shape.h"
#include "source.h"
#include "timed_button.h"
#include "turn_inputs.h"

static const double MAX_NOTCHES = 16;       /* presses that one report can make */
static const double WHOLE_NOTCH = 1 - 1e-9; /* 120 parts of a notch may not add up to 1 */

static void step_again_at_once(struct bindings *bindings, const struct binding *binding)
{
    bindings->pulsing = true;
    bindings->actions[binding->action].moving = true;
}

/* Each notch is one step down and one step up. Movement that has no notches is one at most. */
static bool follow_notches(struct bindings *bindings, struct binding *binding, double turned)
{
    struct binding_state *state = &binding->state;
    double most = binding->input.flags & INPUT_NOTCHED ? MAX_NOTCHES : 1;
    if (turned < 0)
        state->notches = 0;
    else
        state->notches = fmin(state->notches + turned, most);
    if (state->notches < WHOLE_NOTCH)
        return false;
    step_again_at_once(bindings, binding);
    if (state->down)
        return false;
    state->notches = fmax(state->notches - 1, 0);
    return true;
}

/*
 * Who gets a press is settled as it goes down, so neither a late modifier nor an early release of
 * one hands it to another action. Nor does a change of mode.
 */
static bool follow_input(struct bindings *bindings, const struct group *group,
                         struct binding *binding)
{
    struct binding_state *state = &binding->state;
    const struct source *input = &binding->input;
    bool down;
    if (!turn_is_allowed(bindings, binding))
        down = false;
    else if (input->type == VALUE_DELTA)
        down =
            follow_notches(bindings, binding, source_level(bindings->tree, input, &group->options));
    else
        down = source_is_down(bindings->tree, input, &group->options, state->down);

    if (down && !state->down) {
        state->armed =
            accepts_press(bindings, binding) && precedence_allows_press(bindings, binding);
        if (state->armed)
            timed_button_cancel_modifiers(bindings, binding);
    }
    bool is_set_on = binding->takes_held || bindings->actions[binding->action].on;
    state->armed &= down && state->modifiers_held && is_set_on;
    state->down = down;
    state->on = state->armed;
    return state->on;
}

static bool is_pulsing(const struct bindings *bindings, const struct binding *binding)
{
    return bindings->time.now < binding->state.pulse_end;
}

static bool follow_button(struct bindings *bindings, struct binding *binding)
{
    struct binding_state *state = &binding->state;
    state->down = binding->button->state.is_down;
    if (state->needs_gap) {
        state->needs_gap = false;
        step_again_at_once(bindings, binding);
        return false;
    }
    if (!is_pulsing(bindings, binding))
        return state->on;
    plan_step(&bindings->actions[binding->action].due, state->pulse_end);
    return true;
}

/* Returns true if any binding of the same part was latched. */
static bool unlatch_part(const struct bound_action *action, enum part part)
{
    bool was_latched = false;
    for (size_t i = 0; i < action->group_count; i++) {
        const struct group *group = &action->groups[i];
        for (struct binding *other = group->bindings; other < group->bindings + group->count;
             other++) {
            if (other->part != part)
                continue;
            was_latched |= other->state.is_latched;
            other->state.is_latched = false;
        }
    }
    return was_latched;
}

/* The binding that was latched may have been read already in this step, so another follows. */
static void toggle(struct bindings *bindings, struct binding *binding)
{
    bool is_own = binding->state.is_latched;
    if (!unlatch_part(&bindings->actions[binding->action], binding->part))
        binding->state.is_latched = true;
    else if (!is_own)
        step_again_at_once(bindings, binding);
}

/* Where the action's option toggles already, the word must not do so a second time. */
static bool toggles(const struct group *group, const struct binding *binding)
{
    return binding->toggles && group->options.values[OPTION_TOGGLE] == 0;
}

static void note_press(struct bindings *bindings, struct group *group, struct binding *binding)
{
    binding->state.pressed_on = bindings->reporter;
    if (binding->button)
        binding->state.pressed_on = binding->button->state.pressed_on;
    group->state.pressed_on = binding->state.pressed_on;
    if (toggles(group, binding))
        toggle(bindings, binding);
}

bool press_follow(struct bindings *bindings, struct group *group, struct binding *binding)
{
    struct binding_state *state = &binding->state;
    if (binding->source_count == 0)
        return state->on;
    bool is_pressed;
    if (binding->button)
        is_pressed = follow_button(bindings, binding);
    else
        is_pressed = follow_input(bindings, group, binding);
    if (is_pressed && !state->was_pressed)
        note_press(bindings, group, binding);
    state->was_pressed = is_pressed;
    if (!toggles(group, binding))
        return is_pressed;
    state->is_latched &= bindings->actions[binding->action].on;
    return state->is_latched;
}

/*
 * Short of its threshold a trigger is no press, so a plain binding has that travel at once. It does
 * not get the way back from a press that went to another binding.
 */
static bool passes_light_pull(struct bindings *bindings, struct binding *binding, double level)
{
    struct binding_state *state = &binding->state;
    if (state->down)
        state->is_muted = !state->on;
    else if (level <= TRIGGER_REST)
        state->is_muted = false;
    return precedence_allows_amount(bindings, binding) && !state->is_muted;
}

bool press_read_position(struct bindings *bindings, struct group *group, struct binding *binding,
                         double out_position[2])
{
    out_position[0] = 1;
    out_position[1] = 0;
    if (binding->input.type == VALUE_BUTTON || binding->toggles)
        return press_follow(bindings, group, binding);

    if (binding->passes) {
        out_position[0] = precedence_passing_amount(bindings, binding);
        return out_position[0] != 0;
    }
    source_read(bindings->tree, &binding->input, &group->options, out_position);
    if (!binding->button)
        return precedence_allows_amount(bindings, binding);
    bool is_pressed = press_follow(bindings, group, binding);
    bool passes = binding->takes_held && passes_light_pull(bindings, binding, out_position[0]);
    if (is_pulsing(bindings, binding) && !binding->state.on) {
        out_position[0] = 1;
        return is_pressed;
    }
    return is_pressed || passes;
}

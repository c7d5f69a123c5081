#include "run_commands.h"

#include "evaluate.h"

/* Presses what the macro's present step names, and lets go of all else. */
static void show_step(struct bindings *bindings, const struct bound_command *bound)
{
    const struct macro *macro = &bound->command->macro;
    for (size_t i = 0; i < macro->press_count; i++) {
        struct binding *press = bound->presses[i];
        press->state.on = bound->state.is_running && macro->presses[i].step == bound->state.step;
        mark_stale(bindings, press->action);
    }
}

static const struct device_class *class_that_presses(const struct bound_action *action)
{
    for (size_t i = 0; i < action->group_count; i++) {
        if (action->groups[i].state.held)
            return action->groups[i].state.pressed_on;
    }
    return NULL;
}

static void start_macro(struct bindings *bindings, struct bound_command *bound)
{
    struct command_state *state = &bound->state;
    state->is_running = true;
    state->step = 0;
    state->step_end = bindings->time.now + bound->command->macro.durations[0];
    state->pressed_on = class_that_presses(bound->action);
    show_step(bindings, bound);
}

/* It goes on by one step at most, so that the game sees each one even if the service was late. */
static void advance_macro(struct bindings *bindings, struct bound_command *bound)
{
    const struct macro *macro = &bound->command->macro;
    struct command_state *state = &bound->state;
    state->step++;
    state->is_running = state->step < macro->step_count;
    if (state->is_running)
        state->step_end += macro->durations[state->step];
    show_step(bindings, bound);
}

static void follow_macro(struct bindings *bindings, struct bound_command *bound, bool is_pressed)
{
    const struct command_state *state = &bound->state;
    if (state->is_running && bindings->time.now >= state->step_end)
        advance_macro(bindings, bound);
    if (is_pressed && !state->is_running)
        start_macro(bindings, bound);
    if (state->is_running)
        plan_step(&bindings->due, state->step_end);
}

void run_commands(struct bindings *bindings)
{
    bool is_gyro_stopped = false;
    for (size_t i = 0; i < bindings->command_count; i++) {
        struct bound_command *bound = &bindings->commands[i];
        enum command_kind kind = bound->command->kind;
        if (kind == COMMAND_MODE)
            continue;
        evaluate_action(bindings, bound->action);
        bool is_on = bound->action->value.numbers[0] != 0;
        bool is_pressed = is_on && !bound->state.was_on;
        bound->state.was_on = is_on;

        if (kind == COMMAND_MACRO)
            follow_macro(bindings, bound, is_pressed);
        if (kind == COMMAND_PROFILE && is_pressed)
            bindings->wanted_profile = bound->command->name;
        if ((kind == COMMAND_GYRO_ON && !is_on) || (kind == COMMAND_GYRO_OFF && is_on))
            is_gyro_stopped = true;
    }
    bindings->all_stale |= is_gyro_stopped != bindings->is_gyro_stopped;
    bindings->is_gyro_stopped = is_gyro_stopped;
}

void run_commands_stop_macros(struct bindings *bindings, const struct device_class *device_class)
{
    for (size_t i = 0; i < bindings->command_count; i++) {
        struct bound_command *bound = &bindings->commands[i];
        if (!bound->state.is_running || (device_class && bound->state.pressed_on != device_class))
            continue;
        bound->state.is_running = false;
        show_step(bindings, bound);
    }
}

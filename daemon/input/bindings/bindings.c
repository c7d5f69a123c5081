#include "bindings.h"

#include "evaluate.h"
#include "modes.h"
#include "precedence.h"
#include "run_commands.h"
#include "timed_button.h"
#include "timed_inputs.h"
#include "turn_inputs.h"

/* Marks the actions that depend on a path of that kind which this step has written. */
static void mark_readers(struct bindings *bindings, enum path_kind kind)
{
    const struct path_tree *tree = bindings->tree;
    for (size_t i = 0; i < tree->written_count; i++) {
        path_id path = tree->written[i];
        if (path >= bindings->path_count || tree->paths[path].kind != kind)
            continue;
        bindings->all_stale |= bindings->modifier_paths[path];
        for (uint32_t at = bindings->first_readers[path]; at; at = bindings->readers[at - 1].next)
            mark_stale(bindings, bindings->readers[at - 1].action);
    }
}

static void step_action(struct bindings *bindings, size_t index)
{
    struct bound_action *action = &bindings->actions[index];
    evaluate_action(bindings, action);
    path_tree_write(bindings->tree, action->path, &action->value);
    if (action->moving || action->due != NEVER)
        mark_stale(bindings, index);
}

/* Commands have been evaluated by now, whether or not they are marked. */
static void step_actions(struct bindings *bindings)
{
    size_t count = bindings->list->count;
    for (size_t i = 0; i < count && bindings->all_stale; i++)
        mark_stale(bindings, i);
    for (size_t word = 0; word * WORD_BITS < count; word++) {
        uint64_t bits = bindings->stale[word];
        bindings->stale[word] = 0;
        for (; bits; bits &= bits - 1) {
            size_t index = word * WORD_BITS + (size_t)__builtin_ctzll(bits);
            if (index < count)
                step_action(bindings, index);
        }
    }
}

/* Returns true if a mode has changed. */
static bool step_buttons_and_commands(struct bindings *bindings)
{
    timed_inputs_step(bindings, true);
    bool have_modes_changed = modes_step(bindings);
    timed_inputs_step(bindings, false);
    have_modes_changed |= modes_step(bindings);
    run_commands(bindings);
    return have_modes_changed;
}

bool bindings_step(struct bindings *bindings, struct step_time time)
{
    bindings->time = time;
    bindings->due = NEVER;
    bindings->needs_ticks = false;
    bindings->pulsing = false;
    mark_readers(bindings, PATH_INPUT);
    if (bindings->all_stale)
        precedence_update(bindings);

    bool have_modes_changed = false;
    if (bindings->button_count > 0 || bindings->command_count > 0)
        have_modes_changed = step_buttons_and_commands(bindings);
    step_actions(bindings);
    bindings->all_stale = false;
    bindings->holding_off = false;
    return have_modes_changed;
}

void bindings_end_step(struct bindings *bindings)
{
    mark_readers(bindings, PATH_ACTION);
    turn_inputs_follow_aim(bindings);
}

void bindings_write(const struct bindings *bindings)
{
    for (size_t i = 0; i < bindings->list->count; i++)
        path_tree_write(bindings->tree, bindings->actions[i].path, &bindings->actions[i].value);
}

void bindings_set_reporter(struct bindings *bindings, const struct device_class *device_class,
                           bool is_kept_from_game)
{
    bindings->reporter = device_class;
    bindings->is_reporter_kept = is_kept_from_game;
}

void bindings_set_stock_keys(struct bindings *bindings, enum stock_keys stock_keys)
{
    bindings->all_stale |= stock_keys != bindings->stock_keys;
    bindings->stock_keys = stock_keys;
}

void bindings_hold_off(struct bindings *bindings)
{
    bindings->holding_off = true;
}

void bindings_cancel(struct bindings *bindings, const struct device_class *device_class)
{
    for (size_t i = 0; i < bindings->button_count; i++) {
        if (!device_class || bindings->buttons[i].state.pressed_on == device_class)
            timed_button_cancel(bindings, &bindings->buttons[i]);
    }
    for (size_t i = 0; i < bindings->count; i++) {
        struct binding_state *state = &bindings->all[i].state;
        if (!device_class || state->pressed_on == device_class)
            state->is_latched = false;
    }
    run_commands_stop_macros(bindings, device_class);
    bindings->all_stale = true;
}

void bindings_interrupt(struct bindings *bindings, const struct device_class *device_class)
{
    bindings_cancel(bindings, device_class);
    for (size_t i = 0; i < bindings->row_count; i++) {
        struct bound_action *action = &bindings->actions[i];
        for (size_t j = 0; j < action->group_count; j++) {
            struct group *group = &action->groups[j];
            if (device_class && group->state.pressed_on != device_class)
                continue;
            group->state.steady_until = 0;
            if (action->toggled_by == group)
                action->toggled_by = NULL;
        }
    }
}

void bindings_follow_sets(struct bindings *bindings)
{
    const struct action_list *list = bindings->list;
    for (size_t i = 0; i < list->count; i++) {
        struct bound_action *action = &bindings->actions[i];
        bool on = list->sets[list->actions[i].set].on;
        action->waking |= on && !action->on;
        action->on = on;
    }
    bindings->all_stale = true;
}

bool bindings_need_ticks(const struct bindings *bindings)
{
    return bindings->needs_ticks;
}

bool bindings_pulsing(const struct bindings *bindings)
{
    return bindings->pulsing;
}

nanoseconds bindings_due(const struct bindings *bindings)
{
    return bindings->due;
}

bool bindings_mode_is_on(const struct bindings *bindings, mode_id mode)
{
    return bindings->mode_ranks[mode] != 0;
}

bool bindings_mode_allows(const struct bindings *bindings, mode_id mode, const struct chord *chord)
{
    const struct chord_input *last = chord_last(chord);
    char name[MAX_PATH_LENGTH];
    struct chord_input pair = *last;
    if (input_in_pair(last->input))
        pair = chord_input_in_pair(last, 0, name);
    path_id path = path_tree_find(bindings->tree, pair.path, strlen(pair.path));
    if (!bindings_mode_is_on(bindings, mode))
        return false;
    return path >= bindings->path_count ||
           bindings->mode_ranks[mode] >= bindings->mode_claims[path];
}

const char *bindings_wanted_profile(const struct bindings *bindings)
{
    return bindings->wanted_profile;
}

void bindings_clear_wanted_profile(struct bindings *bindings)
{
    bindings->wanted_profile = NULL;
}

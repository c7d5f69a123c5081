#include "modes.h"

#include "evaluate.h"
#include "precedence.h"

static void set_option(struct bound_action *action, const struct mode_option *option)
{
    for (size_t i = 0; i < action->group_count; i++) {
        struct group *group = &action->groups[i];
        if (!group->device_class)
            continue;
        if (!option->device_class || option->device_class == group->device_class)
            group->options.values[option->option] = option->value;
    }
}

static void apply_option(struct bindings *bindings, const struct mode_option *option)
{
    if (option->row != EVERY_ROW) {
        set_option(&bindings->actions[option->row], option);
        return;
    }
    for (size_t row = 0; row < bindings->list->count; row++) {
        if (binding_takes_common_option(&bindings->list->actions[row], option->option))
            set_option(&bindings->actions[row], option);
    }
}

/* Returns the mode that came on next after the one of that rank, or NO_MODE. */
static mode_id next_mode(const struct bindings *bindings, uint64_t rank)
{
    const uint64_t *ranks = bindings->mode_ranks;
    mode_id next = NO_MODE;
    for (unsigned mode = 1; mode <= MAX_MODES; mode++) {
        if (ranks[mode] > rank && (next == NO_MODE || ranks[mode] < ranks[next]))
            next = (mode_id)mode;
    }
    return next;
}

void modes_apply_options(struct bindings *bindings)
{
    if (bindings->mode_option_count == 0)
        return;
    for (size_t row = 0; row < bindings->row_count; row++) {
        const struct bound_action *action = &bindings->actions[row];
        for (size_t i = 0; i < action->group_count; i++)
            action->groups[i].options = *action->groups[i].own_options;
    }
    for (mode_id mode = next_mode(bindings, 0); mode != NO_MODE;
         mode = next_mode(bindings, bindings->mode_ranks[mode])) {
        for (size_t i = 0; i < bindings->mode_option_count; i++) {
            if (bindings->mode_options[i].mode == mode)
                apply_option(bindings, &bindings->mode_options[i]);
        }
    }
}

/* Returns true if the mode has changed. */
static bool follow_mode(struct bindings *bindings, const struct bound_command *mode)
{
    evaluate_action(bindings, mode->action);
    uint64_t *rank = &bindings->mode_ranks[mode->command->mode];
    bool is_on = mode->action->value.numbers[0] != 0;
    if (is_on == (*rank != 0))
        return false;
    *rank = 0;
    if (is_on)
        *rank = ++bindings->last_rank;
    path_tree_write(bindings->tree, mode->path, &mode->action->value);
    return true;
}

bool modes_step(struct bindings *bindings)
{
    bool has_changed = false;
    for (size_t i = 0; i < bindings->command_count; i++) {
        if (bindings->commands[i].command->kind == COMMAND_MODE)
            has_changed |= follow_mode(bindings, &bindings->commands[i]);
    }
    if (!has_changed)
        return false;
    bindings->all_stale = true;
    precedence_update(bindings);
    modes_apply_options(bindings);
    return true;
}

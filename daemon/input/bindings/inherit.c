/* Carries the running state over to bindings that have been compiled anew. */
#include "modes.h"
#include "program.h"

/* The two versions of a player's bindings. */
struct succession {
    struct bindings *new;
    const struct bindings *old;
    mode_id old_modes[MAX_MODES + 1]; /* by the new id; MODE_GONE for one that is new */
};

static const mode_id MODE_GONE = UINT8_MAX;

static bool is_same_binding(const struct succession *succession, const struct binding *new,
                            const struct binding *old)
{
    if (new->source_count != old->source_count || new->modifier_count != old->modifier_count)
        return false;
    for (size_t i = 0; i < new->source_count; i++) {
        if (!sources_are_same(&new->sources[i], &old->sources[i]))
            return false;
    }
    return new->part == old->part &&
           succession->old_modes[new->mode] == old->mode &&new->activator ==
               old->activator &&new->toggles == old->toggles &&new->seconds ==
               old->seconds &&new->window == old->window;
}

static bool is_same_command(const struct command *a, const struct command *b)
{
    if (strcmp(a->action.key, b->action.key) != 0 || a->macro.press_count != b->macro.press_count)
        return false;
    for (size_t i = 0; i < a->macro.press_count; i++) {
        const struct macro_press *ours = &a->macro.presses[i];
        const struct macro_press *theirs = &b->macro.presses[i];
        if (ours->step != theirs->step || strcmp(ours->key, theirs->key) != 0)
            return false;
    }
    return memcmp(a->macro.durations, b->macro.durations, sizeof a->macro.durations) == 0;
}

/* True if only options and settings differ. All of the two versions' lists then line up. */
static bool is_unchanged(const struct succession *succession)
{
    const struct bindings *new = succession->new;
    const struct bindings *old = succession->old;
    if (new->count != old->count || new->command_count != old->command_count)
        return false;
    for (size_t i = 0; i < new->command_count; i++) {
        if (!is_same_command(new->commands[i].command, old->commands[i].command))
            return false;
    }
    for (size_t i = 0; i < new->count; i++) {
        if (new->all[i].action != old->all[i].action ||
            !is_same_binding(succession, &new->all[i], &old->all[i]))
            return false;
    }
    return true;
}

/* It looks in the same place first, so an unchanged line costs one comparison for each input. */
static const struct binding *find_binding(const struct succession *succession,
                                          const struct group *old, const struct binding *wanted,
                                          size_t place)
{
    for (size_t i = 0; i < old->count; i++) {
        const struct binding *binding = &old->bindings[(place + i) % old->count];
        if (is_same_binding(succession, wanted, binding))
            return binding;
    }
    return NULL;
}

/* Returns true if every binding of the old group is still there. */
static bool inherit_bindings(const struct succession *succession, struct group *group,
                             const struct group *old)
{
    size_t kept = 0;
    for (size_t i = 0; i < group->count; i++) {
        const struct binding *before = find_binding(succession, old, &group->bindings[i], i);
        if (before) {
            group->bindings[i].state = before->state;
            kept++;
        }
    }
    return kept >= old->count;
}

static bool have_same_option(const struct group *a, const struct group *b, enum option option)
{
    return a->own_options->values[option] == b->own_options->values[option];
}

/* Returns true if nothing that the old group could hold has been lost. */
static bool inherit_group(const struct succession *succession, struct bound_action *action,
                          const struct bound_action *old_action, const struct group *old)
{
    struct group *group = find_group(action, old->device_class);
    if (!group || !have_same_option(group, old, OPTION_TOGGLE))
        return false;
    bool has_kept_all = inherit_bindings(succession, group, old);
    group->state = old->state;
    if (!has_kept_all || !have_same_option(group, old, OPTION_DEBOUNCE))
        group->state.steady_until = 0;
    if (!has_kept_all) {
        memset(group->state.speed, 0, sizeof group->state.speed);
        return false;
    }
    if (old_action->toggled_by == old)
        action->toggled_by = group;
    return true;
}

static bool inherit_action(const struct succession *succession, struct bound_action *action,
                           const struct bound_action *old)
{
    bool has_kept_all = true;
    for (size_t i = 0; i < old->group_count; i++)
        has_kept_all &= inherit_group(succession, action, old, &old->groups[i]);
    if (has_kept_all)
        memcpy(action->payouts, old->payouts, sizeof action->payouts);
    return has_kept_all;
}

static const struct bound_command *find_command(const struct bindings *bindings,
                                                const struct command *wanted)
{
    for (size_t i = 0; i < bindings->command_count; i++) {
        if (strcmp(bindings->commands[i].command->action.key, wanted->action.key) == 0)
            return &bindings->commands[i];
    }
    return NULL;
}

static void inherit_modes(struct succession *succession)
{
    struct bindings *new = succession->new;
    const struct bindings *old = succession->old;
    memset(&succession->old_modes[1], MODE_GONE, MAX_MODES);
    new->last_rank = old->last_rank;
    for (size_t i = 0; i < old->command_count; i++) {
        const struct bound_command *before = &old->commands[i];
        if (before->command->kind != COMMAND_MODE)
            continue;
        const struct bound_command *now = find_command(new, before->command);
        if (!now) {
            path_tree_write(new->tree, before->path, &value_rest);
            continue;
        }
        succession->old_modes[now->command->mode] = before->command->mode;
        new->mode_ranks[now->command->mode] = old->mode_ranks[before->command->mode];
    }
    modes_apply_options(new);
}

static void inherit_commands(const struct succession *succession)
{
    for (size_t i = 0; i < succession->new->command_count; i++) {
        struct bound_command *bound = &succession->new->commands[i];
        const struct bound_command *before = find_command(succession->old, bound->command);
        if (!before)
            continue;
        inherit_action(succession, bound->action, before->action);
        bound->state = before->state;
    }
}

/* A binding that is on stays so until its release, even if its input is newly timed or no more. */
static void keep_only_what_is_on(struct bindings *bindings)
{
    for (size_t i = 0; i < bindings->count; i++) {
        struct binding *binding = &bindings->all[i];
        if (binding->source_count == 0)
            binding->state.on = false;
        binding->state.armed = binding->state.on;
        binding->state.needs_gap = false;
        if (binding->button && binding->state.on) {
            binding->button->state.is_down = true;
            binding->button->state.phase = PHASE_DECIDED;
            binding->button->state.pressed_on = binding->state.pressed_on;
        }
    }
    bindings_cancel(bindings, NULL);
}

bool bindings_inherit(struct bindings *bindings, const struct bindings *old)
{
    struct succession succession = {.new = bindings, .old = old};
    bindings->reporter = old->reporter;
    bindings->stock_keys = old->stock_keys;
    inherit_modes(&succession);
    inherit_commands(&succession);
    bool has_kept_all = true;
    for (size_t i = 0; i < bindings->list->count; i++)
        has_kept_all &= inherit_action(&succession, &bindings->actions[i], &old->actions[i]);

    if (!is_unchanged(&succession)) {
        keep_only_what_is_on(bindings);
        return has_kept_all;
    }
    for (size_t i = 0; i < bindings->button_count; i++)
        bindings->buttons[i].state = old->buttons[i].state;
    return has_kept_all;
}

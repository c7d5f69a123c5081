#include "bindings.h"

#include "evaluate.h"

static void mark_stale(struct bindings *bindings, size_t action)
{
    bindings->stale[action / WORD_BITS] |= (uint64_t)1 << action % WORD_BITS;
}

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

static void step_action(struct bindings *bindings, size_t index, nanoseconds now, double dt)
{
    struct bound_action *action = &bindings->actions[index];
    evaluate_action(bindings, action, now, dt);
    path_tree_write(bindings->tree, action->path, &action->value);
    if (action->moving) {
        bindings->needs_ticks = true;
        mark_stale(bindings, index);
    }
}

void bindings_step(struct bindings *bindings, nanoseconds now, double dt)
{
    size_t count = bindings->list->count;
    mark_readers(bindings, PATH_INPUT);
    if (bindings->all_stale) {
        evaluate_claims(bindings);
        for (size_t i = 0; i < count; i++)
            mark_stale(bindings, i);
    }

    bindings->needs_ticks = false;
    bindings->pulsing = false;
    for (size_t word = 0; word * WORD_BITS < count; word++) {
        uint64_t bits = bindings->stale[word];
        bindings->stale[word] = 0;
        for (; bits; bits &= bits - 1)
            step_action(bindings, word * WORD_BITS + (size_t)__builtin_ctzll(bits), now, dt);
    }
    bindings->all_stale = false;
    bindings->holding_off = false;
}

void bindings_end_step(struct bindings *bindings)
{
    mark_readers(bindings, PATH_ACTION);
}

void bindings_write(const struct bindings *bindings)
{
    for (size_t i = 0; i < bindings->list->count; i++)
        path_tree_write(bindings->tree, bindings->actions[i].path, &bindings->actions[i].value);
}

void bindings_set_reporter(struct bindings *bindings, const struct device_class *device_class)
{
    bindings->reporter = device_class;
}

void bindings_hold_off(struct bindings *bindings)
{
    bindings->holding_off = true;
}

void bindings_interrupt(struct bindings *bindings, const struct device_class *device_class)
{
    for (size_t i = 0; i < bindings->list->count; i++) {
        struct bound_action *action = &bindings->actions[i];
        for (size_t j = 0; j < action->group_count; j++) {
            struct group *group = &action->groups[j];
            if (device_class && group->pressed_on != device_class)
                continue;
            group->steady_until = 0;
            if (action->toggled_by == group)
                action->toggled_by = NULL;
        }
    }
    bindings->all_stale = true;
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

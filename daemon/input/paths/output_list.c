#include "output_list.h"

#include "alloc.h"

static const nanoseconds PUSH_LIFE = SECOND; /* longer than any frame of a game that is running */

void output_list_set(struct output_list *list, struct path_tree *tree, const struct output *output,
                     const union value *value, bool by_script)
{
    size_t index = 0;
    while (index < list->count && list->held[index].output != output)
        index++;
    bool was_held = index < list->count;
    bool is_held = value != NULL;
    union value kept = value_rest;
    if (is_held)
        kept = output_scale(output, *value, 1);
    path_id path = path_tree_add(tree, output->path, output->type, PATH_OUTPUT);
    if (was_held != is_held || !value_equal(output->type, path_tree_value(tree, path), &kept))
        list->changed = true;
    path_tree_write(tree, path, &kept);

    if (!is_held) {
        if (was_held)
            array_remove(list->held, &list->count, index, sizeof *list->held);
        return;
    }
    if (!was_held)
        list->count++;
    list->held = array_reserve(list->held, &list->capacity, list->count, sizeof *list->held);
    list->held[index] =
        (struct held_output){.output = output, .value = kept, .by_script = by_script};
}

static bool can_lapse(const struct held_output *held)
{
    return held->output->kind == OUTPUT_PUSH && !held->by_script;
}

void output_list_follow_time(struct output_list *list, struct path_tree *tree, nanoseconds now)
{
    for (size_t i = list->count; i-- > 0;) {
        struct held_output *held = &list->held[i];
        if (!can_lapse(held))
            continue;
        if (held->lapses == 0)
            held->lapses = now + PUSH_LIFE;
        else if (held->lapses <= now)
            output_list_set(list, tree, held->output, NULL, false);
    }
}

bool output_list_needs_time(const struct output_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (can_lapse(&list->held[i]))
            return true;
    }
    return false;
}

void output_list_end_script(struct output_list *list, struct path_tree *tree)
{
    for (size_t i = list->count; i-- > 0;) {
        if (list->held[i].by_script)
            output_list_set(list, tree, list->held[i].output, NULL, true);
    }
}

void output_list_inherit(struct output_list *list, struct path_tree *tree,
                         const struct output_list *old)
{
    for (size_t i = 0; i < old->count; i++) {
        if (!old->held[i].by_script)
            output_list_set(list, tree, old->held[i].output, &old->held[i].value, false);
    }
    if (old->count > 0)
        list->changed = true;
}

void output_list_finish(struct output_list *list)
{
    free(list->held);
}

/*
 * A wheel that is also a raw joystick reports each control twice. The user's line for the joystick
 * therefore replaces the game's line for the wheel, as it would in the same section.
 */
#include "program.h"

static bool replaces(const struct binding *own, const struct binding *other)
{
    return other->is_default && other->mode == own->mode &&
           (own->part == PART_WHOLE || own->part == other->part);
}

static void replace_defaults(const struct bindings *bindings, const struct binding *own,
                             const struct device_class *whole_class)
{
    const struct group *group = find_group(&bindings->actions[own->action], whole_class);
    for (size_t i = 0; group && i < group->count; i++)
        group->bindings[i].is_replaced |= replaces(own, &group->bindings[i]);
}

void bindings_follow_twins(struct bindings *bindings, twin_finder *find, const void *data)
{
    struct binding *end = bindings->all + bindings->count;
    for (struct binding *binding = bindings->all; binding < end; binding++) {
        bindings->all_stale |= binding->is_replaced;
        binding->is_replaced = false;
    }
    for (const struct binding *binding = bindings->all; binding < end; binding++) {
        if (binding->is_default || binding->passes || binding->source_count == 0)
            continue;
        const struct device_class *whole_class = find(data, binding->input.path);
        if (!whole_class)
            continue;
        replace_defaults(bindings, binding, whole_class);
        bindings->all_stale = true;
    }
}

bool bindings_line_is_replaced(const struct bindings *bindings, size_t row,
                               const struct device_class *device_class,
                               const struct bound_line *line)
{
    const struct group *group = find_group(&bindings->actions[row], device_class);
    for (size_t i = 0; group && i < group->count; i++) {
        const struct binding *binding = &group->bindings[i];
        if (binding->part == line->part && binding->mode == line->mode)
            return binding->is_replaced;
    }
    return false;
}

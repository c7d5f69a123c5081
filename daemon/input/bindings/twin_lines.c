#include "twin_lines.h"

#include "alloc.h"
#include "program.h"

static bool covers(enum part own, enum part other)
{
    return own == PART_WHOLE || own == other;
}

static bool replaces(const struct binding *own, const struct binding *other)
{
    return other->is_default && other->mode == own->mode && covers(own->part, other->part);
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

static bool names_twin(const struct bound_line *line, const struct twin_name *twin)
{
    for (size_t i = 0; i < line->chords.count; i++) {
        struct input_address address;
        input_find_path(chord_last(&line->chords.chords[i])->path, &address);
        if (address.device_class->has_guid && strcmp(address.unit, twin->unit) == 0)
            return true;
    }
    return false;
}

static bool row_replaces(const struct binding_table *table, size_t row,
                         const struct twin_name *twin, const struct bound_line *other)
{
    for (size_t class_index = 0; class_index < table->class_count; class_index++) {
        const struct table_entry *entry = binding_table_entry(table, row, class_index);
        for (size_t i = 0; i < entry->line_count; i++) {
            const struct bound_line *own = &entry->lines[i];
            if (!own->is_default && own->mode == other->mode && covers(own->part, other->part) &&
                names_twin(own, twin))
                return true;
        }
    }
    return false;
}

static void drop_replaced_lines(struct binding_table *table, size_t row,
                                const struct twin_name *twin)
{
    struct table_entry *entry =
        binding_table_entry_of(table, binding_table_action(table, row), twin->whole_class);
    for (size_t i = entry->line_count; i-- > 0;) {
        struct bound_line *line = &entry->lines[i];
        if (!line->is_default || !row_replaces(table, row, twin, line))
            continue;
        chord_list_finish(&line->chords);
        array_remove(entry->lines, &entry->line_count, i, sizeof *line);
    }
}

void binding_table_follow_twins(struct binding_table *table, const struct twin_name *twins,
                                size_t twin_count)
{
    for (size_t i = 0; i < twin_count; i++) {
        for (size_t row = 0; row < table->row_count; row++)
            drop_replaced_lines(table, row, &twins[i]);
    }
}

/* Finds the bindings of other actions that the same press would work. */
#include "binding_table.h"

/* A stick overlaps its own axes, and an axis both of its halves. */
static bool overlap(const struct chord_input *a, const struct chord_input *b)
{
    if (a->input == b->input)
        return a->half * b->half >= 0 && strcmp(a->path, b->path) == 0;
    return a->device_class == b->device_class && input_in_pair(a->input) &&
           a->input->family == b->input->family &&
           (path_has_prefix(a->path, b->path) || path_has_prefix(b->path, a->path));
}

static bool has_modifier(const struct chord *chord, const struct chord_input *modifier)
{
    for (size_t i = 0; i + 1 < chord->count; i++) {
        if (overlap(modifier, &chord->inputs[i]))
            return true;
    }
    return false;
}

/* A longer chord takes its input from a shorter one, so only equal modifiers clash. */
static bool clash(const struct chord *a, const struct chord *b)
{
    if (a->count != b->count || !overlap(chord_last(a), chord_last(b)))
        return false;
    for (size_t i = 0; i + 1 < a->count; i++) {
        if (!has_modifier(b, &a->inputs[i]))
            return false;
    }
    return true;
}

static const struct chord *find_clash(const struct chord_list *ours,
                                      const struct chord_list *theirs)
{
    for (size_t i = 0; i < theirs->count; i++) {
        for (size_t j = 0; j < ours->count; j++) {
            if (clash(&theirs->chords[i], &ours->chords[j]))
                return &theirs->chords[i];
        }
    }
    return NULL;
}

void binding_table_find_conflicts(const struct binding_table *table, const struct action *action,
                                  const struct bound_line *line,
                                  void (*found)(void *data, const struct conflict *conflict),
                                  void *data)
{
    for (size_t i = 0; i < table->actions->count * table->class_count; i++) {
        struct conflict conflict = {
            .action = &table->actions->actions[i / table->class_count],
            .device_class = device_class_at(i % table->class_count),
        };
        if (conflict.action->set != action->set)
            continue;
        for (conflict.part = 0; conflict.part < PART_COUNT; conflict.part++) {
            const struct bound_line *other = &table->entries[i].parts[conflict.part];
            if (other == line)
                continue;
            conflict.chord = find_clash(&line->chords, &other->chords);
            if (conflict.chord)
                found(data, &conflict);
        }
    }
}

#include "conflicts.h"

#include "key_names.h"

/* True if each of one chord's first inputs is among as many first inputs of the other. */
static bool have_same_inputs(const struct chord *a, const struct chord *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bool is_shared = false;
        for (size_t j = 0; j < count; j++)
            is_shared |= chord_inputs_overlap(&a->inputs[i], &b->inputs[j]);
        if (!is_shared)
            return false;
    }
    return true;
}

/*
 * A press goes to only one of the activators, and a longer chord takes it from a shorter one. So
 * only chords that are alike in both clash.
 */
static bool clash(const struct chord *a, const struct chord *b)
{
    if (a->count != b->count || a->is_simultaneous != b->is_simultaneous)
        return false;
    if (a->style.activator != b->style.activator)
        return false;
    if (a->is_simultaneous)
        return have_same_inputs(a, b, a->count);
    return chord_inputs_overlap(chord_last(a), chord_last(b)) &&
           have_same_inputs(a, b, a->count - 1);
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

static bool is_mode(const struct action *action)
{
    return command_of(action) && command_of(action)->kind == COMMAND_MODE;
}

/* That is mostly meant to go along with what the button does in the game, such as aiming. */
static bool switches_gyro(const struct action *action)
{
    const struct command *command = command_of(action);
    return command && (command->kind == COMMAND_GYRO_ON || command->kind == COMMAND_GYRO_OFF);
}

/* Two lines on one input are how a player writes Ctrl+C. */
static bool make_shortcut(const struct action *a, const struct action *b)
{
    if (!a->stands_for || !b->stands_for)
        return false;
    return key_is_modifier(a->stands_for->code) || key_is_modifier(b->stands_for->code);
}

/* A mode takes its inputs from the other lines, but never from those that switch modes. */
static bool are_on_together(const struct action *action, const struct bound_line *line,
                            const struct table_place *other)
{
    if (!command_of(action) && !command_of(other->action) && action->set != other->action->set)
        return false;
    if (action == other->action && line->is_default != other->line->is_default &&
        (bound_line_is_games_gyro(line) || bound_line_is_games_gyro(other->line)))
        return false;
    if (make_shortcut(action, other->action) || switches_gyro(action) ||
        switches_gyro(other->action))
        return false;
    return line->mode == other->line->mode || is_mode(action) || is_mode(other->action);
}

void conflicts_find(const struct binding_table *table, const struct action *action,
                    const struct bound_line *line, conflict_callback *found, void *data)
{
    for (size_t i = 0; i < table->row_count * table->class_count; i++) {
        const struct table_entry *entry = &table->entries[i];
        for (size_t index = 0; index < entry->line_count; index++) {
            struct table_place conflict = {
                .action = binding_table_action(table, i / table->class_count),
                .device_class = device_class_at(i % table->class_count),
                .line = &entry->lines[index],
            };
            if (conflict.line == line || !are_on_together(action, line, &conflict))
                continue;
            conflict.chord = find_clash(&line->chords, &conflict.line->chords);
            if (conflict.chord)
                found(data, &conflict);
        }
    }
}

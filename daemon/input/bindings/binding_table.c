#include "binding_table.h"

#include <assert.h>

#include "alloc.h"

void binding_table_finish(struct binding_table *table)
{
    for (size_t i = 0; i < table->row_count * table->class_count; i++) {
        struct table_entry *entry = &table->entries[i];
        for (size_t line = 0; line < entry->line_count; line++)
            chord_list_finish(&entry->lines[line].chords);
        free(entry->lines);
    }
    free(table->entries);
    free(table->mode_options);
    commands_finish(&table->commands);
    *table = (struct binding_table){0};
}

const struct action *binding_table_action(const struct binding_table *table, size_t row)
{
    assert(row < table->row_count);
    if (row < table->actions->count)
        return &table->actions->actions[row];
    return &table->commands.list[row - table->actions->count].action;
}

size_t binding_table_row(const struct binding_table *table, const struct action *action)
{
    const struct command *command = command_of(action);
    if (command)
        return table->actions->count + (size_t)(command - table->commands.list);
    return (size_t)(action - table->actions->actions);
}

const struct action *binding_table_find(const struct binding_table *table, const char *key)
{
    const struct action *action = action_list_find(table->actions, key, NULL);
    if (action)
        return action;
    const struct command *command = commands_find(&table->commands, key);
    if (!command)
        return NULL;
    return &command->action;
}

struct table_entry *binding_table_entry_of(const struct binding_table *table,
                                           const struct action *action,
                                           const struct device_class *device_class)
{
    return binding_table_entry(table, binding_table_row(table, action),
                               (size_t)(device_class - device_class_at(0)));
}

mode_id binding_table_find_mode(const struct binding_table *table, const char *name)
{
    if (!name)
        return NO_MODE;
    const struct command *command = commands_find_mode(&table->commands, name);
    if (!command)
        return NO_MODE;
    return command->mode;
}

const struct bound_line *table_entry_line(const struct table_entry *entry, mode_id mode,
                                          enum part part)
{
    for (size_t i = 0; i < entry->line_count; i++) {
        if (entry->lines[i].mode == mode && entry->lines[i].part == part)
            return &entry->lines[i];
    }
    return NULL;
}

const struct chord *table_entry_first_chord(const struct table_entry *entry)
{
    for (size_t i = 0; i < entry->line_count; i++) {
        if (entry->lines[i].chords.count > 0)
            return entry->lines[i].chords.chords;
    }
    return NULL;
}

/* An axis that works an action of any type as a button would has a threshold. */
static bool is_chord_affected(const struct table_entry *entry, const struct chord *chord,
                              enum value_type action_type, enum option option)
{
    bool acts_as_button = chord_is_timed(chord) || chord->style.toggles ||
                          (action_type == VALUE_AXIS && options_make_button(&entry->options));
    if (option == OPTION_THRESHOLD && acts_as_button)
        action_type = VALUE_BUTTON;
    return option_affects(option, action_type, chord_last(chord)->input);
}

bool table_entry_is_affected(const struct table_entry *entry, const struct action *action,
                             enum option option)
{
    for (size_t line = 0; line < entry->line_count; line++) {
        const struct chord_list *list = &entry->lines[line].chords;
        if (option == OPTION_LAST_WINS && !part_infos[entry->lines[line].part].direction)
            continue;
        for (size_t i = 0; i < list->count; i++) {
            if (is_chord_affected(entry, &list->chords[i], action->type, option))
                return true;
        }
    }
    return false;
}

static bool check_fit(const struct action *action, enum part part, const struct chord *chord,
                      struct failure *failure)
{
    const struct input *input = chord_last(chord)->input;
    enum value_type wanted_type = action->type;
    const char *dot = "";
    if (part != PART_WHOLE) {
        wanted_type = VALUE_AXIS;
        dot = ".";
    }
    size_t wanted = value_width(wanted_type);
    size_t given = value_width(input->type);
    if (wanted == given || (action->type == VALUE_BUTTON && input->type == VALUE_VEC2))
        return true;
    fail(failure, FAILURE_INVALID, "\"%s\" (%s) does not fit \"%s%s%s\" (%s)", input->name,
         value_type_names[input->type], action->name, dot, part_infos[part].name,
         value_type_names[wanted_type]);
    if (wanted == 2 && given == 1)
        failure_append(failure, "; bind it to a part, such as \"%s.up\"", action->name);
    if (wanted == 1 && given == 2)
        failure_append(failure, "; take one axis, such as \"%s/x\"", input->name);
    return false;
}

bool binding_check_fit(const struct action *action, enum part part, const struct chord_list *chords,
                       struct failure *failure)
{
    if (!part_check(part, action, failure))
        return false;
    for (size_t i = 0; i < chords->count; i++) {
        if (!check_fit(action, part, &chords->chords[i], failure))
            return false;
    }
    return true;
}

bool binding_check_option(const struct action *action, enum option option, struct failure *failure)
{
    if (action->type == VALUE_BUTTON || action->type == VALUE_AXIS ||
        !option_is_for_presses(option))
        return true;
    return fail(failure, FAILURE_INVALID,
                "%s is for buttons and triggers, and \"%s\" is of type %s",
                option_setting(option)->name, action->name, value_type_names[action->type]);
}

/* Nobody who toggles every button means the steering too, or the key that they hold for a mode. */
bool binding_takes_common_option(const struct action *action, enum option option)
{
    if (option != OPTION_TOGGLE && option != OPTION_TURBO)
        return true;
    return action->type == VALUE_BUTTON && !command_of(action);
}

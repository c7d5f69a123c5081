#include "binding_details.h"

#include "alloc.h"
#include "binding_text.h"
#include "conflicts.h"
#include "merge_layers.h"
#include "shape.h"

enum {
    RESPONSE_STEPS = 100,
};

static void write_action_key(struct writer *result, const char *member, const char *action,
                             enum part part)
{
    if (part == PART_WHOLE) {
        writer_text(result, member, action);
        return;
    }
    char *key = alloc_format("%s.%s", action, part_infos[part].name);
    writer_text(result, member, key);
    free(key);
}

static void write_section(struct writer *result, const struct binding_table *table,
                          const struct device_class *device_class, mode_id mode)
{
    if (mode == NO_MODE) {
        writer_text(result, "class", device_class->name);
        return;
    }
    const char *name = commands_mode(&table->commands, mode)->name;
    char *section = alloc_format("%s in %s", device_class->name, name);
    writer_text(result, "class", section);
    writer_text(result, "mode", name);
    free(section);
}

void write_line(struct writer *result, const struct binding_table *table,
                const struct table_place *place)
{
    const struct command *command = command_of(place->action);
    const struct device_class *device_class = place->device_class;
    if (command && command->kind == COMMAND_MODE) {
        writer_text(result, "action", command->name);
        writer_text(result, "class", "modes");
        device_class = NULL;
    } else {
        write_action_key(result, "action", place->action->name, place->line->part);
        write_section(result, table, device_class, place->line->mode);
    }
    char *text;
    if (place->chord)
        text = chord_format(place->chord, device_class);
    else
        text = chord_list_format(&place->line->chords, device_class);
    writer_text(result, "inputs", text);
    free(text);
}

static void write_slot(struct writer *result, const struct chord *chord,
                       const struct device_class *device_class)
{
    struct chord bare = *chord;
    bare.style = (struct press_style){0};
    char *inputs = chord_format(&bare, device_class);
    writer_begin_map(result, NULL);
    writer_text(result, "inputs", inputs);
    if (chord->style.activator != ACTIVATOR_PLAIN)
        writer_text(result, "press", activator_infos[chord->style.activator].word);
    if (chord->style.seconds != 0)
        writer_number(result, "seconds", chord->style.seconds);
    if (chord->style.toggles)
        writer_bool(result, "toggle", true);
    writer_end(result);
    free(inputs);
}

void write_each_slot(struct writer *result, const struct chord_list *chords,
                     const struct device_class *device_class)
{
    for (size_t i = 0; i < chords->count; i++) {
        if (!chords->chords[i].is_variant)
            write_slot(result, &chords->chords[i], device_class);
    }
}

static void write_step(struct writer *result, const struct macro *macro, size_t step)
{
    writer_begin_map(result, NULL);
    writer_begin_list(result, "actions");
    for (size_t i = 0; i < macro->press_count; i++) {
        const struct macro_press *press = &macro->presses[i];
        if (press->step == step)
            write_action_key(result, NULL, press->key, press->part);
    }
    writer_end(result);
    writer_number(result, "seconds", to_seconds(macro->durations[step]));
    writer_end(result);
}

void write_macro_steps(struct writer *result, const char *text)
{
    struct macro macro = {0};
    macro_parse(&macro, text, &(struct failure){0});
    writer_begin_list(result, "steps");
    for (size_t step = 0; step < macro.step_count; step++)
        write_step(result, &macro, step);
    writer_end(result);
    macro_finish(&macro);
}

struct conflict_list {
    struct writer *result;
    const struct binding_view *view;
    size_t room;
};

static void write_conflict(void *data, const struct table_place *conflict)
{
    struct conflict_list *list = data;
    if (list->room == 0)
        return;
    list->room--;
    writer_begin_map(list->result, NULL);
    writer_text(list->result, "app", list->view->scope.app);
    write_line(list->result, &list->view->table, conflict);
    writer_end(list->result);
}

void write_each_conflict(struct writer *result, const struct binding_view *view,
                         const struct action *action, const struct bound_line *line, size_t most)
{
    conflicts_find(&view->table, action, line, write_conflict,
                   &(struct conflict_list){result, view, most});
}

/* Writes members of a map. */
static void write_values(struct writer *result, const char *action, bool button,
                         const struct device_class *device_class, const struct options *options,
                         bool stick)
{
    writer_text(result, "class", device_class->name);
    writer_text(result, "action", action);
    for (enum option option = 0; option < OPTION_COUNT; option++) {
        double value = options->values[option];
        if (option == OPTION_DEAD_ZONE)
            value = shape_dead_zone(options, stick);
        writer_number(result, option_setting(option)->name, value);
    }
    if (button)
        return;
    writer_begin_list(result, "response");
    for (int step = 0; step <= RESPONSE_STEPS; step++) {
        double length = (double)step / RESPONSE_STEPS;
        writer_number(result, NULL, length * shape_gain(options, stick, length));
    }
    writer_end(result);
}

static bool has_stick(const struct device_class *device_class)
{
    bool found = false;
    for (size_t i = 0; i < device_class->input_count; i++)
        found |= (device_class->inputs[i].flags & INPUT_STICK) != 0;
    return found;
}

/* The options of "*" are those that hold for an action that no line names. */
static void write_common_options(struct writer *result, struct binding_view *view)
{
    struct action_list actions = {0};
    struct failure failure;
    action_list_add(&actions, &view->tree,
                    &(struct action_declaration){.name = "named_by_no_line", .type = VALUE_VEC2},
                    &failure);
    struct problems problems = {0};
    struct binding_table table;
    merge_layers(&table, &actions, &view->layers, NULL, &problems);
    for (size_t i = 0; i < table.class_count; i++) {
        const struct device_class *device_class = device_class_at(i);
        writer_begin_map(result, NULL);
        write_values(result, "*", false, device_class, &table.entries[i].options,
                     has_stick(device_class));
        writer_begin_list(result, "effective");
        for (enum option option = 0; option < OPTION_COUNT; option++) {
            if (option_could_affect_class(option, device_class))
                writer_text(result, NULL, option_setting(option)->name);
        }
        writer_end(result);
        writer_end(result);
    }
    binding_table_finish(&table);
    problems_finish(&problems);
    action_list_finish(&actions);
}

static void write_entry(struct writer *result, const struct action *action,
                        const struct device_class *device_class, const struct table_entry *entry)
{
    const struct chord *chord = table_entry_first_chord(entry);
    if (!chord)
        return;
    writer_begin_map(result, NULL);
    write_values(result, action->name, action->type == VALUE_BUTTON, device_class, &entry->options,
                 chord_last(chord)->input->flags & INPUT_STICK);
    writer_begin_list(result, "effective");
    for (enum option option = 0; option < OPTION_COUNT; option++) {
        if (table_entry_is_affected(entry, action, option))
            writer_text(result, NULL, option_setting(option)->name);
    }
    writer_end(result);
    writer_end(result);
}

void write_options(struct writer *result, struct binding_view *view)
{
    const struct binding_table *table = &view->table;
    writer_begin_list(result, "options");
    write_common_options(result, view);
    for (size_t i = 0; i < view->actions.count * table->class_count; i++)
        write_entry(result, &view->actions.actions[i / table->class_count],
                    device_class_at(i % table->class_count), &table->entries[i]);
    writer_end(result);
}

#include "binding_details.h"

#include "alloc.h"
#include "results.h"
#include "shape.h"

enum {
    RESPONSE_STEPS = 100,
    MAX_LISTED_CONFLICTS = 8, /* of each line, or a listing could grow as the square of its lines */
};

void write_action_key(struct writer *result, const struct action *action, enum part part)
{
    if (part == PART_WHOLE) {
        writer_text(result, "action", action->name);
        return;
    }
    char *key = alloc_format("%s.%s", action->name, part_infos[part].name);
    writer_text(result, "action", key);
    free(key);
}

struct conflict_list {
    struct writer *result;
    const char *app;
    size_t room;
};

static void write_conflict(void *data, const struct conflict *conflict)
{
    struct conflict_list *list = data;
    if (list->room == 0)
        return;
    list->room--;
    writer_begin_map(list->result, NULL);
    writer_text(list->result, "app", list->app);
    write_action_key(list->result, conflict->action, conflict->part);
    write_chords(list->result, &(struct chord_list){(struct chord *)conflict->chord, 1, 1},
                 conflict->device_class);
    writer_end(list->result);
}

void write_each_conflict(struct writer *result, const struct binding_view *view, const char *app,
                         const struct action *action, const struct bound_line *line)
{
    binding_table_find_conflicts(&view->table, action, line, write_conflict,
                                 &(struct conflict_list){result, app, SIZE_MAX});
}

void write_line_conflicts(struct writer *result, const struct binding_view *view,
                          const struct action *action, const struct bound_line *line)
{
    writer_begin_list(result, "conflicts");
    binding_table_find_conflicts(
        &view->table, action, line, write_conflict,
        &(struct conflict_list){result, view->scope.app, MAX_LISTED_CONFLICTS});
    writer_end(result);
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
    binding_table_init(&table, &actions, &view->layers, NULL, &problems);
    for (size_t i = 0; i < table.entry_count; i++) {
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
    for (size_t i = 0; i < table->entry_count; i++)
        write_entry(result, &view->actions.actions[i / table->class_count],
                    device_class_at(i % table->class_count), &table->entries[i]);
    writer_end(result);
}

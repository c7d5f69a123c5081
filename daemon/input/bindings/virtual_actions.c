#include "virtual_actions.h"

#include "alloc.h"

/* A flick is made with a stick, and so takes that. */
static bool shares_control(const struct chord_input *taken, const struct chord_input *other)
{
    if (chord_inputs_overlap(taken, other))
        return true;
    const struct input *whole = taken->input;
    if (input_in_pair(whole))
        whole = &taken->device_class->inputs[whole->family];
    const char *shared = input_shared_control(whole);
    return shared && input_in_pair(other->input) && path_has_prefix(other->path, shared);
}

static void remove_input(struct chord_list *list, const struct chord_input *taken)
{
    for (size_t i = list->count; i-- > 0;) {
        struct chord *chord = &list->chords[i];
        if (chord->count > 1 || !shares_control(taken, chord->inputs))
            continue;
        free(chord->inputs[0].path);
        array_remove(list->chords, &list->count, i, sizeof *chord);
    }
}

/* The game's default lines for virtual actions. */
struct default_lines {
    struct bound_line **list;
    size_t count;
    size_t capacity;
};

typedef void line_visitor(void *data, const struct action *action,
                          const struct device_class *device_class, struct bound_line *line);

static void visit_lines(const struct binding_table *table, line_visitor *visit, void *data)
{
    for (size_t i = 0; i < table->row_count * table->class_count; i++) {
        for (size_t line = 0; line < table->entries[i].line_count; line++)
            visit(data, binding_table_action(table, i / table->class_count),
                  device_class_at(i % table->class_count), &table->entries[i].lines[line]);
    }
}

static void collect_default(void *data, const struct action *action,
                            const struct device_class *device_class, struct bound_line *line)
{
    struct default_lines *defaults = data;
    if (!action->is_virtual || !line->is_default || line->chords.count == 0)
        return;
    defaults->list = array_reserve(defaults->list, &defaults->capacity, defaults->count + 1,
                                   sizeof(struct bound_line *));
    defaults->list[defaults->count++] = line;
}

static bool is_running_macro(const struct action *action)
{
    return command_of(action) && command_of(action)->macro.step_count > 0;
}

/* A mode and a chord take their inputs by themselves, and only while they apply. */
static void take_from_defaults(void *data, const struct action *action,
                               const struct device_class *device_class, struct bound_line *line)
{
    const struct default_lines *defaults = data;
    if (line->is_default || line->mode != NO_MODE)
        return;
    if (!action->stands_for && !is_running_macro(action))
        return;
    for (size_t i = 0; i < line->chords.count; i++) {
        const struct chord *chord = &line->chords.chords[i];
        if (chord->count > 1 || activator_spares_quick_press(chord->style.activator))
            continue;
        for (size_t other = 0; other < defaults->count; other++)
            remove_input(&defaults->list[other]->chords, chord->inputs);
    }
}

void virtual_actions_take_inputs(struct binding_table *table)
{
    if (!table->actions->has_virtual)
        return;
    struct default_lines defaults = {0};
    visit_lines(table, collect_default, &defaults);
    visit_lines(table, take_from_defaults, &defaults);
    free(defaults.list);
}

struct survey {
    const struct action_list *actions;
    const struct ini_file *app_file;
    struct virtual_use use;
};

static unsigned desk_use_of(const struct device_class *device_class)
{
    if (device_class->has_keys)
        return USES_KEYBOARD;
    if (strcmp(device_class->name, "mouse") == 0)
        return USES_MOUSE;
    return 0;
}

static void note_read(struct survey *survey, const struct ini_file *file,
                      const struct chord_input *input)
{
    survey->use.remapped |= desk_use_of(input->device_class);
    if (file == survey->app_file)
        survey->use.remapped_for_app |= desk_use_of(input->device_class);
}

static void note_worked(struct survey *survey, const struct action *action)
{
    survey->use.works_desk |= action->stands_for != NULL;
    survey->use.works_pad |= action->is_virtual && !action->stands_for;
}

static void note_macro(struct survey *survey, const struct macro *macro)
{
    for (size_t i = 0; i < macro->press_count; i++)
        note_worked(survey, action_list_find(survey->actions, macro->presses[i].key, NULL));
}

/*
 * The game's default lines for the gyro act only on request, and call for no device by themselves.
 */
static void survey_line(void *data, const struct action *action,
                        const struct device_class *device_class, struct bound_line *line)
{
    struct survey *survey = data;
    for (size_t i = 0; i < line->chords.count; i++) {
        const struct chord *chord = &line->chords.chords[i];
        if (line->is_default && device_class->has_keys)
            survey->use.stock_keys_work_pad = true;
        else if (!line->is_default || !(chord_last(chord)->input->flags & INPUT_GYRO))
            note_worked(survey, action);
        for (size_t j = chord_modifier_count(chord); j < chord->count && !line->is_default; j++)
            note_read(survey, line->file, &chord->inputs[j]);
    }
    if (line->chords.count > 0 && command_of(action))
        note_macro(survey, &command_of(action)->macro);
}

struct virtual_use virtual_use_find(const struct binding_table *table,
                                    const struct link_list *links, const struct ini_file *app_file)
{
    struct survey survey = {.actions = table->actions, .app_file = app_file};
    if (!table->actions->has_virtual)
        return survey.use;
    visit_lines(table, survey_line, &survey);
    for (size_t i = 0; i < links->count; i++) {
        const struct link *link = &links->list[i];
        survey.use.works_desk |= desk_use_of(link->target.device_class) != 0;
        if (link->file)
            note_read(&survey, link->file, &link->source);
    }
    return survey.use;
}

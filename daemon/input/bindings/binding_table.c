#include "binding_table.h"

#include <stdio.h>

#include "alloc.h"
#include "spelling.h"

enum {
    MAX_SUGGESTIONS = 4,
    MAX_BINDINGS = 16384, /* in one file */
};

/* One file on its way into the table. */
struct layer {
    struct binding_table *table;
    const struct ini_file *file;
    bool strict;
    const struct name_map *device_names; /* NULL where any will do */
    size_t binding_count;
    size_t unknown_actions;
    unsigned char *option_ranks; /* of the line that set each option of each entry */
};

/* What a line's section and key say. */
struct target {
    struct line_key key;
    const struct action *action; /* NULL for "*", and for one that the game lacks */
};

static struct table_entry *entry_of(const struct layer *layer, const struct action *action,
                                    const struct device_class *device_class)
{
    return binding_table_entry(layer->table, (size_t)(action - layer->table->actions->actions),
                               (size_t)(device_class - device_class_at(0)));
}

static bool has_part(const struct action *action, enum part part)
{
    return part == PART_WHOLE ||
           (action->type != VALUE_BUTTON && value_width(action->type) == part_infos[part].width);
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
    if (!has_part(action, part))
        return fail(failure, FAILURE_INVALID, "\"%s\" is of type %s, which has no part \"%s\"",
                    action->name, value_type_names[action->type], part_infos[part].name);
    for (size_t i = 0; i < chords->count; i++) {
        if (!check_fit(action, part, &chords->chords[i], failure))
            return false;
    }
    return true;
}

static bool check_device_names(const struct layer *layer, const struct chord_list *chords,
                               struct failure *failure)
{
    if (!layer->device_names)
        return true;
    for (size_t i = 0; i < chords->count; i++) {
        struct input_address address;
        uint32_t index;
        input_find_path(chord_last(&chords->chords[i])->path, &address);
        if (address.device_class->has_guid && !is_guid(address.unit) &&
            !name_map_find(layer->device_names, address.unit, strlen(address.unit), &index))
            return fail(failure, FAILURE_INVALID,
                        "\"%s\" is no GUID, and interactd.ini has no [device %s]", address.unit,
                        address.unit);
    }
    return true;
}

static bool check_binding(struct layer *layer, const struct ini_line *line,
                          const struct target *target, const struct chord_list *chords,
                          struct failure *failure)
{
    const struct line_key *key = &target->key;
    layer->binding_count += chords->count;
    if (layer->binding_count > MAX_BINDINGS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d bindings", MAX_BINDINGS);
    if (!check_device_names(layer, chords, failure))
        return false;

    int earlier_line = line->earlier_line;
    if (target->action) {
        if (!binding_check_fit(target->action, key->part, chords, failure))
            return false;
        const struct bound_line *bound =
            &entry_of(layer, target->action, key->device_class)->parts[key->part];
        earlier_line = 0;
        if (bound->file == layer->file)
            earlier_line = bound->line;
    }
    if (earlier_line)
        return fail(failure, FAILURE_INVALID,
                    "\"%s\" is already bound on line %d; list all of its inputs there, with commas",
                    line->key, earlier_line);
    return true;
}

static bool apply_binding(struct layer *layer, const struct ini_line *line,
                          const struct target *target, struct failure *failure)
{
    const struct line_key *key = &target->key;
    struct chord_list chords = {0};
    bool is_valid = chord_list_parse(&chords, key->device_class, line->value, failure) &&
                    check_binding(layer, line, target, &chords, failure);
    if (!is_valid || !target->action) {
        chord_list_finish(&chords);
        return is_valid;
    }

    /* It replaces the same part in earlier layers, or all their parts if it binds the whole. */
    struct bound_line *parts = entry_of(layer, target->action, key->device_class)->parts;
    for (enum part other = 0; other < PART_COUNT; other++) {
        if (parts[other].file != layer->file && (other == key->part || key->part == PART_WHOLE)) {
            chord_list_finish(&parts[other].chords);
            parts[other].file = NULL;
        }
    }
    parts[key->part] =
        (struct bound_line){.chords = chords, .file = layer->file, .line = line->line};
    return true;
}

static void store_option(struct layer *layer, const struct target *target, double value)
{
    struct binding_table *table = layer->table;
    const struct line_key *key = &target->key;
    unsigned char rank = line_key_rank(key);
    size_t first = 0;
    size_t end = table->actions->count;
    if (target->action) {
        first = (size_t)(target->action - table->actions->actions);
        end = first + 1;
    }
    for (size_t i = first * table->class_count; i < end * table->class_count; i++) {
        unsigned char *held = &layer->option_ranks[i * OPTION_COUNT + key->option];
        if (rank < *held)
            continue;
        if (key->device_class && key->device_class != device_class_at(i % table->class_count))
            continue;
        table->entries[i].options.values[key->option] = value;
        *held = rank;
    }
}

bool binding_check_option(const struct action *action, enum option option, struct failure *failure)
{
    if (action->type == VALUE_BUTTON || !option_is_for_buttons(option))
        return true;
    return fail(failure, FAILURE_INVALID, "%s is for buttons, and \"%s\" is of type %s",
                option_setting(option)->name, action->name, value_type_names[action->type]);
}

static bool apply_option(struct layer *layer, const struct ini_line *line,
                         const struct target *target, struct failure *failure)
{
    struct setting_value value;
    if (!setting_parse(option_setting(target->key.option), line->value, &value, failure))
        return false;
    if (target->action && !binding_check_option(target->action, target->key.option, failure))
        return false;
    if (target->action || line_key_is_for_all(&target->key))
        store_option(layer, target, value.number);
    return true;
}

static bool reject_suffix(const struct line_key *key, struct failure *failure)
{
    struct spelling spelling = option_spelling(key->suffix);
    for (enum part part = 1; part < PART_COUNT; part++)
        spelling_offer(&spelling, part_infos[part].name);
    fail(failure, FAILURE_INVALID, "\"%.128s\" is neither a part nor an option", key->suffix);
    spelling_suggest(&spelling, failure);
    return false;
}

/* A script's own key may have a dot too, so after an action only a near miss is a mistake. */
static bool check_dotted_setting(const struct target *target, struct failure *failure)
{
    const struct line_key *key = &target->key;
    bool is_for_all = strcmp(key->name, "*") == 0;
    if (!*key->suffix || (!target->action && !is_for_all))
        return true;
    struct spelling spelling = option_spelling(key->suffix);
    if (!is_for_all && !spelling_is_slip(&spelling))
        return true;
    return option_refuse_misspelt(&spelling, failure);
}

/* Finding the nearest of a thousand names takes milliseconds, so only the first few get that. */
static bool reject_action(struct layer *layer, const char *name, struct failure *failure)
{
    static const struct action_list none;
    layer->unknown_actions++;
    if (layer->unknown_actions > MAX_SUGGESTIONS)
        return action_list_find(&none, name, failure);
    return action_list_find(layer->table->actions, name, failure);
}

static bool apply_line(struct layer *layer, const struct ini_line *line, const struct line_key *key,
                       struct failure *failure)
{
    struct target target = {.key = *key,
                            .action = action_list_find(layer->table->actions, key->name, NULL)};
    if (key->kind == KEY_OF_SETTING)
        return check_dotted_setting(&target, failure);
    if (key->kind == KEY_WITH_BAD_SUFFIX)
        return reject_suffix(key, failure);
    if (!target.action && option_find(line->key) != OPTION_COUNT)
        return option_refuse_alone(line->key, failure);
    if (!target.action && key->kind == KEY_OF_BINDING && strcmp(key->name, "*") == 0)
        return fail(failure, FAILURE_INVALID, "\"*\" takes only an option, as in \"*.dead_zone\"");
    if (!target.action && !line_key_is_for_all(key) && layer->strict)
        return reject_action(layer, key->name, failure);
    if (key->kind == KEY_OF_OPTION)
        return apply_option(layer, line, &target, failure);
    return apply_binding(layer, line, &target, failure);
}

static void reject_section(const struct layer *layer, const struct ini_line *line,
                           struct problems *problems)
{
    struct spelling spelling = {.typed = line->section};
    spelling_offer(&spelling, "settings");
    spelling_offer(&spelling, "remap");
    spelling_offer(&spelling, "haptics");
    for (size_t i = 0; device_class_at(i); i++)
        spelling_offer(&spelling, device_class_at(i)->name);
    struct failure failure;
    fail(&failure, FAILURE_INVALID,
         "[%.128s] is neither a device class, [settings], [remap] nor [haptics]", line->section);
    spelling_suggest(&spelling, &failure);
    problems_add(problems, layer->file->file, line->section_line, failure.message);
}

static bool is_read_elsewhere(const char *section)
{
    return strcmp(section, "remap") == 0 || strcmp(section, "haptics") == 0;
}

static void apply_layer(struct layer *layer, struct problems *problems)
{
    const struct ini_file *file = layer->file;
    problems_add_all(problems, &file->problems);
    for (size_t i = 0; i < file->count; i++) {
        if (problems_overwhelm(problems) || layer->binding_count > MAX_BINDINGS)
            return;
        const struct ini_line *line = &file->lines[i];
        struct line_key key = line_key_parse(line->section, line->key);
        struct failure failure;
        if (key.kind == KEY_OF_OTHER_SECTION) {
            bool is_first_of_section = i == 0 || line[-1].section != line->section;
            if (is_first_of_section && !is_read_elsewhere(line->section))
                reject_section(layer, line, problems);
        } else if (!apply_line(layer, line, &key, &failure)) {
            problems_add(problems, file->file, line->line, failure.message);
        }
    }
}

void binding_table_init(struct binding_table *table, const struct action_list *actions,
                        const struct layers *layers, const struct name_map *device_names,
                        struct problems *problems)
{
    *table = (struct binding_table){.actions = actions};
    while (device_class_at(table->class_count))
        table->class_count++;
    size_t entry_count = actions->count * table->class_count;
    table->entry_count = entry_count;
    table->entries = alloc_zeroed(entry_count, sizeof *table->entries);
    struct options defaults = options_default();
    for (size_t i = 0; i < entry_count; i++)
        table->entries[i].options = defaults;

    for (size_t i = 0; i < layers->count; i++) {
        struct layer layer = {
            .table = table,
            .file = layers->files[i],
            .strict = i < layers->strict_count,
            .option_ranks = alloc_zeroed(entry_count, OPTION_COUNT),
        };
        if (i >= layers->game_count)
            layer.device_names = device_names;
        apply_layer(&layer, problems);
        free(layer.option_ranks);
    }
}

void binding_table_finish(struct binding_table *table)
{
    for (size_t i = 0; i < table->entry_count; i++) {
        for (enum part part = 0; part < PART_COUNT; part++)
            chord_list_finish(&table->entries[i].parts[part].chords);
    }
    free(table->entries);
    *table = (struct binding_table){0};
}

bool table_entry_is_affected(const struct table_entry *entry, const struct action *action,
                             enum option option)
{
    for (enum part part = 0; part < PART_COUNT; part++) {
        const struct chord_list *list = &entry->parts[part].chords;
        for (size_t i = 0; i < list->count; i++) {
            if (option_affects(option, action->type, chord_last(&list->chords[i])->input))
                return true;
        }
    }
    return false;
}

const struct chord *table_entry_first_chord(const struct table_entry *entry)
{
    for (enum part part = 0; part < PART_COUNT; part++) {
        if (entry->parts[part].chords.count > 0)
            return entry->parts[part].chords.chords;
    }
    return NULL;
}

#include "merge_layers.h"

#include <limits.h>
#include <stdio.h>

#include "alloc.h"
#include "binding_text.h"
#include "spelling.h"
#include "virtual_actions.h"

/* The limits are for one file. */
enum {
    MAX_SUGGESTIONS = 4,
    MAX_BINDINGS = 16384,
    MAX_TIMED_BINDINGS = 256,
    MAX_MODE_OPTIONS = 256,
};

/* One file on its way into the table. */
struct layer {
    struct binding_table *table;
    const struct ini_file *file;
    unsigned index;
    bool is_default;
    bool strict;
    const struct name_map *device_names; /* NULL where any will do */
    size_t binding_count;
    size_t timed_count;
    size_t mode_option_count;
    size_t unknown_actions;
    unsigned char *option_ranks; /* of the line that set each option of each entry */
};

/* What a line's section and key say. */
struct target {
    struct line_key key;
    mode_id mode;
    const struct action *action; /* NULL for "*", and for one that the game lacks */
};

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

static bool check_limits(struct layer *layer, const struct chord_list *chords,
                         struct failure *failure)
{
    layer->binding_count += chords->count;
    if (layer->binding_count > MAX_BINDINGS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d bindings", MAX_BINDINGS);
    size_t timed_count = layer->timed_count;
    for (size_t i = 0; i < chords->count; i++)
        timed_count += chord_is_timed(&chords->chords[i]);
    if (timed_count > MAX_TIMED_BINDINGS)
        return fail(failure, FAILURE_LIMIT,
                    "past the limit of %d taps, holds, doubles, releases and \"&\" chords",
                    MAX_TIMED_BINDINGS);
    layer->timed_count = timed_count;
    return true;
}

/* Returns the line of the same file that binds the target already, or 0. */
static int find_earlier_line(const struct layer *layer, const struct ini_line *line,
                             const struct target *target)
{
    if (!target->action || target->key.kind == KEY_OF_MODE)
        return line->earlier_line;
    const struct bound_line *bound = table_entry_line(
        binding_table_entry_of(layer->table, target->action, target->key.device_class),
        target->mode, target->key.part);
    if (!bound || bound->file != layer->file)
        return 0;
    return bound->line;
}

/* The chords have to be finished after a failure too. */
static bool read_chords(struct layer *layer, const struct ini_line *line,
                        const struct target *target, struct chord_list *out_chords,
                        struct failure *failure)
{
    if (!chord_list_parse(out_chords, target->key.device_class, line->value, failure))
        return false;
    if (!check_limits(layer, out_chords, failure))
        return false;
    if (!check_device_names(layer, out_chords, failure))
        return false;
    if (target->action && !binding_check_fit(target->action, target->key.part, out_chords, failure))
        return false;
    int earlier_line = find_earlier_line(layer, line, target);
    if (earlier_line)
        return fail(failure, FAILURE_INVALID,
                    "\"%s\" is already bound on line %d; list all of its inputs there, with commas",
                    line->key, earlier_line);
    return true;
}

/* A line replaces the same part in earlier layers, or all their parts if it binds the whole. */
static bool replaces(const struct bound_line *new, const struct bound_line *old)
{
    return old->file != new->file && old->mode == new->mode &&
           (old->part == new->part || (new->part == PART_WHOLE && !bound_line_is_games_gyro(old)));
}

static bool comes_before(const struct bound_line *a, const struct bound_line *b)
{
    if (a->mode != b->mode)
        return a->mode < b->mode;
    return a->part < b->part;
}

/* Takes over the line's chords. */
static void put_line(struct table_entry *entry, const struct bound_line *line)
{
    for (size_t i = entry->line_count; i-- > 0;) {
        if (!replaces(line, &entry->lines[i]))
            continue;
        chord_list_finish(&entry->lines[i].chords);
        array_remove(entry->lines, &entry->line_count, i, sizeof *line);
    }
    entry->lines =
        array_reserve(entry->lines, &entry->line_capacity, entry->line_count + 1, sizeof *line);
    size_t place = entry->line_count++;
    for (; place > 0 && comes_before(line, &entry->lines[place - 1]); place--)
        entry->lines[place] = entry->lines[place - 1];
    entry->lines[place] = *line;
}

/* A line of [modes] may name inputs of any class, and each goes into the entry of its own. */
static void put_mode_line(const struct layer *layer, const struct action *mode,
                          const struct bound_line *line)
{
    for (size_t class_index = 0; class_index < layer->table->class_count; class_index++) {
        const struct device_class *device_class = device_class_at(class_index);
        struct bound_line own = *line;
        own.chords = (struct chord_list){0};
        for (size_t i = 0; i < line->chords.count; i++) {
            if (chord_last(&line->chords.chords[i])->device_class == device_class)
                chord_list_add(&own.chords, &line->chords.chords[i]);
        }
        put_line(binding_table_entry_of(layer->table, mode, device_class), &own);
    }
}

static bool apply_binding(struct layer *layer, const struct ini_line *line,
                          const struct target *target, struct failure *failure)
{
    struct bound_line bound = {
        .mode = target->mode,
        .part = target->key.part,
        .file = layer->file,
        .line = line->line,
        .is_default = layer->is_default,
    };
    bool is_valid = read_chords(layer, line, target, &bound.chords, failure);
    if (is_valid && target->action && target->key.kind == KEY_OF_BINDING) {
        put_line(binding_table_entry_of(layer->table, target->action, target->key.device_class),
                 &bound);
        return true;
    }
    if (is_valid && target->action)
        put_mode_line(layer, target->action, &bound);
    chord_list_finish(&bound.chords);
    return is_valid;
}

static void store_option_in_row(struct layer *layer, const struct line_key *key, size_t row,
                                double value)
{
    size_t class_count = layer->table->class_count;
    for (size_t i = 0; i < class_count; i++) {
        unsigned char *rank =
            &layer->option_ranks[(row * class_count + i) * OPTION_COUNT + key->option];
        if (line_key_rank(key) < *rank)
            continue;
        if (key->device_class && key->device_class != device_class_at(i))
            continue;
        binding_table_entry(layer->table, row, i)->options.values[key->option] = value;
        *rank = line_key_rank(key);
    }
}

static void store_option(struct layer *layer, const struct target *target, double value)
{
    const struct binding_table *table = layer->table;
    if (target->action) {
        store_option_in_row(layer, &target->key, binding_table_row(table, target->action), value);
        return;
    }
    for (size_t row = 0; row < table->row_count; row++) {
        if (binding_takes_common_option(binding_table_action(table, row), target->key.option))
            store_option_in_row(layer, &target->key, row, value);
    }
}

static bool store_mode_option(struct layer *layer, const struct target *target, double value,
                              struct failure *failure)
{
    if (layer->mode_option_count == MAX_MODE_OPTIONS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d options in modes",
                    MAX_MODE_OPTIONS);
    layer->mode_option_count++;

    struct binding_table *table = layer->table;
    struct mode_option option = {
        .mode = target->mode,
        .row = EVERY_ROW,
        .device_class = target->key.device_class,
        .option = target->key.option,
        .value = value,
        .precedence = layer->index * (UCHAR_MAX + 1) + line_key_rank(&target->key),
    };
    if (target->action)
        option.row = binding_table_row(table, target->action);
    table->mode_options = array_reserve(table->mode_options, &table->mode_option_capacity,
                                        table->mode_option_count + 1, sizeof option);
    size_t place = table->mode_option_count++;
    for (; place > 0 && table->mode_options[place - 1].precedence > option.precedence; place--)
        table->mode_options[place] = table->mode_options[place - 1];
    table->mode_options[place] = option;
    return true;
}

static bool apply_option(struct layer *layer, const struct ini_line *line,
                         const struct target *target, struct failure *failure)
{
    struct setting_value value;
    if (!setting_parse(option_setting(target->key.option), line->value, &value, failure))
        return false;
    if (target->action && !binding_check_option(target->action, target->key.option, failure))
        return false;
    if (!target->action && !line_key_is_for_all(&target->key))
        return true;
    if (target->mode != NO_MODE)
        return store_mode_option(layer, target, value.number, failure);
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
    if (key->mode)
        return fail(failure, FAILURE_INVALID,
                    "a mode can change an option, such as \"look.sensitivity\", but no setting");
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

static bool apply_action_line(struct layer *layer, const struct ini_line *line,
                              struct target *target, struct failure *failure)
{
    const struct line_key *key = &target->key;
    target->action = binding_table_find(layer->table, key->name);
    if (key->kind == KEY_OF_SETTING)
        return check_dotted_setting(target, failure);
    if (key->kind == KEY_WITH_BAD_SUFFIX)
        return reject_suffix(key, failure);
    if (!target->action && option_find(line->key) != OPTION_COUNT)
        return option_refuse_alone(line->key, failure);
    if (!target->action && key->kind == KEY_OF_BINDING && strcmp(key->name, "*") == 0)
        return fail(failure, FAILURE_INVALID, "\"*\" takes only an option, as in \"*.dead_zone\"");
    if (!target->action && !line_key_is_for_all(key) && layer->strict)
        return reject_action(layer, key->name, failure);
    if (key->kind == KEY_OF_OPTION)
        return apply_option(layer, line, target, failure);
    return apply_binding(layer, line, target, failure);
}

/* A line whose mode is missing from the table has been reported along with the commands. */
static bool apply_line(struct layer *layer, const struct ini_line *line, struct failure *failure)
{
    struct target target = {.key = line_key_parse(line->section, line->key)};
    target.mode = binding_table_find_mode(layer->table, target.key.mode);
    if (target.key.kind == KEY_OF_OTHER_SECTION || target.key.kind == KEY_OF_MACRO)
        return true;
    if (target.key.mode && target.mode == NO_MODE)
        return true;
    if (target.key.kind != KEY_OF_MODE)
        return apply_action_line(layer, line, &target, failure);

    const struct command *mode = commands_find_mode(&layer->table->commands, line->key);
    if (!mode)
        return true;
    target.action = &mode->action;
    return apply_binding(layer, line, &target, failure);
}

static void apply_layer(struct layer *layer, struct problems *problems)
{
    const struct ini_file *file = layer->file;
    problems_add_all(problems, &file->problems);
    for (size_t i = 0; i < file->count; i++) {
        if (problems_overwhelm(problems) || layer->binding_count > MAX_BINDINGS)
            return;
        const struct ini_line *line = &file->lines[i];
        struct failure failure;
        bool is_first_of_section = i == 0 || line[-1].section != line->section;
        if (is_first_of_section &&
            !section_check_in_layer(line->section, layer->is_default, &failure))
            problems_add(problems, file->file, line->section_line, failure.message);
        if (!apply_line(layer, line, &failure))
            problems_add(problems, file->file, line->line, failure.message);
    }
}

void merge_layers(struct binding_table *out_table, const struct action_list *actions,
                  const struct layers *layers, const struct name_map *device_names,
                  struct problems *problems)
{
    struct binding_table *table = out_table;
    *table = (struct binding_table){.actions = actions};
    commands_init(&table->commands, actions, layers, problems);
    table->row_count = actions->count + table->commands.count;
    while (device_class_at(table->class_count))
        table->class_count++;
    size_t entry_count = table->row_count * table->class_count;
    table->entries = alloc_zeroed(entry_count, sizeof *table->entries);
    struct options defaults = options_default();
    for (size_t i = 0; i < entry_count; i++)
        table->entries[i].options = defaults;

    for (unsigned i = 0; i < layers->count; i++) {
        struct layer layer = {
            .table = table,
            .file = layers->files[i],
            .index = i,
            .is_default = i < layers->game_count,
            .strict = i < layers->strict_count,
            .option_ranks = alloc_zeroed(entry_count, OPTION_COUNT),
        };
        if (!layer.is_default)
            layer.device_names = device_names;
        apply_layer(&layer, problems);
        free(layer.option_ranks);
    }
    virtual_actions_take_inputs(table);
}

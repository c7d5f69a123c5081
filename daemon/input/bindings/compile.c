/* Builds the compiled form of the bindings from their table. */
#include "alloc.h"
#include "compile_buttons.h"
#include "program.h"
#include "turn_inputs.h"

static const double DEFAULT_WINDOW = 0.05; /* seconds, of an "&" chord */

static path_id add_path(struct path_tree *tree, const struct chord_input *input)
{
    path_id id = path_tree_add(tree, input->path, input->input->type, PATH_INPUT);
    /* A binding of the gyro may be switched off, so bindings_use_gyro() tells of that one. */
    if (!(input->input->flags & INPUT_GYRO))
        path_tree_use(tree, id);
    return id;
}

/* Two inputs that are one control are one to modes and chords, which take both or neither. */
static path_id add_control(struct path_tree *tree, const struct chord_input *pair)
{
    path_id own = add_path(tree, pair);
    const char *shared = input_shared_control(pair->input);
    if (!shared)
        return own;
    struct input_address address;
    input_find_path(shared, &address);
    return path_tree_add(tree, shared, input_at(&address)->type, PATH_INPUT);
}

static struct source add_source(struct path_tree *tree, const struct chord_input *input)
{
    struct source source = {
        .path = add_path(tree, input),
        .contact = PATH_NONE,
        .half = input->half,
        .type = input->input->type,
        .flags = input->input->flags,
    };
    source.pair = source.path;
    if (input_in_pair(input->input)) {
        char name[MAX_PATH_LENGTH];
        struct chord_input pair = chord_input_in_pair(input, 0, name);
        source.pair = add_control(tree, &pair);
        source.axis = input->input == pair.input + 2;
        if (strcmp(pair.path, "/dev/cursor/input/touchpad") == 0)
            source.contact =
                path_tree_add(tree, "/dev/cursor/input/touchpad/active", VALUE_BUTTON, PATH_INPUT);
    }
    return source;
}

static void compile_style(struct binding *binding, const struct chord *chord)
{
    binding->activator = chord->style.activator;
    binding->toggles = chord->style.toggles;
    binding->seconds = chord->style.seconds;
    if (binding->seconds == 0)
        binding->seconds = activator_infos[binding->activator].seconds;
    binding->window = chord->window;
    if (chord->is_simultaneous && binding->window == 0)
        binding->window = DEFAULT_WINDOW;
}

static struct binding compile_chord(struct path_tree *tree, const struct action *action,
                                    const struct bound_line *line, const struct chord *chord)
{
    const struct command *command = command_of(action);
    bool is_plain = !chord_is_timed(chord) && !chord->style.toggles;
    struct binding binding = {
        .part = line->part,
        .mode = line->mode,
        .switched_mode = command ? command->mode : NO_MODE,
        .takes_held = action->type != VALUE_BUTTON && is_plain,
        .is_default = line->is_default,
        .is_stock_key =
            line->is_default && action->is_virtual && chord_last(chord)->device_class->has_keys,
        .modifier_count = (uint8_t)chord_modifier_count(chord),
        .source_count = (uint8_t)chord->count,
        .state.in_mode = line->mode == NO_MODE,
    };
    compile_style(&binding, chord);
    for (size_t i = 0; i < chord->count; i++)
        binding.sources[i] = add_source(tree, &chord->inputs[i]);
    binding.input = binding.sources[chord->count - 1];
    return binding;
}

/* A macro that this game cannot run takes no press from any other binding. */
static size_t count_chords(const struct binding_table *table, size_t row, size_t class_index)
{
    const struct command *command = command_of(binding_table_action(table, row));
    if (command && command->kind == COMMAND_MACRO && command->macro.step_count == 0)
        return 0;
    const struct table_entry *entry = binding_table_entry(table, row, class_index);
    size_t count = 0;
    for (size_t i = 0; i < entry->line_count; i++)
        count += entry->lines[i].chords.count;
    return count;
}

/* The group is still empty, and has room for that many bindings. */
static struct group *add_group(struct bindings *bindings, struct bound_action *action,
                               const struct options *options, size_t room)
{
    struct group *group = &action->groups[action->group_count++];
    group->own_options = options;
    group->options = *options;
    group->bindings = &bindings->all[bindings->count];
    bindings->count += room;
    return group;
}

static void compile_entry(struct bindings *bindings, const struct binding_table *table, size_t row,
                          size_t class_index)
{
    size_t count = count_chords(table, row, class_index);
    if (count == 0)
        return;
    const struct action *action = binding_table_action(table, row);
    const struct table_entry *entry = binding_table_entry(table, row, class_index);
    struct group *group = add_group(bindings, &bindings->actions[row], &entry->options, count);
    group->device_class = device_class_at(class_index);
    for (size_t index = 0; index < entry->line_count; index++) {
        const struct bound_line *line = &entry->lines[index];
        for (size_t i = 0; i < line->chords.count; i++) {
            struct binding *binding = &group->bindings[group->count++];
            *binding = compile_chord(bindings->tree, action, line, &line->chords.chords[i]);
            binding->action = (uint32_t)row;
        }
    }
}

static size_t row_of_press(const struct binding_table *table, const struct macro_press *press)
{
    return binding_table_row(table, action_list_find(table->actions, press->key, NULL));
}

/* A pair passes by its four directions, since a binding may take just one of those. */
static const enum part PASSING_PARTS[] = {PART_UP, PART_LEFT, PART_DOWN, PART_RIGHT};

static size_t count_passing(const struct action *action)
{
    if (!action->stands_for)
        return 0;
    return input_in_pair(action->stands_for) ? COUNT_OF(PASSING_PARTS) : 1;
}

/* Returns for each row how many bindings it has that no line makes, for the caller to free. */
static size_t *count_unwritten(const struct binding_table *table)
{
    size_t *counts = alloc_zeroed(table->row_count, sizeof *counts);
    for (size_t row = 0; row < table->actions->count; row++)
        counts[row] = count_passing(&table->actions->actions[row]);
    for (size_t index = 0; index < table->commands.count; index++) {
        const struct macro *macro = &table->commands.list[index].macro;
        for (size_t i = 0; i < macro->press_count; i++)
            counts[row_of_press(table, &macro->presses[i])]++;
    }
    return counts;
}

static void allocate(struct bindings *bindings, const struct binding_table *table,
                     const size_t *unwritten_counts)
{
    size_t group_count = 0;
    size_t binding_count = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        group_count += unwritten_counts[row] > 0;
        binding_count += unwritten_counts[row];
        for (size_t class_index = 0; class_index < table->class_count; class_index++) {
            size_t count = count_chords(table, row, class_index);
            group_count += count > 0;
            binding_count += count;
        }
    }
    bindings->actions = alloc_zeroed(table->row_count, sizeof *bindings->actions);
    bindings->groups = alloc_zeroed(group_count, sizeof *bindings->groups);
    bindings->all = alloc_zeroed(binding_count, sizeof *bindings->all);
    bindings->commands = alloc_zeroed(table->commands.count, sizeof *bindings->commands);
}

/* The input does not count as used, or a recording of the game would take all that is typed. */
static void add_passing(struct bindings *bindings, struct group *group, size_t row, enum part part)
{
    const struct action *action = &bindings->list->actions[row];
    char name[MAX_PATH_LENGTH];
    snprintf(name, sizeof name, "/dev/%s/input/%s", action->stands_for_class->name,
             action->stands_for->name);
    struct source source = {.contact = PATH_NONE, .type = action->type};
    source.pair = path_tree_add(bindings->tree, name, action->type, PATH_INPUT);
    source.path = source.pair;
    if (part != PART_WHOLE) {
        snprintf(name + strlen(name), sizeof name - strlen(name), "/%c",
                 "xy"[part_infos[part].axis]);
        source.type = VALUE_DELTA;
        source.half = part_infos[part].direction;
        source.path = path_tree_add(bindings->tree, name, VALUE_DELTA, PATH_INPUT);
    }
    group->bindings[group->count++] = (struct binding){
        .input = source,
        .part = part,
        .passes = true,
        .action = (uint32_t)row,
        .source_count = 1,
        .sources = {source},
    };
}

static void add_unwritten_group(struct bindings *bindings, size_t row, size_t room)
{
    struct group *group =
        add_group(bindings, &bindings->actions[row], &bindings->plain_options, room);
    size_t count = count_passing(&bindings->list->actions[row]);
    for (size_t i = 0; i < count; i++)
        add_passing(bindings, group, row, count == 1 ? PART_WHOLE : PASSING_PARTS[i]);
}

/*
 * An action's last group is for macros and for its own input, so that no option applies to those.
 */
static void compile_rows(struct bindings *bindings, const struct binding_table *table)
{
    size_t *unwritten_counts = count_unwritten(table);
    allocate(bindings, table, unwritten_counts);
    struct group *next_group = bindings->groups;
    for (size_t row = 0; row < table->row_count; row++) {
        const struct action *declared = binding_table_action(table, row);
        struct bound_action *action = &bindings->actions[row];
        action->path = declared->path;
        action->type = declared->type;
        action->is_wheel = declared->stands_for && (declared->stands_for->flags & INPUT_NOTCHED);
        action->on = command_of(declared) != NULL;
        action->waking = action->on;
        action->groups = next_group;
        for (size_t class_index = 0; class_index < table->class_count; class_index++)
            compile_entry(bindings, table, row, class_index);
        if (unwritten_counts[row] > 0)
            add_unwritten_group(bindings, row, unwritten_counts[row]);
        next_group += action->group_count;
    }
    free(unwritten_counts);
}

static struct binding *add_macro_press(struct bindings *bindings, size_t row, enum part part)
{
    const struct bound_action *action = &bindings->actions[row];
    struct group *group = &action->groups[action->group_count - 1];
    struct binding *press = &group->bindings[group->count++];
    *press = (struct binding){
        .input = {.path = PATH_NONE, .pair = PATH_NONE, .contact = PATH_NONE, .type = VALUE_BUTTON},
        .part = part,
        .action = (uint32_t)row,
    };
    return press;
}

static void compile_command(struct bindings *bindings, const struct binding_table *table,
                            const struct command *command)
{
    struct bound_command bound = {
        .command = command,
        .action = &bindings->actions[binding_table_row(table, &command->action)],
        .path = PATH_NONE,
    };
    if (command->kind != COMMAND_MODE && bound.action->group_count == 0)
        return;
    if (command->kind == COMMAND_MODE)
        bound.path = mode_add_path(bindings->tree, command->name);
    const struct macro *macro = &command->macro;
    bound.presses = alloc_zeroed(macro->press_count, sizeof(struct binding *));
    for (size_t i = 0; i < macro->press_count; i++) {
        const struct macro_press *press = &macro->presses[i];
        bound.presses[i] = add_macro_press(bindings, row_of_press(table, press), press->part);
    }
    bindings->commands[bindings->command_count++] = bound;
}

static void add_reader(struct bindings *bindings, path_id path, size_t action)
{
    bindings->readers = array_reserve(bindings->readers, &bindings->reader_capacity,
                                      bindings->reader_count + 1, sizeof *bindings->readers);
    bindings->readers[bindings->reader_count++] =
        (struct reader){.action = (uint32_t)action, .next = bindings->first_readers[path]};
    bindings->first_readers[path] = (uint32_t)bindings->reader_count;
}

/* Lets a step go from the paths that changed to the few actions that care. */
static void index_paths(struct bindings *bindings)
{
    bindings->path_count = bindings->tree->count;
    bindings->first_readers = alloc_zeroed(bindings->path_count, sizeof *bindings->first_readers);
    bindings->modifier_paths = alloc_zeroed(bindings->path_count, sizeof(bool));
    bindings->mode_claims = alloc_zeroed(bindings->path_count, sizeof *bindings->mode_claims);
    bindings->claim_count = bindings->path_count * HALVES;
    bindings->claims = alloc_zeroed(bindings->claim_count, sizeof *bindings->claims);
    bindings->taken = alloc_zeroed(bindings->claim_count, sizeof *bindings->taken);
    for (size_t i = 0; i < bindings->list->count; i++)
        add_reader(bindings, bindings->actions[i].path, i);
    for (size_t i = 0; i < bindings->count; i++) {
        const struct binding *binding = &bindings->all[i];
        if (binding->source_count > 0)
            add_reader(bindings, binding->input.pair, binding->action);
        if (binding->input.flags & INPUT_DERIVED)
            add_reader(bindings, binding->input.path, binding->action);
        if (binding->input.contact != PATH_NONE)
            add_reader(bindings, binding->input.contact, binding->action);
        for (size_t j = 0; j < binding->modifier_count; j++)
            bindings->modifier_paths[binding->sources[j].path] = true;
    }
}

struct bindings *bindings_prepare(const struct binding_table *table)
{
    static const struct watch_list no_watches;
    struct bindings *bindings = alloc_zeroed(1, sizeof *bindings);
    *bindings = (struct bindings){
        .tree = &bindings->draft,
        .list = table->actions,
        .row_count = table->row_count,
        .plain_options = options_default(),
        .mode_ranks[NO_MODE] = 1,
        .last_rank = 1,
        .due = NEVER,
    };
    path_tree_init(&bindings->draft, &no_watches, NULL, NULL);
    compile_rows(bindings, table);
    return bindings;
}

static void renumber_source(struct source *source, const path_id *ids)
{
    source->path = ids[source->path];
    source->pair = ids[source->pair];
    if (source->contact != PATH_NONE)
        source->contact = ids[source->contact];
}

/* Adds the draft's paths to the player's tree, and gives the bindings their ids there. */
static void move_to_tree(struct bindings *bindings, struct path_tree *tree)
{
    struct path_tree *draft = &bindings->draft;
    path_id *ids = alloc_zeroed(draft->count, sizeof *ids);
    for (size_t i = 0; i < draft->count; i++) {
        const struct path *path = &draft->paths[i];
        ids[i] = path_tree_add(tree, path->name, path->type, path->kind);
        if (path->used)
            path_tree_use(tree, ids[i]);
    }
    for (size_t i = 0; i < bindings->count; i++) {
        struct binding *binding = &bindings->all[i];
        for (size_t j = 0; j < binding->source_count; j++)
            renumber_source(&binding->sources[j], ids);
        if (binding->source_count > 0)
            renumber_source(&binding->input, ids);
    }
    free(ids);
    path_tree_finish(draft);
    *draft = (struct path_tree){0};
    bindings->tree = tree;
}

void bindings_attach(struct bindings *bindings, const struct binding_table *table,
                     const struct player_settings *settings, struct path_tree *tree)
{
    move_to_tree(bindings, tree);
    bindings->settings = settings;
    bindings->mode_options = table->mode_options;
    bindings->mode_option_count = table->mode_option_count;
    for (size_t i = 0; i < table->commands.count; i++)
        compile_command(bindings, table, &table->commands.list[i]);
    index_paths(bindings);
    compile_buttons(bindings);
    turn_inputs_compile(bindings);
    bindings_follow_sets(bindings);
}

struct bindings *bindings_create(const struct binding_table *table,
                                 const struct player_settings *settings, struct path_tree *tree)
{
    struct bindings *bindings = bindings_prepare(table);
    bindings_attach(bindings, table, settings, tree);
    return bindings;
}

void bindings_destroy(struct bindings *bindings)
{
    if (!bindings)
        return;
    for (size_t i = 0; i < bindings->button_count; i++)
        free(bindings->buttons[i].bindings);
    for (size_t i = 0; i < bindings->command_count; i++)
        free(bindings->commands[i].presses);
    path_tree_finish(&bindings->draft);
    free(bindings->buttons);
    free(bindings->commands);
    free(bindings->actions);
    free(bindings->groups);
    free(bindings->all);
    free(bindings->first_readers);
    free(bindings->readers);
    free(bindings->claims);
    free(bindings->taken);
    free(bindings->mode_claims);
    free(bindings->modifier_paths);
    free(bindings);
}

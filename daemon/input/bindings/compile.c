/* Builds the compiled form of the bindings, and carries their state over when they are rebuilt. */
#include "alloc.h"
#include "program.h"

static struct term add_term(struct path_tree *tree, const struct chord_input *input)
{
    path_id id = path_tree_add(tree, input->path, input->input->type, PATH_INPUT);
    path_tree_use(tree, id);
    return (struct term){id, input->half};
}

static struct binding compile_chord(struct path_tree *tree, const struct chord *chord,
                                    enum part part)
{
    const struct chord_input *last = chord_last(chord);
    struct binding binding = {
        .input = add_term(tree, last),
        .type = last->input->type,
        .flags = last->input->flags,
        .part = part,
        .modifier_count = (uint8_t)(chord->count - 1),
        .modifiers_held = chord->count == 1,
    };
    char path[MAX_PATH_LENGTH];
    struct chord_input pair = *last;
    if (input_in_pair(last->input))
        pair = chord_input_in_pair(last, 0, path);
    binding.pair = add_term(tree, &pair).path;
    for (size_t i = 0; i < binding.modifier_count; i++)
        binding.modifiers[i] = add_term(tree, &chord->inputs[i]);
    return binding;
}

static size_t count_chords(const struct table_entry *entry)
{
    size_t count = 0;
    for (enum part part = 0; part < PART_COUNT; part++)
        count += entry->parts[part].chords.count;
    return count;
}

static struct group compile_entry(struct bindings *bindings, const struct table_entry *entry,
                                  const struct device_class *device_class)
{
    struct group group = {
        .device_class = device_class,
        .options = entry->options,
        .bindings = &bindings->all[bindings->count],
    };
    for (enum part part = 0; part < PART_COUNT; part++) {
        const struct chord_list *chords = &entry->parts[part].chords;
        for (size_t i = 0; i < chords->count; i++)
            group.bindings[group.count++] = compile_chord(bindings->tree, &chords->chords[i], part);
    }
    bindings->count += group.count;
    return group;
}

static void add_reader(struct bindings *bindings, path_id path, size_t action)
{
    bindings->readers = array_reserve(bindings->readers, &bindings->reader_capacity,
                                      bindings->reader_count + 1, sizeof *bindings->readers);
    bindings->readers[bindings->reader_count++] =
        (struct reader){.action = (uint32_t)action, .next = bindings->first_readers[path]};
    bindings->first_readers[path] = (uint32_t)bindings->reader_count;
}

static void index_group(struct bindings *bindings, const struct group *group, size_t action)
{
    for (size_t i = 0; i < group->count; i++) {
        const struct binding *binding = &group->bindings[i];
        add_reader(bindings, binding->pair, action);
        for (size_t j = 0; j < binding->modifier_count; j++)
            bindings->modifier_paths[binding->modifiers[j].path] = true;
    }
}

/* Lets a step go from the paths that changed to the few actions that care. */
static void index_paths(struct bindings *bindings)
{
    bindings->path_count = bindings->tree->count;
    bindings->first_readers = alloc_zeroed(bindings->path_count, sizeof *bindings->first_readers);
    bindings->modifier_paths = alloc_zeroed(bindings->path_count, sizeof(bool));
    bindings->claim_count = bindings->path_count * HALVES;
    bindings->claims = alloc_zeroed(bindings->claim_count, sizeof *bindings->claims);
    for (size_t i = 0; i < bindings->list->count; i++) {
        const struct bound_action *action = &bindings->actions[i];
        add_reader(bindings, action->path, i);
        for (size_t j = 0; j < action->group_count; j++)
            index_group(bindings, &action->groups[j], i);
    }
}

struct bindings *bindings_create(const struct binding_table *table, struct path_tree *tree)
{
    const struct action_list *list = table->actions;
    size_t group_count = 0;
    size_t binding_count = 0;
    for (size_t i = 0; i < list->count * table->class_count; i++) {
        group_count += count_chords(&table->entries[i]) > 0;
        binding_count += count_chords(&table->entries[i]);
    }

    struct bindings *bindings = alloc_zeroed(1, sizeof *bindings);
    bindings->tree = tree;
    bindings->list = list;
    bindings->actions = alloc_zeroed(list->count, sizeof *bindings->actions);
    bindings->groups = alloc_zeroed(group_count, sizeof *bindings->groups);
    bindings->all = alloc_zeroed(binding_count, sizeof *bindings->all);

    struct group *next_group = bindings->groups;
    for (size_t i = 0; i < list->count; i++) {
        struct bound_action *action = &bindings->actions[i];
        action->path = list->actions[i].path;
        action->type = list->actions[i].type;
        action->groups = next_group;
        for (size_t class_index = 0; class_index < table->class_count; class_index++) {
            const struct table_entry *entry = binding_table_entry(table, i, class_index);
            if (count_chords(entry) > 0)
                *next_group++ = compile_entry(bindings, entry, device_class_at(class_index));
        }
        action->group_count = (size_t)(next_group - action->groups);
    }
    index_paths(bindings);
    bindings_follow_sets(bindings);
    return bindings;
}

static bool is_same_binding(const struct binding *a, const struct binding *b)
{
    return a->input.path == b->input.path && a->input.half == b->input.half && a->part == b->part &&
           a->modifier_count == b->modifier_count &&
           memcmp(a->modifiers, b->modifiers, sizeof a->modifiers) == 0;
}

/* It looks in the same place first, so an unchanged line costs one comparison for each input. */
static const struct binding *find_binding(const struct group *group, const struct binding *wanted,
                                          size_t place)
{
    for (size_t i = 0; i < group->count; i++) {
        const struct binding *binding = &group->bindings[(place + i) % group->count];
        if (is_same_binding(binding, wanted))
            return binding;
    }
    return NULL;
}

/* Returns true if every binding of the old group is still there. */
static bool inherit_bindings(struct group *group, const struct group *old)
{
    size_t kept = 0;
    for (size_t i = 0; i < group->count; i++) {
        const struct binding *before = find_binding(old, &group->bindings[i], i);
        if (before) {
            group->bindings[i] = *before;
            kept++;
        }
    }
    return kept >= old->count;
}

static struct group *find_group(const struct bound_action *action,
                                const struct device_class *device_class)
{
    for (size_t i = 0; i < action->group_count; i++) {
        if (action->groups[i].device_class == device_class)
            return &action->groups[i];
    }
    return NULL;
}

/* Returns true if nothing that the old group could hold has been lost. */
static bool inherit_group(struct bound_action *action, const struct bound_action *old_action,
                          const struct group *old)
{
    struct group *group = find_group(action, old->device_class);
    if (!group || group->options.values[OPTION_TOGGLE] != old->options.values[OPTION_TOGGLE])
        return false;
    bool has_kept_all = inherit_bindings(group, old);
    group->down = old->down;
    group->held = old->held;
    group->held_since = old->held_since;
    group->pressed_on = old->pressed_on;
    if (!has_kept_all)
        return false;

    memcpy(group->speed, old->speed, sizeof group->speed);
    if (group->options.values[OPTION_DEBOUNCE] == old->options.values[OPTION_DEBOUNCE])
        group->steady_until = old->steady_until;
    if (old_action->toggled_by == old)
        action->toggled_by = group;
    return true;
}

bool bindings_inherit(struct bindings *bindings, const struct bindings *old)
{
    bool has_kept_all = true;
    bindings->reporter = old->reporter;
    for (size_t i = 0; i < bindings->list->count; i++) {
        const struct bound_action *old_action = &old->actions[i];
        for (size_t group = 0; group < old_action->group_count; group++)
            has_kept_all &=
                inherit_group(&bindings->actions[i], old_action, &old_action->groups[group]);
    }
    return has_kept_all;
}

void bindings_destroy(struct bindings *bindings)
{
    if (!bindings)
        return;
    free(bindings->actions);
    free(bindings->groups);
    free(bindings->all);
    free(bindings->first_readers);
    free(bindings->readers);
    free(bindings->claims);
    free(bindings->modifier_paths);
    free(bindings);
}

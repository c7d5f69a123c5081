#include "alloc.h"
#include "program.h"

enum {
    HALVES = 3, /* negative, whole, positive */
};

static path_id add_path(struct path_tree *tree, struct input_address address)
{
    char name[MAX_PATH_LENGTH];
    input_format_path(&address, name);
    path_id id = path_tree_add(tree, name, input_at(&address)->type, PATH_INPUT);
    tree->paths[id].used = true;
    return id;
}

static struct binding compile_chord(struct path_tree *tree, const struct chord *chord,
                                    enum part part)
{
    const struct chord_input *last = &chord->inputs[chord->count - 1];
    const struct input *input = input_at(&last->address);
    struct binding binding = {
        .input = {add_path(tree, last->address), last->half},
        .type = input->type,
        .stick = input->flags & INPUT_STICK,
        .part = part,
        .modifier_count = (uint8_t)(chord->count - 1),
        .modifiers_held = chord->count == 1,
    };
    struct input_address pair = last->address;
    if (binding.stick)
        pair.index = input->family;
    binding.pair = add_path(tree, pair);
    for (size_t i = 0; i < binding.modifier_count; i++)
        binding.modifiers[i] =
            (struct term){add_path(tree, chord->inputs[i].address), chord->inputs[i].half};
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
        (struct reader){(uint32_t)action, bindings->first_readers[path]};
    bindings->first_readers[path] = (uint32_t)bindings->reader_count;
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
        for (const struct group *group = action->groups;
             group < action->groups + action->group_count; group++) {
            for (struct binding *binding = group->bindings;
                 binding < group->bindings + group->count; binding++) {
                add_reader(bindings, binding->pair, i);
                binding->claim = binding->input.path * HALVES + (uint32_t)(binding->input.half + 1);
                for (size_t m = 0; m < binding->modifier_count; m++)
                    bindings->modifier_paths[binding->modifiers[m].path] = true;
            }
        }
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

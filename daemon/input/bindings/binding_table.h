/*
 * Merges the layers of INI files into one table, which says for each action and device class which
 * inputs are bound to it, and with what options. Bindings are compiled from this table, and prompts
 * and conflicts are read from it.
 */
#pragma once

#include "actions.h"
#include "binding_text.h"
#include "layers.h"
#include "line_key.h"

/* The line that binds one part of an action, after later layers have overridden earlier ones. */
struct bound_line {
    struct chord_list chords;
    const struct ini_file *file; /* NULL where no layer has a line */
    int line;
};

/* An action in the section of one class. */
struct table_entry {
    struct bound_line parts[PART_COUNT];
    struct options options;
};

/* It borrows the actions and the layers. */
struct binding_table {
    const struct action_list *actions;
    size_t class_count;
    struct table_entry *entries;
    size_t entry_count;
};

/*
 * Bad lines are left out, and added to the problems. Where `device_names` is not NULL, a user's
 * line may name only those joysticks.
 */
void binding_table_init(struct binding_table *table, const struct action_list *actions,
                        const struct layers *layers, const struct name_map *device_names,
                        struct problems *problems);
void binding_table_finish(struct binding_table *table);

static inline struct table_entry *binding_table_entry(const struct binding_table *table,
                                                      size_t action, size_t class_index)
{
    return &table->entries[action * table->class_count + class_index];
}

/* Fails if the action has no such part, or one of the inputs is of another shape. */
bool binding_check_fit(const struct action *action, enum part part, const struct chord_list *chords,
                       struct failure *failure);

/* Fails if no action of that type can have the option. */
bool binding_check_option(const struct action *action, enum option option, struct failure *failure);

/* True if the option changes what one of the entry's inputs gives to the action. */
bool table_entry_is_affected(const struct table_entry *entry, const struct action *action,
                             enum option option);

/* Returns NULL for an entry that binds nothing. */
const struct chord *table_entry_first_chord(const struct table_entry *entry);

struct conflict {
    const struct action *action;
    enum part part;
    const struct device_class *device_class; /* of the section that binds it */
    const struct chord *chord;
};

/* Calls back for each other line in the action's set that shares a chord with this line. */
void binding_table_find_conflicts(const struct binding_table *table, const struct action *action,
                                  const struct bound_line *line,
                                  void (*found)(void *data, const struct conflict *conflict),
                                  void *data);

/*
 * What a player's files add up to: for each action and device class, which inputs are bound to it,
 * and with what options. Bindings are compiled from this table, and prompts and conflicts are read
 * from it. merge_layers.h fills it in.
 */
#pragma once

#include "chord.h"
#include "commands.h"

/* The line that binds one part of an action, after later layers have overridden earlier ones. */
struct bound_line {
    mode_id mode;
    enum part part;
    struct chord_list chords;
    const struct ini_file *file;
    int line;
    bool is_default; /* it is the game's, and not the user's */
};

/*
 * True for a line of the game's that has only the gyro. The setting "gyro" turns it on and off, so
 * it outlasts the choice of another stick, and it gives way to the player's own line for the gyro.
 */
static inline bool bound_line_is_games_gyro(const struct bound_line *line)
{
    return line->is_default && line->chords.count == 1 &&
           (chord_last(&line->chords.chords[0])->input->flags & INPUT_GYRO);
}

/* An action or a command in the sections of one class. */
struct table_entry {
    struct bound_line *lines; /* in the order of their modes, and then of their parts */
    size_t line_count;
    size_t line_capacity;
    struct options options; /* outside any mode */
};

/* Where in a table a line stands, and perhaps one chord of it. */
struct table_place {
    const struct action *action;             /* or a command */
    const struct device_class *device_class; /* of the entry */
    const struct bound_line *line;
    const struct chord *chord; /* or NULL */
};

#define EVERY_ROW SIZE_MAX

/* A line that changes an option while a mode is on. */
struct mode_option {
    mode_id mode;
    size_t row;                              /* or EVERY_ROW */
    const struct device_class *device_class; /* NULL for every class */
    enum option option;
    double value;
    unsigned precedence;
};

/*
 * It has a row for each of the game's actions, and after those for each command. It borrows the
 * actions and the layers.
 */
struct binding_table {
    const struct action_list *actions;
    struct commands commands;
    size_t row_count;
    size_t class_count;
    struct table_entry *entries;
    struct mode_option *mode_options; /* a later one goes over an earlier one */
    size_t mode_option_count;
    size_t mode_option_capacity;
};

void binding_table_finish(struct binding_table *table);

const struct action *binding_table_action(const struct binding_table *table, size_t row);
size_t binding_table_row(const struct binding_table *table, const struct action *action);

/* Finds an action, or else a command, by its name in lower case. Returns NULL if there is none. */
const struct action *binding_table_find(const struct binding_table *table, const char *key);

static inline struct table_entry *binding_table_entry(const struct binding_table *table, size_t row,
                                                      size_t class_index)
{
    return &table->entries[row * table->class_count + class_index];
}

struct table_entry *binding_table_entry_of(const struct binding_table *table,
                                           const struct action *action,
                                           const struct device_class *device_class);

/* Returns NO_MODE for NULL, and for a name that the table lacks. */
mode_id binding_table_find_mode(const struct binding_table *table, const char *name);

/* Returns NULL if no layer has such a line. */
const struct bound_line *table_entry_line(const struct table_entry *entry, mode_id mode,
                                          enum part part);

/* Returns NULL for an entry that binds nothing. */
const struct chord *table_entry_first_chord(const struct table_entry *entry);

/* True if the option changes what one of the entry's inputs gives to the action. */
bool table_entry_is_affected(const struct table_entry *entry, const struct action *action,
                             enum option option);

/* Fails if the action has no such part, or one of the inputs is of another shape. */
bool binding_check_fit(const struct action *action, enum part part, const struct chord_list *chords,
                       struct failure *failure);

/* Fails if no action of that type can have the option. */
bool binding_check_option(const struct action *action, enum option option, struct failure *failure);

/* True if a line for "*" sets that option of the action. */
bool binding_takes_common_option(const struct action *action, enum option option);

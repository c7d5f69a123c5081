/*
 * Makes the edits of a user file that `bind` and a reset ask for. It knows which old lines each
 * edit takes away, and which lines would hide the new one.
 */
#pragma once

#include "binding_table.h"
#include "edit.h"

/* The edit that sets a key. A line for a whole action also takes away those for its parts. */
struct edit binding_edit_set(const char *section, const char *key, const char *value);

/*
 * Returns the action's present inputs, with the edit's value in the place of one of them, for the
 * caller to free; or NULL. Slots are counted from 1. A hold or the like stays with its slot.
 */
char *binding_edit_replace_slot(const struct binding_table *table, const struct edit *edit,
                                size_t slot, struct failure *failure);

/*
 * The edit that takes lines away. "" means every class, or every action. In a class, it takes only
 * bindings, or with `options` only those. A key that names an option takes that line.
 */
struct edit binding_edit_reset(const char *section, const char *key, bool options);

/*
 * True if a line goes over the one that the edit writes, wholly or for some actions. The line is in
 * a later layer, or with `is_same_file` in the edit's own. It is false for bindings, whose table
 * knows that.
 */
bool binding_edit_is_hidden_by(const struct edit *edit, const struct ini_line *line,
                               bool is_same_file);

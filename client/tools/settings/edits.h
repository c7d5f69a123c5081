/*
 * Saves the user's changes one after another, and remembers how to undo each. A scope is a JSON
 * object with a "profile" and perhaps an "app"; it says which file a change goes to.
 */
#pragma once

#include "data.h"

enum edit_kind {
    EDIT_STEP,
    EDIT_GRADUAL,   /* of a slider: a run with the same title is undone as one */
    EDIT_FOLLOW_UP, /* it is undone together with the edit before */
};

/* Adds to a list of lines. A NULL value takes the line away. */
void lines_add(json_t *lines, const char *section, const char *key, const char *value);

/*
 * Changes lines in the file of a scope. A line for a whole action takes its parts with it, so those
 * must follow it in the list. `then` gets the first line's result, unless something has failed.
 */
void edit_lines(const char *title, enum edit_kind kind, const json_t *scope, const json_t *lines,
                struct callback then);
void edit_line(const char *title, enum edit_kind kind, const json_t *scope, const char *section,
               const char *key, const char *value);

/* Returns the lines to change, from a fresh binding.list of the scope. */
typedef json_t *line_maker(const json_t *data, const json_t *listing);

/* For lines that depend on what the earlier ones have brought about. The list ends with NULL. */
void edit_in_rounds(const char *title, const json_t *scope, line_maker *const *rounds,
                    const json_t *data);

/* Each call is [method, parameters]. `undo` is NULL for one that cannot be taken back. */
void edit_call(const char *title, const json_t *call, const json_t *undo, struct callback then);

/* Changes keys of a device's section; null takes one away. */
void edit_device(const char *title, const json_t *device, const json_t *settings);

/* Whether a line of a binding.list is from the file that edits of the scope go to. */
bool line_is_in_scope(const json_t *line, const json_t *scope);

/* Returns all such lines of a binding.list, in the form that lines_add() gives them. */
json_t *saved_lines(const json_t *listing, const json_t *scope);

/* Returns the scope for a line that is meant for every game, unless the chosen game has its own. */
const json_t *scope_for_common_line(const char *section, const char *key);

/* Adds a step of Undo for a call that has been made without one. */
void edits_remember(const char *title, const json_t *undo);

void edits_undo(void);
const char *edits_undo_title(void); /* NULL if there is nothing to undo */

bool edits_are_pending(void);

/* Call when the service has gone. */
void edits_abandon(void);

/*
 * The actions that a game declares as data, in its default bindings:
 *
 *     [actions]                [actions menu]              [sets]
 *     jump = button, Jump      back = button, Go back      menu = off
 */
#pragma once

#include "actions.h"
#include "layers.h"

/* True if the game's own layers declare an action. */
bool declared_actions_exist(const struct layers *layers);

/* Adds the actions that the game's own layers declare. Fails with all the lines that are bad. */
bool declared_actions_add(const struct layers *layers, struct action_list *list,
                          struct path_tree *tree, struct failure *failure);

/*
 * Switches sets as [sets] says. Call it once scripts have declared theirs too. A set that does not
 * exist is a failure only in a strict layer.
 */
bool declared_actions_switch_sets(const struct layers *layers, struct action_list *list,
                                  struct failure *failure);

/* True if the two files declare the same actions in the same order. Either may be NULL. */
bool declared_actions_agree(const struct ini_file *a, const struct ini_file *b);

/* Finds misspelt paths in the text of a player's own script, without running it. */
#pragma once

#include "actions.h"
#include "layers.h"

/*
 * An action that the game lacks is a mistake in a script for that game alone. In a script for all
 * games it is worth a warning, and only if it looks like a slip. With no actions, the game is not
 * known, and only the paths of inputs are checked.
 */
void own_script_find_slips(const struct ini_file *file, enum own_script_kind kind,
                           const struct action_list *actions, struct problems *problems);

/* True if that name is one of the actions, or is about one, as "jump/prompt" is. */
bool action_name_is_known(const struct action_list *actions, const char *name);

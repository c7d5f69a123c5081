/* Shows what keeps listed games from playing, and installs the udev rules that are missing. */
#pragma once

#include "data.h"

/* Takes items of game.list. Returns the missing rules, as access_rules.h describes them. */
json_t *missing_rules(const json_t *games);

/* Adds a notice for each such rule with its cost, and one if the desktop keeps its focus secret. */
void show_needs(const json_t *games);

/* Adds only the rules without which that game does not play at all. */
void show_required_rules(const json_t *game);

/* Call when the user may have installed a rule in another way. */
void needs_forget(void);

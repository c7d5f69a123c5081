/* Switches a player's modes on and off, as their bindings say. */
#pragma once

#include "program.h"

/* Returns true if a mode has come on or gone off. The claims and the options then follow. */
bool modes_step(struct bindings *bindings);

/* Gives each group the options that it has in the modes that are on. */
void modes_apply_options(struct bindings *bindings);

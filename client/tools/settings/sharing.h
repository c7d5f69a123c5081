/* Imports and exports the controls of a game, for the chosen player's profile. */
#pragma once

#include "data.h"

/* Handlers, for anything that has the game's "app". */
void import_controls(const json_t *game, const json_t *unused);
void export_controls(const json_t *game, const json_t *unused);

/* Each of these adds a page, or a part of one, to the view. */
#pragma once

#include "controls.h"

void show_players(void);
void show_bindings(void);
void show_accessibility(void);
void show_tuning(void);
void show_settings(void);
void show_live_view(void);

/* What stands in for them all until the service is ready. */
void show_service(void);

/* The choosers of the player and the game. */
void show_scope(void);

void show_remaps(void);
void show_calibration(void);

/* Returns those of the actions that are to be shown; where they are very many, the user chooses. */
json_t *show_some(const json_t *actions);

/* Returns an action of the chosen game, or NULL. */
const json_t *game_action(const char *name);

/* While this is on, the live view has the pad to itself. */
bool live_view_is_testing(void);
void live_view_stop_testing(void);

/*
 * The pages of the window. Each function adds a page, or a part of one, to the view, and is in the
 * file that has the page's name.
 */
#pragma once

#include "controls.h"

/* The service's settings of this group are on the Gyro page, and not under Settings. */
#define GYRO_GROUP "Gyro"

void show_games(void);
void show_players(void);
void show_bindings(void);
void show_accessibility(void);
void show_tuning(void);
void show_gyro(void);
void show_settings(void);
void show_live_view(void);

/* What stands in for them all until the service is ready. */
void show_service(void);

/* The mode is NULL for the remaps that always hold. */
void show_remaps(const char *mode);

/* Adds the notice of an item of game.list, if it has one. */
void show_game_notice(const json_t *game);

void show_calibration(void);

/* While this is on, the live view has the pad to itself. */
bool live_view_is_testing(void);
void live_view_stop_testing(void);

/*
 * Makes a player ready to play, by declaring its actions and working out its bindings, and
 * frees it again. These functions change nothing but the player, so a job may call them.
 */
#pragma once

#include "player.h"

struct player *player_create(int number, struct player_context *context);

/*
 * `service_file` is interactd.ini, or NULL. Bad lines of the layers are added to the problems. It
 * fails if a script does, or if the game's own bindings have a bad line.
 */
bool player_start(struct player *player, const struct stock_scripts *stock,
                  struct named_text script, const struct layers *layers,
                  struct ini_file *service_file, struct problems *problems,
                  struct failure *failure);

/* Takes a plain pointer, for job_dispose(), or NULL. The player's session may be gone by then. */
void player_destroy(void *data);

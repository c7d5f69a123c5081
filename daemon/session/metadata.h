/*
 * Metadata are paths whose texts describe a player's other paths, such as INPUT/description and
 * ACTION/prompt. Each exists from when it is first asked for.
 */
#pragma once

#include "player.h"

/* Adds the path to the player's tree. Returns PATH_NONE for a name that is not metadata. */
path_id metadata_provide(void *player, struct path_tree *tree, const char *name);

/* Follows a change of the player's devices or bindings, or of the keyboard layout. */
void metadata_refresh(struct player *player);

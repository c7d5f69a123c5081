/* The texts about a player's other paths, such as INPUT/description. */
#pragma once

#include "player.h"

/* The provider of a player's tree: such a path exists from when it is first asked for. */
path_id metadata_provide(void *player, struct path_tree *tree, const char *name);

/* Follows a change of the player's devices or bindings, or of the keyboard layout. */
void metadata_refresh(struct player *player);

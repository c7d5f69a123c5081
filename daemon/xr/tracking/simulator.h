/*
 * Simulates a headset, controllers and bare hands from a keyboard and mouse or a pad, so that an XR
 * game can be tried without the hardware.
 */
#pragma once

#include "actions.h"
#include "layers.h"

struct simulator;

/* Its controls are actions like the game's, so that players can rebind them. NULL on a failure. */
struct simulator *simulator_create(struct path_tree *tree, struct action_list *actions,
                                   struct failure *failure);
void simulator_destroy(struct simulator *simulator);

/* Puts its default bindings under the layers if it is among the actions. It takes no reference. */
struct layers simulator_under(const struct layers *layers, const struct action_list *actions);

/* Takes the actions of a step. Returns whether there is something new to write. */
bool simulator_read(struct simulator *simulator, double dt);

/* Writes the inputs, for the next step. */
void simulator_write(struct simulator *simulator, bool resting);

/* Whether time alone can move something. */
bool simulator_is_moving(const struct simulator *simulator);

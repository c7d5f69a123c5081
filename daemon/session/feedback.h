/*
 * A player's haptics. It turns the effects that are playing into levels of motors, both for the
 * player's output paths and for each of its devices.
 */
#pragma once

#include "player.h"

struct output_info {
    const char *name; /* relative to the class */
    const char *path;
};

extern const struct output_info output_infos[OUTPUT_COUNT];

/* Returns the first of the two outputs that the class has, or OUTPUT_COUNT for none. */
enum motor_output first_output_of(const struct device_class *device_class);

/* Adds the path of a motor when it is asked for. Returns PATH_NONE for any other name. */
path_id feedback_provide(struct player *player, const char *name);

/* Adds the paths of a class's outputs. */
void feedback_add_paths(struct player *player, const struct device_class *device_class);

/* Returns the effect's id. Without focus, nothing plays. */
int64_t feedback_play(struct player *player, const struct effect *effect);

/* Returns the number of the player that an id was given to. */
int feedback_player_of(int64_t id);

/* Brings the levels and their paths up to date. Call it when the mixer is due. */
void feedback_step(struct player *player);

/* Adds the player's levels for one of its devices. With NULL, adds those that every device gets. */
void feedback_add_levels(const struct player *player, const struct device *device,
                         struct motor_levels *sum);

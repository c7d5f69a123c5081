/* What is printed on a player's hardware for an input, and which icon stands for it. */
#pragma once

#include "chord.h"
#include "player.h"

/* Returns the layout of the player's device of that class, or "". */
const char *label_layout(const struct player *player, const struct device_class *device_class);

/* Half of an axis gets its direction: "Left Stick Up". The text lasts until the next call. */
const char *label_description(const struct player *player, const struct chord_input *input);

/* The same on a device of that layout, or of the usual one for "". */
const char *label_in_layout(const struct player *player, const char *layout,
                            const struct chord_input *input);

const char *label_icon(const struct player *player, const struct chord_input *input);

/*
 * The icon with its label, and an arrow if it is one way of a stick, as interact_icon_draw() takes
 * them: "key:W". The text lasts until the next call.
 */
const char *label_picture(const struct player *player, const struct chord_input *input);

const char *label_picture_in_layout(const struct player *player, const char *layout,
                                    const struct chord_input *input);

/* What is printed on a player's hardware for an input, and which icon stands for it. */
#pragma once

#include "chord.h"
#include "player.h"

/* Half of an axis gets its direction: "Left Stick Up". The text lasts until the next call. */
const char *label_description(const struct player *player, const struct chord_input *input);

/* The same on a device of that layout, or of the usual one for "". */
const char *label_in_layout(const struct player *player, const char *layout,
                            const struct chord_input *input);

const char *label_icon(const struct player *player, const struct chord_input *input);

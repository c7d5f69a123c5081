/* A pad's light bar, which shows its player's colour unless a game has set another. */
#pragma once

#include "hidraw_pad.h"

/* Adds the light bar to the info's outputs, if the pad has one. */
void light_bar_describe(const struct hidraw_pad *pad, struct device_info *info);

/* A NULL colour brings the player's colour back. */
void light_bar_set(struct hidraw_pad *pad, const union value *color);

/* Call when the pad's player number may have changed. */
void light_bar_follow_player(struct hidraw_pad *pad);

/* Makes a mouse and a stick of the finger on a pad's touchpad. */
#pragma once

#include "player_settings.h"

/* All zeros has no finger on it. Places are in widths of the touchpad, right and up. */
struct touch {
    bool is_down;
    double origin[2]; /* where the finger landed */
    double place[2];
};

struct touch_result {
    double counts[2]; /* since the last step */
    double stick[2];
};

/* The cursor is from 0 to 1, from the top left. It is NULL while no finger is down. */
struct touch_result touch_step(struct touch *touch, const struct player_settings *settings,
                               const double *cursor);

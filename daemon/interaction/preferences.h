/* What a player's [settings] say of locomotion and of the colours of rays. */
#pragma once

#include "layers.h"
#include "name_limits.h"

enum preference {
    WALK_SPEED,  /* metres a second */
    TURN_SPEED,  /* degrees a second */
    SNAP_ANGLE,  /* degrees */
    SNAP_REPEAT, /* seconds */
    DWELL_FACTOR,
    PREFERENCE_COUNT,
};

enum color {
    COLOR_IDLE,
    COLOR_REFUSED,
    COLOR_HOVER,
    COLOR_HOVER_BOX,
    COLOR_SELECT,
    COLOR_SELECT_BOX,
    COLOR_COUNT,
};

struct preferences {
    float numbers[PREFERENCE_COUNT];
    bool smooth_turn;
    char colors[COLOR_COUNT][sizeof "#rrggbb"];
    char keyboard[MAX_NAME + 1];
};

/* Bad lines are left out, and added to the problems. */
void preferences_read(struct preferences *preferences, const struct layers *layers,
                      struct problems *problems);

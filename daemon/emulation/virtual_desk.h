/* Turns the actions that stand for keys and mouse inputs into a virtual keyboard's and mouse's. */
#pragma once

#include <linux/input-event-codes.h>

#include "player.h"
#include "virtual_devices.h"

/* All zeros has nothing down. */
struct virtual_desk {
    uint64_t holders[KEY_CNT]; /* by code, a bit for each player who holds that key down */
    size_t down_count;

    /* Movement that is short of a whole count, or of a 120th of a notch. */
    double spare_counts[2];
    double spare_scroll[2];

    /* What the step under way has changed. */
    struct key_change changes[KEY_CNT];
    size_t change_count;
};

/* Takes an action that a player's step has changed. */
void virtual_desk_take(struct virtual_desk *desk, int player, const struct action *action,
                       const union value *value);

/* Sends what has been taken. */
void virtual_desk_send(struct virtual_desk *desk, struct virtual_devices *devices);

/* Lets go of every key. One whose action stays on is not pressed again. */
void virtual_desk_release(struct virtual_desk *desk, struct virtual_devices *devices);

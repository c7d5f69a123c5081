/* Turns a player's actions into the state of a virtual pad, and a game's rumble into an effect. */
#pragma once

#include "session.h"
#include "virtual_devices.h"

enum {
    PAD_ACTION_COUNT = VIRTUAL_BUTTON_COUNT + 6, /* and two sticks, triggers and clicks of those */
};

/* Where the stock script `gamepad` has the actions of a pad. That is the same for every player. */
struct pad_actions {
    size_t indexes[PAD_ACTION_COUNT];
};

void pad_actions_find(struct pad_actions *actions, const struct action_list *list);
struct virtual_pad_state pad_actions_read(const struct pad_actions *actions,
                                          const struct player *player);

/* What a game has asked of one pad's motors. */
struct rumble {
    double heavy;
    double light;
    int64_t effect; /* that plays it, or 0 */
};

/* Replaces the rumble's effect with one that has its present levels. */
void rumble_play(struct rumble *rumble, struct session *session, struct player *player,
                 nanoseconds now);

/* Moves a player through the scene as their actions say: walking, turning and recentring. */
#pragma once

#include "origin.h"
#include "service_settings.h"
#include "sources.h"

enum locomotion_key {
    LOCOMOTION_WALK,
    LOCOMOTION_TURN,
    LOCOMOTION_RECENTER,
    LOCOMOTION_KEY_COUNT,
};

/* Ended by NULL. */
extern const char *const locomotion_key_names[];

struct locomotion {
    char names[LOCOMOTION_KEY_COUNT][2 * MAX_NAME];
    path_id paths[LOCOMOTION_KEY_COUNT];
    float walk[2]; /* as they have been since the last step */
    float turn;
    int snapping; /* the way that the stick is held, or 0 */
    nanoseconds next_snap;
    bool recentering;
};

/* Finds the paths for the names. */
bool locomotion_connect(struct locomotion *locomotion, struct path_tree *tree,
                        const struct action_list *actions, struct failure *failure);

struct locomotion_frame {
    struct pose head;
    nanoseconds now;
    float dt;
    bool may_turn; /* false while climbing, and while aiming a teleport, whose stick strays */
};

/* What a step of locomotion leaves to the body, and to the player's comfort. */
struct locomotion_result {
    vec3s walk;        /* metres in the scene, yet to be gone */
    float smooth_turn; /* degrees */
    bool has_recentred;
};

struct locomotion_result locomotion_step(struct locomotion *locomotion,
                                         const struct path_tree *tree,
                                         const struct setting_value *settings,
                                         struct locomotion_frame frame, struct origin *origin);

bool locomotion_is_moving(const struct locomotion *locomotion);

/*
 * How a body walks over the ground. Its column begins a step's height above its feet, so only what
 * is higher stops it. A ray from there down finds what the feet stand on.
 *
 *        ___
 *       | o |  eyes
 *       |   |
 *       |___|  ______
 *         :   |        <- higher than a step: a wall
 *     ____:___|
 *        feet
 */
#pragma once

#include "avatar.h"

/* Where a body is in the scene, during one step. */
struct stance {
    struct avatar *avatar;
    versors rotation; /* of the room */
    vec3s up;
    vec3s under_head; /* on the room's floor */
    vec3s eyes;
    float height; /* from the one to the other */
};

/* What is under a point. */
struct drop {
    node_id ground; /* 0 if there is none; the depth is then to where the game put the player */
    float depth;    /* metres; less than 0 for a step up */
    vec3s normal;
};

struct stance stance_of(struct avatar *avatar);

/* Moves the origin, and the stance with it. */
void stance_shift(struct stance *stance, vec3s by);

vec3s stance_feet(const struct stance *stance);
struct drop stance_drop(const struct stance *stance, vec3s feet);
bool stance_can_walk_up(const struct stance *stance, vec3s normal);

/* True if there is such ground, and it is a part of whatever the player rides. */
bool stance_owns(const struct stance *stance, node_id ground);

/* Puts the feet of a standing body on the ground at this point, or lets it fall. */
void stance_stand(const struct stance *stance, vec3s feet);

/*
 * Returns how far the feet get on a level way. They follow the ground up and down, but the caller
 * moves them along it.
 */
vec3s stance_stride(const struct stance *stance, vec3s way);

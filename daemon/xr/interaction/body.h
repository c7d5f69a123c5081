/*
 * A player's body is an upright column under their head. Walls stop it, and it follows the ground.
 * It moves the origin to do so.
 *
 *     PLACED --walks--> STANDING <--lands, or loses the ground--> FALLING
 *                           ^                                        ^
 *                           +-------- lets go -- CLIMBING -----------+
 *
 * PLACED is where the game has put the player, in a seat or in the air, and they stay there. A hand
 * that takes hold leads to CLIMBING from any state.
 *
 * Nothing can stop a real head. So the body only tries to stay under it, and lags while a table or
 * a wall is in its way.
 */
#pragma once

#include "scene.h"

#define HEAD_RADIUS 0.1F /* metres around the eyes */

struct avatar;

struct body_options {
    bool is_enabled;
    uint32_t layers; /* of the solids that count */
    float radius;    /* metres */
    float step;      /* the highest that it takes, in metres */
    float slope;     /* the steepest that it walks up, in degrees */
    float gravity;   /* metres a second squared */
};

enum body_state {
    BODY_PLACED,
    BODY_STANDING,
    BODY_FALLING,
    BODY_CLIMBING,
};

struct body {
    struct body_options options;
    enum body_state state;
    vec3s head; /* in the tracking space, when the body last followed it */
    vec3s lag;  /* from under the head to the feet, level and in the scene's axes */
    float rise; /* metres from the room's floor up to the feet, which the origin has yet to go */
    float altitude; /* of the room's floor, over where the game last put it */
    float fall_speed;
    float speed; /* of walking and falling in the last step, in metres a second */
    float fade;  /* from 0 to 1, as the head goes into a wall */

    node_id ground;      /* that it stands on, or 0 */
    vec3s spot;          /* where it does, in that node's space */
    vec3s spot_in_scene; /* as of the last step */
};

void body_init(struct body *body);

/* For when something else has moved the origin. The player stays there until they walk. */
void body_place(struct body *body);

/* Brings the feet to a point of the scene. */
void body_teleport(struct avatar *avatar, vec3s point);

/* Moves the player as far as their head can go. They do not fall until body_let_go(). */
void body_climb(struct avatar *avatar, vec3s way);

/*
 * Ends a climb. The player gets onto a ledge that their head is over or before, or else falls. One
 * who `hangs` stays where they are.
 */
void body_let_go(struct avatar *avatar, bool hangs);

/* Follows the head and the ground, walks this far in the scene, and falls. */
void body_step(struct avatar *avatar, vec3s walk);

/* True if time alone can change something. */
bool body_needs_ticks(const struct body *body);

/* Where a player's tracking space is in the scene. Heads are given in the tracking space. */
#pragma once

#include "motion.h"
#include "scene.h"

struct origin {
    node_id parent;
    struct pose ride;   /* the parent's pose in the scene, as last seen */
    struct pose seat;   /* on the floor, relative to the parent; locomotion moves it */
    struct pose centre; /* of the room, relative to the seat; recentring moves it */
    float floor_offset;
    bool wandered; /* from where the game put it */
};

void origin_init(struct origin *origin);

/* The room's floor relative to the parent; and the tracking space in the scene. */
struct pose origin_local(const struct origin *origin);
struct pose origin_pose(const struct origin *origin);

/* Relative to the parent. */
void origin_place(struct origin *origin, struct pose pose);

/* It stays where it is in the scene. The parent exists, or is 0. */
void origin_ride(struct origin *origin, const struct scene *scene, node_id parent);

/* Gets off a parent that has gone. */
void origin_follow(struct origin *origin, const struct scene *scene);

/* Brings the head over the seat, facing its way. */
void origin_recenter(struct origin *origin, struct pose head);

/* Brings the floor under the head to a point of the scene. */
void origin_teleport(struct origin *origin, struct pose head, vec3s target);

/* Metres to the head's right and ahead of it, along the floor. */
void origin_walk(struct origin *origin, struct pose head, float right, float ahead);

/* Degrees to the right, about the head. */
void origin_turn(struct origin *origin, struct pose head, float degrees);

/* Takes the velocity of something at a point of the scene out of the tracking space. */
struct velocity origin_velocity(const struct origin *origin, const struct scene *scene,
                                struct velocity in_room, vec3s point);

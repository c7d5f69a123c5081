/*
 * The origin places a player's room, which is their tracking space, in the scene. It is a chain:
 *
 *     scene -> ride (a parent node, such as a vehicle) -> seat -> centre -> floor offset -> room
 *
 * The poses of heads below are in the tracking space.
 */
#pragma once

#include "motion.h"
#include "scene.h"

struct origin {
    node_id parent;
    struct pose ride;   /* the parent's pose in the scene, as last seen */
    struct pose seat;   /* on the floor, relative to the parent; locomotion moves it */
    struct pose centre; /* of the room, relative to the seat; recentring moves it */
    float floor_offset;
    unsigned leaps; /* counts the snap turns, teleports and recentrings */
    bool wandered;  /* the player has moved from where the game put them */
};

void origin_init(struct origin *origin);

/* Returns the room's floor, relative to the parent. */
struct pose origin_local(const struct origin *origin);

/* Returns the tracking space's pose in the scene. */
struct pose origin_pose(const struct origin *origin);

/* Returns the room's up, and the point of its floor that is under the head, in the scene. */
vec3s origin_up(const struct origin *origin);
vec3s origin_under(const struct origin *origin, struct pose head);

/*
 * Returns the way in the scene that is so many metres to the head's right and ahead of it, level.
 */
vec3s origin_heading(const struct origin *origin, struct pose head, float right, float ahead);

/* These put the room's floor, or the tracking space, at a pose that is relative to the parent. */
void origin_place_floor(struct origin *origin, struct pose pose);
void origin_place(struct origin *origin, struct pose pose);

/* Changes the parent without moving the player in the scene. The parent exists, or is 0. */
void origin_ride(struct origin *origin, const struct scene *scene, node_id parent);

/* Follows the parent's movement, or leaves a parent that has been removed. */
void origin_follow(struct origin *origin, const struct scene *scene);

/* Brings the head over the seat, facing its way. */
void origin_recenter(struct origin *origin, struct pose head);

/* Brings the seat under the head, so that recentring later keeps the player there. */
void origin_bring_seat(struct origin *origin, struct pose head);

/* Brings the floor under the head to a point of the scene. */
void origin_teleport(struct origin *origin, struct pose head, vec3s target);

/* Metres along the scene's axes. */
void origin_shift(struct origin *origin, vec3s by);

/* Degrees to the right, about the head. */
void origin_turn(struct origin *origin, struct pose head, float degrees);

/* Turns about the head, until that has the heading of a rotation in the scene. */
void origin_face(struct origin *origin, struct pose head, versors rotation);

/* Converts a velocity at a point of the scene from the tracking space to the scene's space. */
struct velocity origin_velocity(const struct origin *origin, const struct scene *scene,
                                struct velocity in_room, vec3s point);

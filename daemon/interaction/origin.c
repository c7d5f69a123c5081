#include "origin.h"

static struct pose shift(vec3s by)
{
    return (struct pose){by, GLMS_QUAT_IDENTITY};
}

/* The floor under the head, facing its way. */
static struct pose footprint(struct pose head)
{
    head.position.y = 0;
    return pose_level(head);
}

void origin_init(struct origin *origin)
{
    *origin =
        (struct origin){.ride = POSE_IDENTITY, .seat = POSE_IDENTITY, .centre = POSE_IDENTITY};
}

struct pose origin_local(const struct origin *origin)
{
    return pose_within(origin->seat, origin->centre);
}

struct pose origin_pose(const struct origin *origin)
{
    return pose_within(pose_within(origin->ride, origin_local(origin)),
                       shift(VECTOR(0, origin->floor_offset, 0)));
}

void origin_place(struct origin *origin, struct pose pose)
{
    origin->seat = pose;
    origin->centre = POSE_IDENTITY;
    origin->wandered = false;
}

static void move_seat(struct origin *origin, struct pose seat)
{
    origin->seat.position = glms_vec3_clamp(seat.position, -MAX_COORDINATE, MAX_COORDINATE);
    origin->seat.rotation = glms_quat_normalize(seat.rotation);
    origin->wandered = true;
}

void origin_ride(struct origin *origin, const struct scene *scene, node_id parent)
{
    if (parent == origin->parent)
        return;
    struct pose in_scene = pose_within(origin->ride, origin->seat);
    origin->parent = parent;
    origin->ride = parent ? scene_pose_of(scene, parent) : POSE_IDENTITY;
    origin->carried.count = 0;
    move_seat(origin, pose_within(pose_inverse(origin->ride), in_scene));
}

void origin_follow(struct origin *origin, const struct scene *scene, nanoseconds now)
{
    if (origin->parent && !scene_find(scene, origin->parent, NULL))
        origin_ride(origin, scene, 0);
    if (origin->parent) {
        origin->ride = scene_pose_of(scene, origin->parent);
        motion_add(&origin->carried, origin->ride, now);
    }
}

void origin_recenter(struct origin *origin, struct pose head)
{
    origin->centre = pose_inverse(footprint(head));
    origin->wandered = true;
}

void origin_teleport(struct origin *origin, struct pose head, vec3s target)
{
    vec3s from = point_within(origin_local(origin), footprint(head).position);
    vec3s to = point_within(pose_inverse(origin->ride), target);
    move_seat(origin, pose_within(shift(glms_vec3_sub(to, from)), origin->seat));
}

void origin_walk(struct origin *origin, struct pose head, float right, float ahead)
{
    versors heading = pose_within(origin_local(origin), footprint(head)).rotation;
    move_seat(origin, pose_within(shift(glms_quat_rotatev(heading, VECTOR(right, 0, -ahead))),
                                  origin->seat));
}

void origin_turn(struct origin *origin, struct pose head, float degrees)
{
    vec3s pivot = point_within(origin->centre, footprint(head).position);
    struct pose turn = pose_within((struct pose){pivot, rotation_from_degrees(-degrees, 0, 0)},
                                   shift(glms_vec3_negate(pivot)));
    move_seat(origin, pose_within(origin->seat, turn));
}

struct velocity origin_velocity(const struct origin *origin, struct velocity in_room, vec3s point,
                                nanoseconds now)
{
    versors rotation = origin_pose(origin).rotation;
    struct velocity ride = motion_velocity(&origin->carried, now);
    vec3s swing = glms_vec3_cross(ride.angular, glms_vec3_sub(point, origin->ride.position));
    return (struct velocity){
        glms_vec3_add(glms_quat_rotatev(rotation, in_room.linear),
                      glms_vec3_add(ride.linear, swing)),
        glms_vec3_add(glms_quat_rotatev(rotation, in_room.angular), ride.angular),
    };
}

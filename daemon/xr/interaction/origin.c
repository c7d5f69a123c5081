#include "origin.h"

static struct pose shift(vec3s by)
{
    return (struct pose){by, GLMS_QUAT_IDENTITY};
}

/* Returns the pose on the floor under the head, with the head's heading. */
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

static versors room_rotation(const struct origin *origin)
{
    return glms_quat_mul(origin->ride.rotation,
                         glms_quat_mul(origin->seat.rotation, origin->centre.rotation));
}

vec3s origin_up(const struct origin *origin)
{
    return rotated(room_rotation(origin), VECTOR(0, 1, 0));
}

vec3s origin_under(const struct origin *origin, struct pose head)
{
    return point_within(origin_pose(origin),
                        VECTOR(head.position.x, -origin->floor_offset, head.position.z));
}

vec3s origin_heading(const struct origin *origin, struct pose head, float right, float ahead)
{
    return rotated(room_rotation(origin),
                   rotated(pose_level(head).rotation, VECTOR(right, 0, -ahead)));
}

void origin_place_floor(struct origin *origin, struct pose pose)
{
    origin->seat = pose;
    origin->centre = POSE_IDENTITY;
    origin->wandered = false;
}

/* A library restores the floor, so it has to be told where that is if the game did not say. */
void origin_place(struct origin *origin, struct pose pose)
{
    origin_place_floor(origin, pose_within(pose, shift(VECTOR(0, -origin->floor_offset, 0))));
    origin->wandered = origin->floor_offset != 0;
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
    origin->ride = POSE_IDENTITY;
    if (parent)
        origin->ride = scene_pose_of(scene, parent);
    move_seat(origin, pose_within(pose_inverse(origin->ride), in_scene));
}

void origin_follow(struct origin *origin, const struct scene *scene)
{
    if (origin->parent && !scene_find(scene, origin->parent, NULL))
        origin_ride(origin, scene, 0);
    if (origin->parent)
        origin->ride = scene_pose_of(scene, origin->parent);
}

void origin_recenter(struct origin *origin, struct pose head)
{
    origin->centre = pose_inverse(footprint(head));
    origin->leaps++;
    origin->wandered = true;
}

void origin_bring_seat(struct origin *origin, struct pose head)
{
    vec3s off_seat = point_within(origin->centre, VECTOR(head.position.x, 0, head.position.z));
    origin->centre.position = glms_vec3_sub(origin->centre.position, off_seat);
    move_seat(origin, (struct pose){point_within(origin->seat, off_seat), origin->seat.rotation});
}

void origin_teleport(struct origin *origin, struct pose head, vec3s target)
{
    origin->leaps++;
    origin_bring_seat(origin, head);
    move_seat(origin, (struct pose){point_within(pose_inverse(origin->ride), target),
                                    origin->seat.rotation});
}

void origin_shift(struct origin *origin, vec3s by)
{
    if (glms_vec3_eq(by, 0))
        return;
    vec3s in_ride = rotated(glms_quat_conjugate(origin->ride.rotation), by);
    move_seat(origin,
              (struct pose){glms_vec3_add(origin->seat.position, in_ride), origin->seat.rotation});
}

void origin_turn(struct origin *origin, struct pose head, float degrees)
{
    vec3s pivot = point_within(origin->centre, footprint(head).position);
    struct pose turn = pose_within((struct pose){pivot, rotation_from_degrees(-degrees, 0, 0)},
                                   shift(glms_vec3_negate(pivot)));
    move_seat(origin, pose_within(origin->seat, turn));
}

void origin_face(struct origin *origin, struct pose head, versors rotation)
{
    versors in_room = glms_quat_mul(glms_quat_conjugate(room_rotation(origin)), rotation);
    versors heading = pose_level((struct pose){.rotation = in_room}).rotation;
    origin_turn(origin, head, -glm_deg(turn_between(pose_level(head).rotation, heading).y));
}

/* The ride's spin is half the curl of its points' velocities. */
struct velocity origin_velocity(const struct origin *origin, const struct scene *scene,
                                struct velocity in_room, vec3s point)
{
    versors rotation = origin_pose(origin).rotation;
    vec3s carried = VECTOR(0, 0, 0);
    if (origin->parent)
        carried = scene_velocity_at(scene, origin->parent, point);
    struct velocity velocity = {glms_vec3_add(glms_quat_rotatev(rotation, in_room.linear), carried),
                                glms_quat_rotatev(rotation, in_room.angular)};
    for (int axis = 0; origin->parent && axis < 3; axis++) {
        vec3s step = VECTOR(axis == 0, axis == 1, axis == 2);
        vec3s beside = scene_velocity_at(scene, origin->parent, glms_vec3_add(point, step));
        velocity.angular = glms_vec3_muladds(glms_vec3_cross(step, glms_vec3_sub(beside, carried)),
                                             0.5F, velocity.angular);
    }
    return velocity;
}

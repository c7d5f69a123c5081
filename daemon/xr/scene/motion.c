/*
 * Where a node was during the last move. Within its parent it goes in a straight line and turns the
 * short way, both at a steady rate, so what hangs from a turning node follows an arc.
 */
#include "scene_node.h"

/* The most radians of turn for each unit of distance between two quaternions: pi / sqrt(2). */
#define TURN_PER_CHORD 2.2215

static double most_turn_between(versors a, versors b)
{
    double apart = 0;
    double opposed = 0;
    for (int i = 0; i < 4; i++) {
        double difference = (double)a.raw[i] - b.raw[i];
        double sum = (double)a.raw[i] + b.raw[i];
        apart += difference * difference;
        opposed += sum * sum;
    }
    return sqrt(lesser(apart, opposed)) * TURN_PER_CHORD;
}

struct motion_bounds node_motion_bounds(const struct node *node)
{
    struct motion_bounds motion = {.stretch = 1};
    if (node->parent)
        motion = node->parent->motion;
    const struct pose *pose = &node->pose;
    if (motion.turn > 0) {
        struct vector from = widened(node->start.position);
        struct vector to = widened(pose->position);
        double arm = greater(length_of(from), length_of(to));
        double slide = length_of(minus(to, from));
        motion.swerve += motion.stretch * motion.turn * (motion.turn * arm + 2 * slide);
    }
    motion.stretch *= largest_part(widened(node->state.scale));
    motion.turn += most_turn_between(node->start.rotation, pose->rotation);
    motion.is_moving = motion.is_moving || !pose_equal(&node->start, pose);
    return motion;
}

/* turn_between() in doubles: in floats, a slow turn would be mostly rounding. */
static struct vector turn_of(const struct node *node)
{
    versors from = node->start.rotation;
    versors to = node->pose.rotation;
    struct vector a = {from.x, from.y, from.z};
    struct vector b = {to.x, to.y, to.z};
    struct vector axis = plus(minus(times(b, from.w), times(a, to.w)), cross(a, b));
    double cosine = (double)from.w * to.w + dot(a, b);
    double sine = length_of(axis);
    if (sine > 0)
        return times(axis, copysign(2 * atan2(sine, fabs(cosine)), cosine) / sine);
    return axis;
}

static struct matrix rotation_by(struct vector turn)
{
    double angle = length_of(turn);
    struct vector axis = unit(turn);
    struct vector sine = times(axis, sin(angle));
    double cosine = cos(angle);
    struct vector rest = times(axis, 1 - cosine);
    return (struct matrix){along((struct vector){cosine, sine.z, -sine.y}, rest, axis.x),
                           along((struct vector){-sine.z, cosine, sine.x}, rest, axis.y),
                           along((struct vector){sine.y, -sine.x, cosine}, rest, axis.z)};
}

static struct affine local_transform_at(const struct node *node, double time)
{
    if (time == 1 || pose_equal(&node->start, &node->pose))
        return affine_from_pose(&node->pose, node->state.scale);
    struct affine start = affine_from_pose(&node->start, node->state.scale);
    struct matrix rotation = rotation_by(times(turn_of(node), time));
    return (struct affine){matrix_product(&rotation, &start.axes),
                           between(start.origin, widened(node->pose.position), time)};
}

struct affine node_transform_at(const struct node *node, double time)
{
    if (!node->motion.is_moving)
        return node->world;
    struct affine local = local_transform_at(node, time);
    if (!node->parent)
        return local;
    struct affine parent = node_transform_at(node->parent, time);
    return affine_within(&parent, &local);
}

struct vector node_velocity_at(const struct node *node, struct vector point, double time)
{
    struct vector velocity = {0};
    for (; node && node->motion.is_moving; node = node->parent) {
        struct affine local = local_transform_at(node, time);
        struct vector arm = matrix_apply(&local.axes, point);
        struct vector slide = minus(widened(node->pose.position), widened(node->start.position));
        velocity =
            plus(matrix_apply(&local.axes, velocity), plus(slide, cross(turn_of(node), arm)));
        point = plus(local.origin, arm);
    }
    if (!node)
        return velocity;
    return matrix_apply(&node->world.axes, velocity);
}

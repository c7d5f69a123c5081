/* Poses with their time and velocity, and the little arithmetic that a game needs for them. */
#include <interact_xr.h>
#include <stdio.h>

/* Seconds. No hand keeps its velocity for longer. */
static const double LONGEST_PREDICTION = 0.1;

static interact_path find_under(interact_client *client, const char *pose, const char *ending)
{
    char path[128];
    snprintf(path, sizeof path, "/dev/spatial/input/%.64s%s", pose, ending);
    return interact_find(client, path);
}

interact_motion interact_get_motion(interact_client *client, int player, const char *name)
{
    interact_path pose = find_under(client, name, "");
    if (pose == INTERACT_NO_PATH)
        return (interact_motion){.pose.rotation[3] = 1};
    interact_path time = find_under(client, name, "/time");
    interact_path velocity = find_under(client, name, "/velocity");
    interact_path angular_velocity = find_under(client, name, "/angular_velocity");
    return (interact_motion){
        .pose = interact_get_pose(client, player, pose),
        .time = (double)interact_get_integer(client, player, time) / 1e9,
        .velocity = interact_get_vec3(client, player, velocity),
        .angular_velocity = interact_get_vec3(client, player, angular_velocity),
    };
}

struct quaternion {
    double x, y, z, w;
};

static struct quaternion product(struct quaternion a, struct quaternion b)
{
    return (struct quaternion){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

static struct quaternion rotation_of(interact_pose pose)
{
    const float *q = pose.rotation;
    return (struct quaternion){q[0], q[1], q[2], q[3]};
}

static void set_rotation(interact_pose *pose, struct quaternion rotation)
{
    pose->rotation[0] = (float)rotation.x;
    pose->rotation[1] = (float)rotation.y;
    pose->rotation[2] = (float)rotation.z;
    pose->rotation[3] = (float)rotation.w;
}

/*
 * Returns the rotation that an angular velocity makes in that time. The library does without libm,
 * so this takes a turn small enough for a short series, and doubles it.
 */
static struct quaternion turn_of(interact_vec3 rate, double seconds)
{
    double half = seconds / 2;
    double square = half * half * (rate.x * rate.x + rate.y * rate.y + rate.z * rate.z);
    int doublings = 0;
    for (; square > 1e-4 && doublings < 32; doublings++) {
        half /= 2;
        square /= 4;
    }
    double scale = half * (1 - square / 6 * (1 - square / 20));
    struct quaternion turn = {rate.x * scale, rate.y * scale, rate.z * scale,
                              1 - square / 2 * (1 - square / 12)};
    for (; doublings > 0; doublings--)
        turn = product(turn, turn);
    return turn;
}

interact_pose interact_pose_at(interact_motion motion, double time)
{
    interact_pose pose = motion.pose;
    double seconds = time - motion.time;
    if (!pose.tracked)
        return pose;
    if (seconds > LONGEST_PREDICTION)
        seconds = LONGEST_PREDICTION;
    if (seconds < -LONGEST_PREDICTION)
        seconds = -LONGEST_PREDICTION;
    pose.position.x += (float)(motion.velocity.x * seconds);
    pose.position.y += (float)(motion.velocity.y * seconds);
    pose.position.z += (float)(motion.velocity.z * seconds);
    set_rotation(&pose, product(turn_of(motion.angular_velocity, seconds), rotation_of(pose)));
    return pose;
}

interact_pose interact_pose_within(interact_pose parent, interact_pose child)
{
    struct quaternion turn = rotation_of(parent);
    struct quaternion back = {-turn.x, -turn.y, -turn.z, turn.w};
    struct quaternion offset = {child.position.x, child.position.y, child.position.z, 0};
    offset = product(product(turn, offset), back);

    interact_pose pose = parent;
    pose.position.x += (float)offset.x;
    pose.position.y += (float)offset.y;
    pose.position.z += (float)offset.z;
    set_rotation(&pose, product(turn, rotation_of(child)));
    pose.tracked = parent.tracked && child.tracked;
    return pose;
}

#include "pose_rates.h"

#include "alloc.h"
#include "name_limits.h"
#include "pose_value.h"

/* It leaves room to add any time that has passed. */
static const nanoseconds LATEST_TIME = INT64_MAX / 2;

static const struct {
    const char *name;
    const char *joints_time;
} poses[TRACKED_POSES] = {
    {"head", NULL},
    {"gaze", NULL},
    {"left/aim", "/dev/hand/input/left/time"},
    {"left/grip", "/dev/hand/input/left/time"},
    {"right/aim", "/dev/hand/input/right/time"},
    {"right/grip", "/dev/hand/input/right/time"},
};

static path_id add_input(struct path_tree *tree, const char *pose, const char *ending,
                         enum value_type type)
{
    char name[MAX_PATH_LENGTH];
    snprintf(name, sizeof name, "/dev/spatial/input/%s%s", pose, ending);
    return path_tree_add(tree, name, type, PATH_INPUT);
}

struct pose_rates *pose_rates_create(struct path_tree *tree)
{
    struct pose_rates *rates = alloc_zeroed(1, sizeof *rates);
    for (size_t i = 0; i < TRACKED_POSES; i++) {
        struct tracked_pose *tracked = &rates->poses[i];
        const char *name = poses[i].name;
        tracked->pose = add_input(tree, name, "", VALUE_POSE);
        tracked->time.path = add_input(tree, name, "/time", VALUE_INTEGER);
        tracked->velocity.path = add_input(tree, name, "/velocity", VALUE_VEC3);
        tracked->angular_velocity.path = add_input(tree, name, "/angular_velocity", VALUE_VEC3);
        tracked->joints_time = PATH_NONE;
        if (poses[i].joints_time)
            tracked->joints_time =
                path_tree_add(tree, poses[i].joints_time, VALUE_INTEGER, PATH_INPUT);
    }
    return rates;
}

static bool is_wanted(const struct path_tree *tree, const struct rate *rate)
{
    const struct path *path = &tree->paths[rate->path];
    return path->used || path->watched || path->physical != rate->path;
}

/* Returns what a device has written there, which is at rest if none has. */
static union value supplied(const struct path_tree *tree, const struct rate *rate)
{
    const struct path *path = &tree->paths[tree->paths[rate->path].physical];
    if (value_equal(path->type, &path->value, &rate->written))
        return value_rest;
    return path->value;
}

static void write_rate(struct path_tree *tree, struct rate *rate, union value value)
{
    rate->written = value;
    path_tree_write(tree, tree->paths[rate->path].physical, &value);
}

/* Writes the estimate unless a device's value is there and counts. Returns true if it has. */
static bool fill_in(struct path_tree *tree, struct rate *rate, vec3s estimate, bool trusts_devices)
{
    union value value = supplied(tree, rate);
    if (trusts_devices && !value_at_rest(VALUE_VEC3, &value)) {
        rate->written = value_rest;
        return false;
    }
    write_rate(tree, rate, vector_to_value(estimate));
    return true;
}

static bool is_time(nanoseconds time)
{
    return time > 0 && time < LATEST_TIME;
}

/* Adds the pose to the motion, at the time that it is for, and writes that time. */
static void follow_pose(struct tracked_pose *tracked, struct path_tree *tree, struct pose pose,
                        struct rates_step step)
{
    nanoseconds time = supplied(tree, &tracked->time).integer;
    bool has_own_time = is_time(time) && !step.is_simulated;
    if (!has_own_time && tracked->joints_time != PATH_NONE)
        time = path_tree_value(tree, tracked->joints_time)->integer;
    bool is_given = is_time(time) && !step.is_simulated;
    if (!is_given)
        time = step.now;

    struct motion *motion = &tracked->motion;
    if (time < motion_last_time(motion))
        *motion = (struct motion){0};
    size_t count = motion->count;
    motion_add(motion, pose, time);
    if (motion->count != count)
        tracked->arrival = step.now;

    if (has_own_time)
        tracked->time.written = value_rest;
    else if (is_given)
        write_rate(tree, &tracked->time, (union value){.integer = time});
    else
        write_rate(tree, &tracked->time, (union value){.integer = motion_last_time(motion)});
}

static void step_pose(struct tracked_pose *tracked, struct path_tree *tree, struct rates_step step)
{
    const union value *value = path_tree_value(tree, tracked->pose);
    bool is_tracked = value_pose_is_tracked(value);
    struct velocity estimate = {0};
    if (is_tracked) {
        follow_pose(tracked, tree, pose_from_value(value), step);
        nanoseconds waited = step.now - tracked->arrival;
        estimate = motion_velocity(&tracked->motion, motion_last_time(&tracked->motion) + waited);
    } else {
        tracked->motion.count = 0;
        if (step.is_simulated || supplied(tree, &tracked->time).integer == 0)
            write_rate(tree, &tracked->time, value_rest);
    }

    bool trusts_devices = !step.is_simulated && !step.is_after_remaps;
    bool moves = fill_in(tree, &tracked->velocity, estimate.linear, trusts_devices) &&
                 glms_vec3_norm2(estimate.linear) > 0;
    bool turns = fill_in(tree, &tracked->angular_velocity, estimate.angular, trusts_devices) &&
                 glms_vec3_norm2(estimate.angular) > 0;
    tracked->is_moving = moves || turns;
}

void pose_rates_step(struct pose_rates *rates, struct path_tree *tree, struct rates_step step)
{
    for (size_t i = 0; i < TRACKED_POSES; i++) {
        struct tracked_pose *tracked = &rates->poses[i];
        bool is_remapped = tree->paths[tracked->pose].physical != tracked->pose;
        if (is_remapped != step.is_after_remaps)
            continue;
        tracked->is_moving = false;
        if (is_wanted(tree, &tracked->time) || is_wanted(tree, &tracked->velocity) ||
            is_wanted(tree, &tracked->angular_velocity))
            step_pose(tracked, tree, step);
    }
}

bool pose_rates_need_ticks(const struct pose_rates *rates)
{
    for (size_t i = 0; i < TRACKED_POSES; i++) {
        if (rates->poses[i].is_moving)
            return true;
    }
    return false;
}

#include "derived_inputs.h"

#define PAD "/dev/gamepad/input/"
#define MEMBERS(name) PAD name, PAD name "/x", PAD name "/y"

static const char *const path_names[DERIVED_INPUT_COUNT][3] = {
    [DERIVED_GYRO] = {MEMBERS("gyro")},
    [DERIVED_TOUCHPAD_MOVE] = {MEMBERS("touchpad/move")},
    [DERIVED_TOUCHPAD_STICK] = {MEMBERS("touchpad/stick")},
    [DERIVED_FLICK_LEFT] = {MEMBERS("flick_left")},
    [DERIVED_FLICK_RIGHT] = {MEMBERS("flick_right")},
};

static const char *const stick_names[2] = {PAD "thumbstick_left", PAD "thumbstick_right"};

static path_id find_path(const struct path_tree *tree, const char *name)
{
    return path_tree_find(tree, name, strlen(name));
}

static void follow_tree(struct derived_inputs *derived)
{
    const struct path_tree *tree = derived->mounts->tree;
    if (tree->count == derived->known_paths && tree->watches->count == derived->known_watches)
        return;
    derived->known_paths = tree->count;
    derived->known_watches = tree->watches->count;
    for (size_t input = 0; input < DERIVED_INPUT_COUNT; input++) {
        struct derived_paths *paths = &derived->paths[input];
        for (size_t i = 0; i < 3; i++) {
            paths->members[i] = find_path(tree, path_names[input][i]);
            paths->is_watched |= watch_list_has(tree->watches, path_names[input][i]);
        }
    }
    for (size_t side = 0; side < 2; side++)
        derived->sticks[side] = find_path(tree, stick_names[side]);
}

static bool is_wanted(const struct derived_inputs *derived, enum derived_input input)
{
    const struct derived_paths *paths = &derived->paths[input];
    for (size_t i = 0; i < 3; i++) {
        if (paths->members[i] != PATH_NONE && derived->mounts->tree->paths[paths->members[i]].used)
            return true;
    }
    return paths->is_watched;
}

/* Before the remaps, it goes where a device's input would. */
static void write_pair(const struct derived_inputs *derived, enum derived_input input,
                       const double pair[2], bool is_before_remaps)
{
    struct path_tree *tree = derived->mounts->tree;
    const union value values[3] = {{{pair[0], pair[1]}}, {{pair[0]}}, {{pair[1]}}};
    for (size_t i = 0; i < 3; i++) {
        path_id id = derived->paths[input].members[i];
        if (id != PATH_NONE && is_before_remaps)
            id = tree->paths[id].physical;
        if (id != PATH_NONE)
            path_tree_write(tree, id, &values[i]);
    }
}

/* An input that the device lacks is at rest. */
static union value read_input(const struct mount *mount, const char *name)
{
    uint16_t index = input_find(mount->device->device_class, name, strlen(name), NULL);
    if (index == INPUT_NONE)
        return value_rest;
    return device_get(mount->device, index);
}

static struct triple read_triple(const struct mount *mount, const char *name)
{
    union value value = read_input(mount, name);
    return (struct triple){value.numbers[0], value.numbers[1], value.numbers[2]};
}

static bool is_heard(const struct derived_inputs *derived, const struct mount *mount)
{
    return !derived->mounts->resting && !mount->is_muted;
}

static double gyro_scale(const struct player_settings *settings, size_t axis)
{
    double sensitivity = settings->service[SETTING_GYRO_SENSITIVITY].number;
    if (settings->service[gyro_inversion(axis)].number != 0)
        return -sensitivity;
    return sensitivity;
}

/* Each pad has a bias and an "up" of its own, and the turns of several add up. */
static struct turning step_gyros(struct derived_inputs *derived, double dt)
{
    struct turning sum = {0};
    for (size_t i = 0; i < derived->mounts->count; i++) {
        struct mount *mount = &derived->mounts->list[i];
        if (strcmp(mount->device->device_class->name, "spatial") != 0)
            continue;
        if (!is_heard(derived, mount)) {
            gyro_interrupt(&mount->gyro);
            continue;
        }
        drift_recall(&mount->gyro.drift, mount->device->drift);
        struct motion_reading reading = {read_triple(mount, "gamepad/gyro"),
                                         read_triple(mount, "gamepad/accel")};
        struct turning turning = gyro_step(&mount->gyro, derived->settings, reading, dt);
        drift_keep(&mount->gyro.drift, mount->device->drift);
        for (size_t axis = 0; axis < 2; axis++) {
            sum.degrees[axis] += turning.degrees[axis] * gyro_scale(derived->settings, axis);
            sum.speed[axis] += turning.speed[axis] * gyro_scale(derived->settings, axis);
        }
        derived->needs_ticks |= gyro_is_moving(&mount->gyro);
    }
    return sum;
}

static void read_gyros(struct derived_inputs *derived, struct bindings *bindings, double dt)
{
    bool was_on = derived->is_gyro_on;
    derived->is_gyro_on = bindings_use_gyro(bindings) || is_wanted(derived, DERIVED_GYRO);
    if (!derived->is_gyro_on)
        return;
    for (size_t i = 0; i < derived->mounts->count && !was_on; i++)
        gyro_interrupt(&derived->mounts->list[i].gyro);
    struct turning turning = step_gyros(derived, dt);
    write_pair(derived, DERIVED_GYRO, turning.degrees, true);
    bindings_set_gyro_speed(bindings, turning.speed);
}

/* As with real mice and sticks, movements add up and the strongest push wins. */
static void read_touchpads(struct derived_inputs *derived)
{
    struct touch_result sum = {0};
    for (size_t i = 0; i < derived->mounts->count; i++) {
        struct mount *mount = &derived->mounts->list[i];
        if (strcmp(mount->device->device_class->name, "cursor") != 0)
            continue;
        union value place = read_input(mount, "touchpad");
        const double *cursor = NULL;
        if (is_heard(derived, mount) && read_input(mount, "touchpad/active").numbers[0] != 0)
            cursor = place.numbers;
        struct touch_result result = touch_step(&mount->touch, derived->settings, cursor);
        sum.counts[0] += result.counts[0];
        sum.counts[1] += result.counts[1];
        if (hypot(result.stick[0], result.stick[1]) > hypot(sum.stick[0], sum.stick[1]))
            memcpy(sum.stick, result.stick, sizeof sum.stick);
    }
    write_pair(derived, DERIVED_TOUCHPAD_MOVE, sum.counts, true);
    write_pair(derived, DERIVED_TOUCHPAD_STICK, sum.stick, true);
}

void derived_inputs_read_sensors(struct derived_inputs *derived, struct bindings *bindings,
                                 double dt)
{
    follow_tree(derived);
    derived->needs_ticks = false;
    read_gyros(derived, bindings, dt);
    if (is_wanted(derived, DERIVED_TOUCHPAD_MOVE) || is_wanted(derived, DERIVED_TOUCHPAD_STICK))
        read_touchpads(derived);
}

/* A stick that is at its rim when the focus returns has not been flicked there. */
void derived_inputs_read_sticks(struct derived_inputs *derived, struct step_time time)
{
    for (size_t side = 0; side < 2; side++) {
        struct flick *flick = &derived->flicks[side];
        enum derived_input input = DERIVED_FLICK_LEFT + side;
        if (time.is_interrupted)
            *flick = (struct flick){.is_held_off = true};
        if (derived->mounts->resting || (!is_wanted(derived, input) && !flick->is_held_off))
            continue;
        const union value *stick = &value_rest;
        if (derived->sticks[side] != PATH_NONE)
            stick = path_tree_value(derived->mounts->tree, derived->sticks[side]);
        double seconds = derived->settings->service[SETTING_FLICK_TIME].number;
        double turn = flick_step(flick, stick->numbers, seconds, time.dt);
        write_pair(derived, input, (double[]){turn, 0}, false);
        derived->needs_ticks |= flick->owed != 0;
    }
}

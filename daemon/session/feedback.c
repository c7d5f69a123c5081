#include "feedback.h"

const struct output_info output_infos[OUTPUT_COUNT] = {
    [OUTPUT_RUMBLE] = {"rumble", "/dev/gamepad/output/rumble"},
    [OUTPUT_TRIGGER_RUMBLE] = {"trigger_rumble", "/dev/gamepad/output/trigger_rumble"},
    [OUTPUT_LEFT_HAPTIC] = {"left/haptic", "/dev/xr/output/left/haptic"},
    [OUTPUT_RIGHT_HAPTIC] = {"right/haptic", "/dev/xr/output/right/haptic"},
};

enum motor_output first_output_of(const struct device_class *device_class)
{
    if (device_class->group == GROUP_NONE)
        return OUTPUT_RUMBLE;
    if (strcmp(device_class->name, "xr") == 0)
        return OUTPUT_LEFT_HAPTIC;
    return OUTPUT_COUNT;
}

static path_id add_path(struct player *player, enum motor_output output)
{
    mixer_review(&player->mixer);
    return path_tree_add(&player->tree, output_infos[output].path, VALUE_VEC2, PATH_STATE);
}

path_id feedback_provide(struct player *player, const char *name)
{
    for (enum motor_output output = 0; output < OUTPUT_COUNT; output++) {
        if (strcmp(name, output_infos[output].path) == 0)
            return add_path(player, output);
    }
    return PATH_NONE;
}

void feedback_add_paths(struct player *player, const struct device_class *device_class)
{
    enum motor_output first = first_output_of(device_class);
    if (first == OUTPUT_COUNT)
        return;
    add_path(player, first);
    add_path(player, first + 1);
}

int64_t feedback_play(struct player *player, const struct effect *effect)
{
    int64_t id = player->mixer.played++ * MAX_PLAYERS + player->number;
    if (player->focused)
        mixer_play(&player->mixer, effect, id, player->context->time);
    return id;
}

int feedback_player_of(int64_t id)
{
    return (int)((id - 1) % MAX_PLAYERS) + 1;
}

/* A pad's sensors stand for the pad, and a headset's poses and hands for its controllers. */
static const struct device *device_in_hand(const struct player *player)
{
    if (player->mounts.personal_count == 0)
        return NULL;
    const struct device *last = player->mounts.list[0].device;
    if (last->whole)
        return last->whole;
    if (last->device_class->group == GROUP_XR)
        return mounts_find_class(&player->mounts, device_class_find("xr", NULL));
    return last;
}

void feedback_add_levels(const struct player *player, const struct device *device,
                         struct motor_levels *sum)
{
    motor_levels_add(sum, &player->mixer.levels);
    const struct device *held = device_in_hand(player);
    if (device && held && (device == held || device == held->twin))
        motor_levels_add(sum, &player->mixer.in_hand);
}

/* A path that does not exist yet is added only once its motors run. */
static void write_levels(struct player *player, enum motor_output output, const double level[2])
{
    const char *name = output_infos[output].path;
    path_id id;
    if (level[0] != 0 || level[1] != 0)
        id = path_tree_add(&player->tree, name, VALUE_VEC2, PATH_STATE);
    else
        id = path_tree_find(&player->tree, name, strlen(name));
    if (id != PATH_NONE)
        path_tree_write(&player->tree, id, &(union value){{level[0], level[1]}});
}

void feedback_step(struct player *player)
{
    mixer_update(&player->mixer, player->context->time);
    player->context->motors_changed = true;
    const struct device *held = device_in_hand(player);
    for (enum motor_output output = 0; output < OUTPUT_COUNT; output++) {
        enum motor_output first_of_pair = output - output % 2;
        const struct device *device = NULL;
        if (held && first_output_of(held->device_class) == first_of_pair)
            device = held;
        struct motor_levels levels = {0};
        feedback_add_levels(player, device, &levels);
        write_levels(player, output, levels.outputs[output]);
    }
}

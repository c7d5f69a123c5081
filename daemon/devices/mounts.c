#include "mounts.h"

#include "alloc.h"

static struct mount *find_mount(const struct mounts *mounts, const struct device *device)
{
    struct mount *mount = mounts->list;
    while (mount->device != device)
        mount++;
    return mount;
}

static double strength(enum value_type type, const union value *value)
{
    if (type == VALUE_POSE)
        return value_pose_is_tracked(value);
    double sum = 0;
    for (size_t i = 0; i < value_width(type); i++)
        sum += value->numbers[i] * value->numbers[i];
    return sum;
}

/* The strongest value wins, which for buttons is "or". A stick wins or loses as a whole. */
static union value strongest(const struct mounts *mounts, const struct mount *changed,
                             uint16_t index)
{
    const struct device_class *device_class = changed->device->device_class;
    enum value_type type = device_class->inputs[index].type;
    union value best = value_rest;
    double best_strength = 0;
    for (size_t i = 0; i < mounts->count; i++) {
        const struct mount *mount = &mounts->list[i];
        if (mount->device->device_class != device_class ||
            mount->paths[index] != changed->paths[index] || mount->swallowed[index])
            continue;
        union value value = device_get(mount->device, index);
        if (strength(type, &value) > best_strength) {
            best = value;
            best_strength = strength(type, &value);
        }
    }
    return best;
}

static void write_input(struct mounts *mounts, const struct mount *mount, uint16_t index,
                        const union value *value)
{
    path_tree_write(mounts->tree, mount->paths[index], value);
    if (value_width(mount->device->device_class->inputs[index].type) == 2) {
        path_tree_write(mounts->tree, mount->paths[index + 1], &(union value){{value->numbers[0]}});
        path_tree_write(mounts->tree, mount->paths[index + 2], &(union value){{value->numbers[1]}});
    }
}

/* Brings up to date every path of a device but its deltas, which have no state. */
static void refresh(struct mounts *mounts, const struct mount *mount)
{
    const struct device_class *device_class = mount->device->device_class;
    for (uint16_t index = 0; index < device_class->input_count; index++) {
        const struct input *input = &device_class->inputs[index];
        if (mount->paths[index] == PATH_NONE || value_is_delta(input->type) ||
            (input_in_pair(input) && input->family != index))
            continue;
        union value value = mounts->resting ? value_rest : strongest(mounts, mount, index);
        write_input(mounts, mount, index, &value);
    }
}

static void swallow_held_buttons(struct mount *mount)
{
    const struct device_class *device_class = mount->device->device_class;
    for (size_t i = 0; i < device_class->input_count; i++) {
        const struct input *input = &device_class->inputs[i];
        mount->swallowed[i] = input->type == VALUE_BUTTON && !(input->flags & INPUT_PASSIVE) &&
                              mount->device->inputs[i].value.numbers[0] != 0;
    }
}

void mounts_add(struct mounts *mounts, const struct device *device, bool swallow)
{
    const struct device_class *device_class = device->device_class;
    mounts->list =
        array_reserve(mounts->list, &mounts->capacity, mounts->count + 1, sizeof *mounts->list);
    struct mount *mount = &mounts->list[mounts->count++];
    *mount = (struct mount){
        .device = device,
        .paths = alloc_zeroed(device_class->input_count, sizeof *mount->paths),
        .swallowed = alloc_zeroed(device_class->input_count, sizeof *mount->swallowed),
    };

    struct input_address address = {.device_class = device_class};
    if (device_class->has_guid)
        memcpy(address.guid, device->guid, GUID_LENGTH);
    for (; address.index < device_class->input_count; address.index++) {
        path_id id = PATH_NONE;
        if (device->inputs[address.index].present) {
            char name[MAX_PATH_LENGTH];
            input_format_path(&address, name);
            id = path_tree_add(mounts->tree, name, input_at(&address)->type, PATH_INPUT);
            mounts->tree->paths[id].suppliers++;
        }
        mount->paths[address.index] = id;
    }
    if (swallow)
        swallow_held_buttons(mount);
    refresh(mounts, mount);
}

void mounts_remove(struct mounts *mounts, const struct device *device)
{
    struct mount *listed = find_mount(mounts, device);
    struct mount mount = *listed;
    array_remove(mounts->list, &mounts->count, (size_t)(listed - mounts->list), sizeof mount);
    refresh(mounts, &mount);
    for (size_t i = 0; i < device->device_class->input_count; i++) {
        if (mount.paths[i] != PATH_NONE)
            mounts->tree->paths[mount.paths[i]].suppliers--;
    }
    free(mount.paths);
    free(mount.swallowed);
}

static struct mount *move_to_front(struct mounts *mounts, struct mount *mount)
{
    struct mount moved = *mount;
    memmove(mounts->list + 1, mounts->list, (size_t)(mount - mounts->list) * sizeof moved);
    mounts->list[0] = moved;
    return mounts->list;
}

void mounts_report(struct mounts *mounts, const struct device *device)
{
    struct mount *mount = find_mount(mounts, device);
    if (device->purposeful)
        mount = move_to_front(mounts, mount);
    for (size_t i = 0; !mounts->resting && i < device->change_count; i++) {
        uint16_t index = device->changes[i];
        const struct input *input = &device->device_class->inputs[index];
        mount->swallowed[index] = false;
        if (input_in_pair(input))
            index = input->family;
        bool alone = value_is_delta(input->type) || (input->flags & INPUT_POSITION);
        union value value = alone ? device_get(device, index) : strongest(mounts, mount, index);
        write_input(mounts, mount, index, &value);
    }
}

void mounts_set_resting(struct mounts *mounts, bool resting)
{
    mounts->resting = resting;
    for (size_t i = 0; i < mounts->count; i++)
        swallow_held_buttons(&mounts->list[i]);
    for (size_t i = 0; i < mounts->count; i++)
        refresh(mounts, &mounts->list[i]);
}

const struct device *mounts_find_class(const struct mounts *mounts,
                                       const struct device_class *device_class)
{
    for (size_t i = 0; i < mounts->count; i++) {
        if (mounts->list[i].device->device_class == device_class)
            return mounts->list[i].device;
    }
    return NULL;
}

void mounts_finish(struct mounts *mounts)
{
    for (size_t i = 0; i < mounts->count; i++) {
        free(mounts->list[i].paths);
        free(mounts->list[i].swallowed);
    }
    free(mounts->list);
}

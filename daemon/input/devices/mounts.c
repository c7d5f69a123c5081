#include "mounts.h"

#include <assert.h>
#include <stdio.h>

#include "alloc.h"
#include "twins.h"

struct mount *mounts_find(const struct mounts *mounts, const struct device *device)
{
    for (size_t i = 0;; i++) {
        assert(i < mounts->count);
        if (mounts->list[i].device == device)
            return &mounts->list[i];
    }
}

static double strength(enum value_type type, const union value *value)
{
    if (type == VALUE_POSE)
        return value_pose_is_tracked(value);
    if (type == VALUE_TEXT || type == VALUE_INTEGER)
        return !value_at_rest(type, value);
    double sum = 0;
    for (size_t i = 0; i < value_width(type); i++)
        sum += value->numbers[i] * value->numbers[i];
    return sum;
}

static bool supplies(const struct mount *mount, const struct device_class *device_class,
                     uint16_t index, path_id path)
{
    if (mount->device->device_class != device_class || mount->is_muted || mount->swallowed[index])
        return false;
    for (size_t view = 0; view < mount->view_count; view++) {
        if (mount->paths[view][index] == path)
            return true;
    }
    return false;
}

/* Two devices may keep an input of one name in different places. */
static uint16_t index_on(const struct mount *mount, const struct device *device, uint16_t index)
{
    const char *name = device->inputs[index].name;
    if (!name)
        return index;
    return device_find_input(mount->device, name, strlen(name), NULL);
}

/* The strongest value wins, which for buttons is "or". A stick wins or loses as a whole. */
static union value strongest(const struct mounts *mounts, const struct device *device,
                             uint16_t device_index, path_id path)
{
    if (mounts->resting)
        return value_rest;
    const struct device_class *device_class = device->device_class;
    enum value_type type = device_class->inputs[device_index].type;
    union value best = value_rest;
    double best_strength = 0;
    for (size_t i = 0; i < mounts->count; i++) {
        const struct mount *mount = &mounts->list[i];
        uint16_t index = index_on(mount, device, device_index);
        if (index == INPUT_NONE || !supplies(mount, device_class, index, path))
            continue;
        union value value = device_rule_read(mount->rule, mount->device, index);
        if (strength(type, &value) > best_strength) {
            best = value;
            best_strength = strength(type, &value);
        }
    }
    return best;
}

static void write_path(struct path_tree *tree, path_id id, const union value *value)
{
    path_tree_write(tree, tree->paths[id].physical, value);
}

/* With `alone`, it is this device's value whatever the others say. */
static void write_input(struct mounts *mounts, const struct mount *mount, uint16_t index,
                        bool alone)
{
    const struct device_class *device_class = mount->device->device_class;
    for (size_t view = 0; view < mount->view_count; view++) {
        const path_id *paths = &mount->paths[view][index];
        union value value;
        if (alone)
            value = device_rule_read(mount->rule, mount->device, index);
        else
            value = strongest(mounts, mount->device, index, paths[0]);
        write_path(mounts->tree, paths[0], &value);
        if (value_width(device_class->inputs[index].type) != 2)
            continue;
        for (size_t axis = 0; axis < 2; axis++)
            write_path(mounts->tree, paths[1 + axis], &(union value){{value.numbers[axis]}});
    }
}

/* An axis of a pair is written through that pair, so that a stick wins or loses as a whole. */
static uint16_t index_to_write(const struct input *input, uint16_t index)
{
    if (input_in_pair(input))
        return input->family;
    return index;
}

/* False for a button that is up and stays up, and for deltas and messages, which have no state. */
static bool may_affect_path(const struct input *input, const struct input_state *state)
{
    if (!state->known || input_is_fleeting(input))
        return false;
    return input->type != VALUE_BUTTON || state->changed || state->value.numbers[0] != 0;
}

/* Brings up to date the paths that a device has a say in. */
static void refresh(struct mounts *mounts, const struct mount *mount)
{
    const struct device *device = mount->device;
    for (uint16_t index = 0; index < device->device_class->input_count; index++) {
        const struct input *input = &device->device_class->inputs[index];
        if (may_affect_path(input, &device->inputs[index]))
            write_input(mounts, mount, index_to_write(input, index), false);
    }
}

static void swallow_held_buttons(struct mount *mount)
{
    const struct device_class *device_class = mount->device->device_class;
    for (size_t i = 0; i < device_class->input_count; i++) {
        const struct input *input = &device_class->inputs[i];
        mount->swallowed[i] = input->type == VALUE_BUTTON &&
                              !(input->flags & (INPUT_PASSIVE | INPUT_LEVER)) &&
                              mount->device->inputs[i].value.numbers[0] != 0;
    }
}

/* Returns what stands for a joystick in the paths of that view. */
static const char *unit_of(const struct mount *mount, size_t view)
{
    size_t view_of_guid = mount->has_other_guid;
    if (view < view_of_guid)
        return mount->device->other_guid;
    if (view == view_of_guid)
        return mount->device->guid;
    return mount->rule->path_name;
}

/* Bindings that were saved under another version of SDL name the device by its other GUID. */
static bool is_known_by_other_guid(const struct path_tree *tree, const struct device *device)
{
    if (!device->device_class->has_guid || !*device->other_guid)
        return false;
    for (path_id id = 0; id < tree->count; id++) {
        if (strstr(tree->paths[id].name, device->other_guid))
            return true;
    }
    return false;
}

static struct input_address address_in(const struct mount *mount, size_t view, uint16_t index)
{
    struct input_address address = {.device_class = mount->device->device_class, .index = index};
    if (address.device_class->has_guid)
        snprintf(address.unit, sizeof address.unit, "%s", unit_of(mount, view));
    const char *chosen = mount->device->inputs[index].name;
    if (chosen)
        snprintf(address.unit, sizeof address.unit, "%s", strrchr(chosen, '/') + 1);
    return address;
}

struct input_address mount_address(const struct mount *mount, uint16_t index)
{
    return address_in(mount, mount->view_count - 1, index);
}

static path_id *add_paths(struct path_tree *tree, const struct mount *mount, size_t view)
{
    size_t count = mount->device->device_class->input_count;
    path_id *paths = alloc_zeroed(count, sizeof *paths);
    for (size_t index = 0; index < count; index++) {
        path_id id = PATH_NONE;
        if (mount->device->inputs[index].present) {
            struct input_address address = address_in(mount, view, (uint16_t)index);
            char name[MAX_PATH_LENGTH];
            input_format_path(&address, name);
            id = path_tree_add(tree, name, input_at(&address)->type, PATH_INPUT);
            tree->paths[id].suppliers++;
            tree->paths[id].fleeting = input_at(&address)->flags & INPUT_MESSAGE;
        }
        paths[index] = id;
    }
    return paths;
}

static struct mount *move_up(struct mounts *mounts, struct mount *mount, size_t place)
{
    struct mount moved = *mount;
    struct mount *target = &mounts->list[place];
    assert(target <= mount);
    memmove(target + 1, target, (size_t)(mount - target) * sizeof moved);
    *target = moved;
    return target;
}

/* The change is 1 for a device that comes, and -1 for one that goes. */
static void count_output_suppliers(struct path_tree *tree, const struct device *device, int change)
{
    for (size_t i = 0; i < device->output_count; i++) {
        const struct output *output = device->outputs[i].output;
        path_id id = path_tree_add(tree, output->path, output->type, PATH_OUTPUT);
        tree->paths[id].suppliers += change;
    }
}

void mounts_add(struct mounts *mounts, const struct device *device, const struct device_rule *rule,
                bool swallow, bool is_muted)
{
    const struct device_class *device_class = device->device_class;
    mounts->list =
        array_reserve(mounts->list, &mounts->capacity, mounts->count + 1, sizeof *mounts->list);
    struct mount *mount = &mounts->list[mounts->count++];
    *mount = (struct mount){
        .device = device,
        .rule = rule,
        .is_muted = is_muted,
        .has_other_guid = is_known_by_other_guid(mounts->tree, device),
        .swallowed = alloc_zeroed(device_class->input_count, sizeof *mount->swallowed),
    };
    mount->view_count = 1;
    if (mount->has_other_guid)
        mount->view_count++;
    if (rule && device_class->has_guid)
        mount->view_count++;
    if (device_is_personal(device))
        mount = move_up(mounts, mount, mounts->personal_count++);
    for (size_t view = 0; view < mount->view_count; view++)
        mount->paths[view] = add_paths(mounts->tree, mount, view);
    count_output_suppliers(mounts->tree, device, 1);
    if (swallow)
        swallow_held_buttons(mount);
    refresh(mounts, mount);
}

static void finish_mount(struct mount *mount)
{
    for (size_t view = 0; view < mount->view_count; view++)
        free(mount->paths[view]);
    free(mount->swallowed);
}

void mounts_remove(struct mounts *mounts, const struct device *device)
{
    struct mount *listed = mounts_find(mounts, device);
    struct mount mount = *listed;
    array_remove(mounts->list, &mounts->count, (size_t)(listed - mounts->list), sizeof mount);
    if (device_is_personal(device))
        mounts->personal_count--;
    refresh(mounts, &mount);
    for (size_t view = 0; view < mount.view_count; view++) {
        for (size_t i = 0; i < device->device_class->input_count; i++) {
            if (mount.paths[view][i] != PATH_NONE)
                mounts->tree->paths[mount.paths[view][i]].suppliers--;
        }
    }
    count_output_suppliers(mounts->tree, device, -1);
    finish_mount(&mount);
}

void mounts_report(struct mounts *mounts, const struct device *device)
{
    struct mount *mount = mounts_find(mounts, device);
    if (device->purposeful)
        mount = move_up(mounts, mount, 0);
    else if (device->new_identity && !device_is_personal(device))
        mount = move_up(mounts, mount, mounts->personal_count);
    if (mounts->resting)
        return;
    for (size_t i = 0; i < device->change_count; i++) {
        uint16_t index = device->changes[i];
        const struct input *input = &device->device_class->inputs[index];
        mount->swallowed[index] = false;
        bool alone = input_is_fleeting(input) || (input->flags & INPUT_POSITION);
        write_input(mounts, mount, index_to_write(input, index), alone);
    }
}

void mounts_set_resting(struct mounts *mounts, bool resting)
{
    mounts->resting = resting;
    for (size_t i = 0; i < mounts->count; i++)
        swallow_held_buttons(&mounts->list[i]);
    mounts_refresh(mounts);
}

void mounts_set_muted(struct mounts *mounts, struct mount *mount, bool is_muted)
{
    mount->is_muted = is_muted;
    swallow_held_buttons(mount);
    refresh(mounts, mount);
}

void mounts_refresh(struct mounts *mounts)
{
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

static bool has_path(const struct mount *mount, path_id path)
{
    for (size_t view = 0; view < mount->view_count; view++) {
        for (size_t i = 0; i < mount->device->device_class->input_count; i++) {
            if (mount->paths[view][i] == path)
                return true;
        }
    }
    return false;
}

const struct device *mounts_find_repeated(const struct mounts *mounts, path_id path)
{
    for (size_t i = 0; i < mounts->count; i++) {
        const struct device *device = mounts->list[i].device;
        if (twin_repeats_whole(device) && has_path(&mounts->list[i], path))
            return device->whole;
    }
    return NULL;
}

void mounts_finish(struct mounts *mounts)
{
    for (size_t i = 0; i < mounts->count; i++)
        finish_mount(&mounts->list[i]);
    free(mounts->list);
}

#include "rig.h"

#include <assert.h>

#include "alloc.h"
#include "interactor.h"
#include "outputs.h"
#include "search.h"
#include "spelling.h"

static const nanoseconds LONGEST_DT = 100 * MILLISECOND;
static const float EYE_HEIGHT = 1.6F; /* metres, of a head that has not been tracked */
static const float KEY_PITCH = 0.04F;

struct rig *rig_create(const struct rig_context *context, bool tells_local)
{
    struct rig *rig = alloc_zeroed(1, sizeof *rig);
    struct path_tree *tree = context->tree;
    rig->context = *context;
    origin_init(&rig->origin);
    locomotion_connect(&rig->locomotion, tree, context->actions, NULL);
    rig->head = (struct pose){VECTOR(0, EYE_HEIGHT, 0), GLMS_QUAT_IDENTITY};
    rig->room = POSE_IDENTITY;
    rig->head_path = path_tree_add(tree, "/dev/spatial/input/head", VALUE_POSE, PATH_INPUT);
    rig->origin_path = path_tree_add(tree, "/origin", VALUE_POSE, PATH_STATE);
    rig->local_path = PATH_NONE;
    rig->floor_path = PATH_NONE;
    if (tells_local) {
        rig->local_path = path_tree_add(tree, "/origin/local", VALUE_POSE, PATH_METADATA);
        rig->floor_path = path_tree_add(tree, "/origin/floor_offset", VALUE_AXIS, PATH_METADATA);
    }
    keyboard_add_paths(tree, &rig->keyboard_paths);
    union value origin = pose_to_value(rig->room);
    path_tree_write(tree, rig->origin_path, &origin);
    return rig;
}

void rig_destroy(struct rig *rig)
{
    if (!rig)
        return;
    for (size_t i = 0; i < rig->interactor_count; i++)
        free(rig->interactors[i]);
    free(rig->keyboard);
    free(rig->events);
    free(rig);
}

static struct interactor *find_interactor(const struct rig *rig, const char *name)
{
    for (size_t i = 0; i < rig->interactor_count; i++) {
        if (strcmp(rig->interactors[i]->name, name) == 0)
            return rig->interactors[i];
    }
    return NULL;
}

bool rig_declare(struct rig *rig, const char *name, const struct keys *keys,
                 struct failure *failure)
{
    if (!name_is_file_name(name))
        return fail(failure, FAILURE_INVALID, "an interactor's name must be " FILE_NAME_RULE);
    if (find_interactor(rig, name))
        return fail(failure, FAILURE_EXISTS, "the interactor \"%s\" is already declared", name);
    if (rig->interactor_count == MAX_INTERACTORS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d interactors", MAX_INTERACTORS);
    struct interactor *interactor = alloc_zeroed(1, sizeof *interactor);
    snprintf(interactor->name, sizeof interactor->name, "%s", name);
    interactor->keys = *keys;
    interactor_forget_keyboard(interactor);
    outputs_add(rig->context.tree, interactor);
    rig->interactors[rig->interactor_count++] = interactor;
    return true;
}

static bool connect_interactor(struct rig *rig, struct interactor *interactor,
                               const struct keys *keys, struct failure *failure)
{
    struct failure cause;
    if (sources_find(keys, rig->context.tree, rig->context.actions, &interactor->sources, &cause))
        return true;
    return fail(failure, cause.code, "the interactor \"%s\": %s", interactor->name, cause.message);
}

bool rig_connect(struct rig *rig, struct failure *failure)
{
    for (size_t i = 0; i < rig->interactor_count; i++) {
        if (!connect_interactor(rig, rig->interactors[i], &rig->interactors[i]->keys, failure))
            return false;
    }
    struct failure cause;
    if (!locomotion_connect(&rig->locomotion, rig->context.tree, rig->context.actions, &cause))
        return fail(failure, cause.code, "locomotion: %s", cause.message);
    return true;
}

const char *rig_interactor_at(const struct rig *rig, size_t index, enum hand_choice *out_hand)
{
    assert(index < rig->interactor_count);
    *out_hand = rig->interactors[index]->sources.hand;
    return rig->interactors[index]->name;
}

/* An update that names what the new script lacks is dropped. */
void rig_inherit(struct rig *rig, const struct rig *old)
{
    rig->origin = old->origin;
    rig->head = old->head;
    rig->time = old->time;
    if (old->keyboard) {
        rig->keyboard = alloc_zeroed(1, sizeof *rig->keyboard);
        *rig->keyboard = *old->keyboard;
        rig->keyboard->labels_stale = true;
    }
    for (size_t i = 0; i < old->interactor_count; i++) {
        struct failure ignored;
        rig_update(rig, old->interactors[i]->name, &old->interactors[i]->updates, &ignored);
    }
}

bool rig_update(struct rig *rig, const char *name, const struct keys *keys, struct failure *failure)
{
    struct interactor *interactor = find_interactor(rig, name);
    if (!interactor) {
        fail(failure, FAILURE_NOT_FOUND, "the script declares no interactor \"%s\"", name);
        struct spelling spelling = {.typed = name};
        for (size_t i = 0; i < rig->interactor_count; i++)
            spelling_offer(&spelling, rig->interactors[i]->name);
        spelling_suggest(&spelling, failure);
        return false;
    }
    struct keys merged = interactor->keys;
    keys_merge(&merged, keys);
    if (!connect_interactor(rig, interactor, &merged, failure))
        return false;
    for (size_t key = 0; key < SOURCE_KEY_COUNT; key++) {
        if (strcmp(merged.sources[key], interactor->keys.sources[key]) != 0)
            rig->rewired = true;
    }
    interactor->keys = merged;
    keys_merge(&interactor->updates, keys);
    return true;
}

/* Below the eyes and tilted toward them, as on a lectern. */
static struct pose within_reach(const struct rig *rig)
{
    return pose_within(pose_level(rig->head),
                       (struct pose){VECTOR(0, -0.25F, -0.5F), rotation_from_degrees(0, -30, 0)});
}

void rig_show_keyboard(struct rig *rig, const struct cap_layout *layout, const struct pose *pose,
                       float width)
{
    if (!rig->keyboard || !cap_layouts_are_alike(&rig->keyboard->layout, layout)) {
        rig_hide_keyboard(rig);
        rig->keyboard = alloc_zeroed(1, sizeof *rig->keyboard);
        rig->keyboard->layout = *layout;
    }
    if (pose)
        rig->keyboard->place = *pose;
    else
        rig->keyboard->place = within_reach(rig);
    rig->keyboard->in_room = !pose;
    rig->keyboard->pitch = KEY_PITCH;
    if (width > 0)
        rig->keyboard->pitch = width / layout->width;
    rig->keyboard->labels_stale = true;
}

void rig_hide_keyboard(struct rig *rig)
{
    free(rig->keyboard);
    rig->keyboard = NULL;
    for (size_t i = 0; i < rig->interactor_count; i++)
        interactor_forget_keyboard(rig->interactors[i]);
}

static void place_room(struct rig *rig)
{
    struct keyboard *keyboard = rig->keyboard;
    rig->room = origin_pose(&rig->origin);
    if (!keyboard)
        return;
    keyboard->pose = keyboard->place;
    if (keyboard->in_room)
        keyboard->pose = pose_within(rig->room, keyboard->place);
}

static void write_origin(struct rig *rig)
{
    union value origin = pose_to_value(rig->room);
    path_tree_write(rig->context.tree, rig->origin_path, &origin);
    if (rig->local_path == PATH_NONE)
        return;
    union value local = value_rest;
    if (rig->origin.wandered)
        local = pose_to_value(origin_local(&rig->origin));
    path_tree_write(rig->context.tree, rig->local_path, &local);
    path_tree_write(rig->context.tree, rig->floor_path, &(union value){{rig->origin.floor_offset}});
}

void rig_step(struct rig *rig, nanoseconds now, bool interrupted, bool resting)
{
    struct path_tree *tree = rig->context.tree;
    nanoseconds elapsed = now - rig->time;
    if (elapsed > LONGEST_DT)
        elapsed = LONGEST_DT;
    rig->dt = (float)to_seconds(elapsed);
    rig->time = now;
    rig->interrupted = interrupted || resting || rig->rewired;
    rig->rewired = false;
    rig->resting = resting;
    source_pose(tree, rig->head_path, &rig->head);
    origin_follow(&rig->origin, rig->context.scene);
    place_room(rig);

    struct locomotion_frame frame = {
        .head = rig->head, .now = now, .dt = rig->dt, .may_turn = true};
    for (size_t i = 0; i < rig->interactor_count; i++) {
        struct interactor *interactor = rig->interactors[i];
        bool was_teleporting = interactor->teleporting;
        interactor_read(rig, interactor);
        interactor_let_go(rig, interactor);
        if (was_teleporting || interactor->teleporting)
            frame.may_turn = false;
    }
    locomotion_step(&rig->locomotion, tree, rig->context.settings, frame, &rig->origin);
    place_room(rig);
    write_origin(rig);

    for (size_t i = 0; i < rig->interactor_count; i++) {
        interactor_take(rig, rig->interactors[i]);
        outputs_write(rig, rig->interactors[i]);
    }
    keyboard_write(rig->keyboard, &rig->keyboard_paths, tree);
}

bool rig_needs_ticks(const struct rig *rig)
{
    for (size_t i = 0; i < rig->interactor_count; i++) {
        if (interactor_needs_ticks(rig->interactors[i]))
            return true;
    }
    return locomotion_is_moving(&rig->locomotion);
}

#include "avatar.h"

#include <assert.h>

#include "alloc.h"
#include "climb.h"
#include "interactor.h"
#include "outputs.h"
#include "reading.h"
#include "spelling.h"
#include "teleport.h"
#include "torso.h"
#include "typing.h"

static const nanoseconds LONGEST_DT = 100 * MILLISECOND;
static const float EYE_HEIGHT = 1.6F; /* metres, of a head that has not been tracked */
static const float KEY_PITCH = 0.04F;

struct avatar *avatar_create(const struct avatar_context *context, bool tells_local)
{
    struct avatar *avatar = alloc_zeroed(1, sizeof *avatar);
    struct path_tree *tree = context->tree;
    avatar->context = *context;
    origin_init(&avatar->origin);
    body_init(&avatar->body);
    comfort_init(&avatar->comfort, tree);
    locomotion_connect(&avatar->locomotion, tree, context->actions, NULL);
    avatar->head = (struct pose){VECTOR(0, EYE_HEIGHT, 0), GLMS_QUAT_IDENTITY};
    avatar->room = POSE_IDENTITY;
    avatar->torso = POSE_IDENTITY;
    avatar->head_path = path_tree_add(tree, "/dev/spatial/input/head", VALUE_POSE, PATH_INPUT);
    avatar->origin_path = path_tree_add(tree, "/origin", VALUE_POSE, PATH_STATE);
    avatar->torso_path = path_tree_add(tree, "/torso", VALUE_POSE, PATH_STATE);
    avatar->local_path = PATH_NONE;
    avatar->floor_path = PATH_NONE;
    if (tells_local) {
        avatar->local_path = path_tree_add(tree, "/origin/local", VALUE_POSE, PATH_METADATA);
        avatar->floor_path = path_tree_add(tree, "/origin/floor_offset", VALUE_AXIS, PATH_METADATA);
    }
    keyboard_add_paths(tree, &avatar->keyboard_paths);
    union value origin = pose_to_value(avatar->room);
    path_tree_write(tree, avatar->origin_path, &origin);
    return avatar;
}

void avatar_destroy(struct avatar *avatar)
{
    if (!avatar)
        return;
    for (size_t i = 0; i < avatar->interactor_count; i++)
        free(avatar->interactors[i]);
    free(avatar->keyboard);
    free(avatar->events);
    free(avatar);
}

static struct interactor *find_interactor(const struct avatar *avatar, const char *name)
{
    for (size_t i = 0; i < avatar->interactor_count; i++) {
        if (strcmp(avatar->interactors[i]->name, name) == 0)
            return avatar->interactors[i];
    }
    return NULL;
}

bool avatar_declare(struct avatar *avatar, const char *name, const struct keys *keys,
                    struct failure *failure)
{
    if (!name_is_file_name(name))
        return fail(failure, FAILURE_INVALID, "an interactor's name must be " FILE_NAME_RULE);
    if (find_interactor(avatar, name))
        return fail(failure, FAILURE_EXISTS, "the interactor \"%s\" is already declared", name);
    if (avatar->interactor_count == MAX_INTERACTORS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d interactors", MAX_INTERACTORS);
    struct interactor *interactor = alloc_zeroed(1, sizeof *interactor);
    snprintf(interactor->name, sizeof interactor->name, "%s", name);
    interactor->keys = *keys;
    typing_forget(interactor);
    outputs_add(avatar->context.tree, interactor);
    avatar->interactors[avatar->interactor_count++] = interactor;
    return true;
}

static bool connect_interactor(struct avatar *avatar, struct interactor *interactor,
                               const struct keys *keys, struct failure *failure)
{
    struct failure cause;
    if (sources_find(keys, avatar->context.tree, avatar->context.actions, &interactor->sources,
                     &cause))
        return true;
    return fail(failure, cause.code, "the interactor \"%s\": %s", interactor->name, cause.message);
}

bool avatar_connect(struct avatar *avatar, struct failure *failure)
{
    for (size_t i = 0; i < avatar->interactor_count; i++) {
        if (!connect_interactor(avatar, avatar->interactors[i], &avatar->interactors[i]->keys,
                                failure))
            return false;
    }
    struct failure cause;
    if (!locomotion_connect(&avatar->locomotion, avatar->context.tree, avatar->context.actions,
                            &cause))
        return fail(failure, cause.code, "locomotion: %s", cause.message);
    return true;
}

const char *avatar_interactor_at(const struct avatar *avatar, size_t index,
                                 enum hand_choice *out_hand)
{
    assert(index < avatar->interactor_count);
    *out_hand = avatar->interactors[index]->sources.hand;
    return avatar->interactors[index]->name;
}

bool avatar_is_grabbing(const struct avatar *avatar, enum hand_choice hand)
{
    for (size_t i = 0; i < avatar->interactor_count; i++) {
        const struct interactor *interactor = avatar->interactors[i];
        if (interactor->sources.hand == hand && interactor->hold.button == BUTTON_GRAB)
            return true;
    }
    return false;
}

/* An update that names what the new script lacks is dropped. */
void avatar_inherit(struct avatar *avatar, const struct avatar *old)
{
    avatar->origin = old->origin;
    avatar->body = old->body;
    avatar->climb_was_cut_off = old->climb_was_cut_off;
    avatar->head = old->head;
    avatar->torso = old->torso;
    avatar->time = old->time;
    if (old->keyboard) {
        avatar->keyboard = alloc_zeroed(1, sizeof *avatar->keyboard);
        *avatar->keyboard = *old->keyboard;
        avatar->keyboard->labels_stale = true;
    }
    for (size_t i = 0; i < old->interactor_count; i++) {
        struct failure ignored;
        avatar_update(avatar, old->interactors[i]->name, &old->interactors[i]->updates, &ignored);
    }
}

bool avatar_update(struct avatar *avatar, const char *name, const struct keys *keys,
                   struct failure *failure)
{
    struct interactor *interactor = find_interactor(avatar, name);
    if (!interactor) {
        fail(failure, FAILURE_NOT_FOUND, "the script declares no interactor \"%s\"", name);
        struct spelling spelling = {.typed = name};
        for (size_t i = 0; i < avatar->interactor_count; i++)
            spelling_offer(&spelling, avatar->interactors[i]->name);
        spelling_suggest(&spelling, failure);
        return false;
    }
    struct keys merged = interactor->keys;
    keys_merge(&merged, keys);
    if (!connect_interactor(avatar, interactor, &merged, failure))
        return false;
    for (size_t key = 0; key < SOURCE_KEY_COUNT; key++) {
        if (strcmp(merged.sources[key], interactor->keys.sources[key]) != 0)
            avatar->rewired = true;
    }
    interactor->keys = merged;
    keys_merge(&interactor->updates, keys);
    return true;
}

/* Below the eyes and tilted toward them, as on a lectern. */
static struct pose within_reach(const struct avatar *avatar)
{
    return pose_within(pose_level(avatar->head),
                       (struct pose){VECTOR(0, -0.25F, -0.5F), rotation_from_degrees(0, -30, 0)});
}

void avatar_show_keyboard(struct avatar *avatar, const struct cap_layout *layout,
                          const struct pose *pose, float width)
{
    if (!avatar->keyboard || !cap_layouts_are_alike(&avatar->keyboard->layout, layout)) {
        avatar_hide_keyboard(avatar);
        avatar->keyboard = alloc_zeroed(1, sizeof *avatar->keyboard);
        avatar->keyboard->layout = *layout;
    }
    if (pose)
        avatar->keyboard->place = *pose;
    else
        avatar->keyboard->place = within_reach(avatar);
    avatar->keyboard->in_room = !pose;
    avatar->keyboard->pitch = KEY_PITCH;
    if (width > 0)
        avatar->keyboard->pitch = width / layout->width;
    avatar->keyboard->labels_stale = true;
}

void avatar_hide_keyboard(struct avatar *avatar)
{
    free(avatar->keyboard);
    avatar->keyboard = NULL;
    for (size_t i = 0; i < avatar->interactor_count; i++)
        typing_forget(avatar->interactors[i]);
}

static void place_room(struct avatar *avatar)
{
    struct keyboard *keyboard = avatar->keyboard;
    avatar->room = origin_pose(&avatar->origin);
    if (!keyboard)
        return;
    keyboard->pose = keyboard->place;
    if (keyboard->in_room)
        keyboard->pose = pose_within(avatar->room, keyboard->place);
}

static void write_origin(struct avatar *avatar)
{
    union value origin = pose_to_value(avatar->room);
    path_tree_write(avatar->context.tree, avatar->origin_path, &origin);
    if (avatar->local_path == PATH_NONE)
        return;
    union value local = value_rest;
    if (avatar->origin.wandered)
        local = pose_to_value(origin_local(&avatar->origin));
    path_tree_write(avatar->context.tree, avatar->local_path, &local);
    path_tree_write(avatar->context.tree, avatar->floor_path,
                    &(union value){{avatar->origin.floor_offset}});
}

static void write_torso(struct avatar *avatar)
{
    avatar->torso = torso_follow(avatar->torso, avatar->head);
    union value torso = pose_to_value(pose_within(avatar->room, avatar->torso));
    path_tree_write(avatar->context.tree, avatar->torso_path, &torso);
}

static void move(struct avatar *avatar, bool may_turn)
{
    struct path_tree *tree = avatar->context.tree;
    const struct setting_value *settings = avatar->context.settings;
    struct locomotion_frame frame = {avatar->head, avatar->time, avatar->dt, may_turn};
    struct locomotion_result result =
        locomotion_step(&avatar->locomotion, tree, settings, frame, &avatar->origin);
    if (result.has_recentred)
        body_place(&avatar->body);
    body_step(avatar, result.walk);
    comfort_follow(&avatar->comfort, &avatar->body, result.smooth_turn, avatar->dt);

    /* A player at rest gets no ticks, so what would take more steps is finished now. */
    if (avatar->resting) {
        climb_step(avatar);
        avatar->comfort.motion = 0;
    }
    comfort_write(&avatar->comfort, &avatar->body, (float)settings[SETTING_VIGNETTE].number, tree);
}

void avatar_step(struct avatar *avatar, nanoseconds now, bool interrupted, bool resting)
{
    struct path_tree *tree = avatar->context.tree;
    nanoseconds elapsed = now - avatar->time;
    if (elapsed > LONGEST_DT)
        elapsed = LONGEST_DT;
    avatar->dt = (float)to_seconds(elapsed);
    avatar->time = now;
    avatar->interrupted = interrupted || resting || avatar->rewired;
    avatar->rewired = false;
    avatar->resting = resting;
    source_pose(tree, avatar->head_path, &avatar->head);
    origin_follow(&avatar->origin, avatar->context.scene);
    place_room(avatar);

    for (size_t i = 0; i < avatar->interactor_count; i++)
        reading_take(avatar, avatar->interactors[i]);
    if (climb_step(avatar))
        place_room(avatar);
    bool may_turn = avatar->body.state != BODY_CLIMBING;
    for (size_t i = 0; i < avatar->interactor_count; i++) {
        struct interactor *interactor = avatar->interactors[i];
        bool was_teleporting = interactor->teleporting;
        interactor_let_go(avatar, interactor);
        teleport_follow(avatar, interactor);
        if (was_teleporting || interactor->teleporting)
            may_turn = false;
    }
    move(avatar, may_turn);
    place_room(avatar);
    write_origin(avatar);
    write_torso(avatar);

    for (size_t i = 0; i < avatar->interactor_count; i++)
        interactor_take(avatar, avatar->interactors[i]);
    for (size_t i = 0; i < avatar->interactor_count; i++) {
        interactor_settle(avatar, avatar->interactors[i]);
        outputs_write(avatar, avatar->interactors[i]);
    }
    keyboard_write(avatar->keyboard, &avatar->keyboard_paths, tree);
}

bool avatar_needs_ticks(const struct avatar *avatar)
{
    for (size_t i = 0; i < avatar->interactor_count; i++) {
        if (interactor_needs_ticks(avatar->interactors[i]))
            return true;
    }
    if (climb_is_over(avatar) || body_needs_ticks(&avatar->body))
        return true;
    return locomotion_is_moving(&avatar->locomotion) || avatar->comfort.motion > 0;
}

#include "outputs.h"

#include <stdio.h>

#include "carry.h"
#include "stick.h"

enum {
    MOST_BOXED_PARTS = 64 /* a larger whole shows the box of one part, to keep a step short */
};

static const struct {
    const char *name;
    enum value_type type;
} outputs[INTERACTOR_OUTPUT_COUNT] = {
    [OUTPUT_MODE] = {"mode", VALUE_TEXT},
    [OUTPUT_HOVER] = {"hover", VALUE_INTEGER},
    [OUTPUT_SELECT] = {"select", VALUE_INTEGER},
    [OUTPUT_HIT] = {"hit", VALUE_VEC3},
    [OUTPUT_LOCAL_HIT] = {"local_hit", VALUE_VEC3},
    [OUTPUT_PART] = {"part", VALUE_INTEGER},
    [OUTPUT_NORMAL] = {"normal", VALUE_VEC3},
    [OUTPUT_LINE] = {"line", VALUE_POINTS},
    [OUTPUT_LANDING] = {"landing", VALUE_POSE},
    [OUTPUT_BOX] = {"box", VALUE_POINTS},
    [OUTPUT_HELD] = {"held", VALUE_POSE},
    [OUTPUT_HELD_IN_HAND] = {"held_in_hand", VALUE_POSE},
    [OUTPUT_HELD_SCALE] = {"held_scale", VALUE_VEC3},
    [OUTPUT_SOCKET] = {"socket", VALUE_INTEGER},
    [OUTPUT_SOCKET_POSE] = {"socket_pose", VALUE_POSE},
    [OUTPUT_DRAG] = {"drag", VALUE_VEC3},
    [OUTPUT_SCROLL] = {"scroll", VALUE_VEC2},
    [OUTPUT_USES_STICK] = {"uses_stick", VALUE_BUTTON},
    [OUTPUT_COLOR] = {"color", VALUE_TEXT},
    [OUTPUT_BOX_COLOR] = {"box_color", VALUE_TEXT},
    [OUTPUT_PROGRESS] = {"progress", VALUE_AXIS},
    [OUTPUT_HAND_POSE] = {"hand_pose", VALUE_TEXT},
    [OUTPUT_HAND_TARGET] = {"hand_target", VALUE_POSE},
    [OUTPUT_HAND_GRIP] = {"hand_grip", VALUE_POSE},
};

void outputs_add(struct path_tree *tree, struct interactor *interactor)
{
    for (enum output i = 0; i < INTERACTOR_OUTPUT_COUNT; i++) {
        char name[MAX_PATH_LENGTH];
        snprintf(name, sizeof name, "/interactor/%s/%s", interactor->name, outputs[i].name);
        interactor->outputs[i] = path_tree_add(tree, name, outputs[i].type, PATH_STATE);
    }
}

static enum service_setting line_color(const struct interactor *interactor)
{
    bool selects = interactor->hold.id || interactor->pressed_cap != NO_CAP;
    if (selects && !interactor->teleporting)
        return SETTING_SELECT_COLOR;
    if (interactor_is_hovering(interactor))
        return SETTING_HOVER_COLOR;
    if (interactor->teleporting)
        return SETTING_REFUSED_COLOR;
    return SETTING_RAY_COLOR;
}

static void describe_hand(const struct interactor *interactor, union value values[])
{
    const struct grip *grip = interactor->hold.grip;
    struct pose handle;
    values[OUTPUT_HAND_POSE].text = grip_describe(grip, &handle);
    if (!values[OUTPUT_HAND_POSE].text)
        return;
    values[OUTPUT_HAND_TARGET] = pose_to_value(handle);
    values[OUTPUT_HAND_GRIP] = pose_to_value(
        pose_within(handle, grip_hand_offset(grip, interactor->sources.hand != HAND_LEFT)));
}

static void describe_carry(const struct avatar *avatar, const struct interactor *interactor,
                           union value values[])
{
    const struct hold *hold = &interactor->hold;
    struct pose hand = interactor->now.aim;
    if (interactor->now.grips || hold->reach != REACH_RAY)
        hand = interactor->now.grip;
    values[OUTPUT_HELD] = pose_to_value(hold->pose);
    values[OUTPUT_HELD_IN_HAND] =
        pose_to_value(pose_within(pose_inverse(hand), hold->carry.in_room));
    values[OUTPUT_HELD_SCALE] = vector_to_value(carry_scale(avatar, hold));
    values[OUTPUT_SOCKET].integer = hold->socket;
    if (hold->socket)
        values[OUTPUT_SOCKET_POSE] = pose_to_value(hold->socket_pose);
}

static void describe_hold(const struct avatar *avatar, const struct interactor *interactor,
                          union value values[])
{
    const struct hold *hold = &interactor->hold;
    switch (hold->kind) {
    case HOLD_CARRY:
        describe_carry(avatar, interactor, values);
        break;
    case HOLD_CONTROL:
        describe_hand(interactor, values);
        break;
    case HOLD_PANEL:
        if (hold->is_dragging)
            values[OUTPUT_DRAG] = vector_to_value(glms_vec3_sub(hold->anchor, hold->first_anchor));
        break;
    case HOLD_CLIMB:
        break;
    case HOLD_TOUCH:
        values[OUTPUT_HELD] = pose_to_value(hold->pose);
        break;
    }
}

/* The box borrows the corners. */
static void describe_hover(const struct avatar *avatar, const struct interactor *interactor,
                           vec3s corners[8], union value values[])
{
    const struct scene *scene = avatar->context.scene;
    const struct hold *hold = &interactor->hold;
    const struct hit *hit = &interactor->target.hit;
    vec3s local_hit = hold->anchor;
    if (!hold->id || hold->reach == REACH_DWELL)
        local_hit = scene_point_in(scene, interactor->hover, hit->point);
    values[OUTPUT_LOCAL_HIT] = vector_to_value(local_hit);
    values[OUTPUT_PART].integer = hit->id;

    node_id boxed = interactor->hover;
    if (scene_family_size(scene, boxed) > MOST_BOXED_PARTS && scene_find(scene, hit->id, NULL))
        boxed = hit->id;
    scene_corners_of(scene, boxed, corners);
    values[OUTPUT_BOX] = points_to_value(corners, 8);
    enum service_setting color = hold->id ? SETTING_SELECT_BOX_COLOR : SETTING_HOVER_BOX_COLOR;
    values[OUTPUT_BOX_COLOR].text = avatar->context.settings[color].text;
}

void outputs_write(const struct avatar *avatar, const struct interactor *interactor)
{
    const struct target *target = &interactor->target;
    union value values[INTERACTOR_OUTPUT_COUNT];
    for (enum output i = 0; i < INTERACTOR_OUTPUT_COUNT; i++)
        values[i] = value_rest;
    values[OUTPUT_MODE].text = interactor->teleporting ? "teleport" : "interact";
    values[OUTPUT_HOVER].integer = interactor->hover;
    values[OUTPUT_SELECT].integer = interactor->hold.id;
    values[OUTPUT_HIT] = vector_to_value(target->hit.point);
    values[OUTPUT_NORMAL] = vector_to_value(target->hit.normal);
    values[OUTPUT_LINE] = points_to_value(target->line, target->line_count);
    values[OUTPUT_COLOR].text = avatar->context.settings[line_color(interactor)].text;
    values[OUTPUT_PROGRESS].numbers[0] = interactor_dwell_progress(avatar, interactor);
    values[OUTPUT_USES_STICK].numbers[0] = interactor->has_stick;
    if (stick_scrolls(interactor))
        values[OUTPUT_SCROLL] = (union value){{interactor->now.rotate, interactor->now.move}};
    if (interactor->hold.id)
        describe_hold(avatar, interactor, values);
    if (interactor->hover && interactor->teleporting)
        values[OUTPUT_LANDING] = pose_to_value(target->landing.pose);
    vec3s corners[8];
    if (interactor->hover && !interactor->teleporting)
        describe_hover(avatar, interactor, corners, values);
    if (interactor->hold.id)
        values[OUTPUT_PART].integer = interactor->hold.part;
    for (enum output i = 0; i < INTERACTOR_OUTPUT_COUNT; i++)
        path_tree_write(avatar->context.tree, interactor->outputs[i], &values[i]);
}

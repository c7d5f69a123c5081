#include "outputs.h"

#include <stdio.h>

static const struct {
    const char *name;
    enum value_type type;
} outputs[INTERACTOR_OUTPUT_COUNT] = {
    [OUTPUT_MODE] = {"mode", VALUE_TEXT},
    [OUTPUT_HOVER] = {"hover", VALUE_INTEGER},
    [OUTPUT_SELECT] = {"select", VALUE_INTEGER},
    [OUTPUT_HIT] = {"hit", VALUE_VEC3},
    [OUTPUT_NORMAL] = {"normal", VALUE_VEC3},
    [OUTPUT_LINE] = {"line", VALUE_POINTS},
    [OUTPUT_BOX] = {"box", VALUE_POINTS},
    [OUTPUT_HELD] = {"held", VALUE_POSE},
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
    if (interactor->hold.id || interactor->pressed_cap != NO_CAP)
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

void outputs_write(const struct avatar *avatar, const struct interactor *interactor)
{
    const struct target *target = &interactor->target;
    const struct hold *hold = &interactor->hold;
    union value values[INTERACTOR_OUTPUT_COUNT] = {
        [OUTPUT_MODE] = {.text = interactor->teleporting ? "teleport" : "interact"},
        [OUTPUT_HOVER] = {.integer = interactor->hover},
        [OUTPUT_SELECT] = {.integer = hold->id},
        [OUTPUT_HIT] = vector_to_value(target->hit.point),
        [OUTPUT_NORMAL] = vector_to_value(target->hit.normal),
        [OUTPUT_LINE] = points_to_value(target->line, target->line_count),
        [OUTPUT_COLOR] = {.text = avatar->context.settings[line_color(interactor)].text},
        [OUTPUT_PROGRESS] = {{interactor_dwell_progress(avatar, interactor)}},
    };
    values[OUTPUT_HELD] = value_rest;
    if (hold->grip)
        describe_hand(interactor, values);
    else if (hold->id)
        values[OUTPUT_HELD] = pose_to_value(hold->pose);
    vec3s corners[8];
    if (interactor->hover && !interactor->teleporting) {
        scene_corners_of(avatar->context.scene, interactor->hover, corners);
        values[OUTPUT_BOX] = points_to_value(corners, 8);
        enum service_setting color = hold->id ? SETTING_SELECT_BOX_COLOR : SETTING_HOVER_BOX_COLOR;
        values[OUTPUT_BOX_COLOR].text = avatar->context.settings[color].text;
    }
    for (enum output i = 0; i < INTERACTOR_OUTPUT_COUNT; i++)
        path_tree_write(avatar->context.tree, interactor->outputs[i], &values[i]);
}

/* The action set, and what each input is on each kind of controller. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "forwarder.h"

#define BUTTON XR_ACTION_TYPE_BOOLEAN_INPUT
#define AXIS XR_ACTION_TYPE_FLOAT_INPUT
#define PAIR XR_ACTION_TYPE_VECTOR2F_INPUT
#define POSE XR_ACTION_TYPE_POSE_INPUT

static const char *const profiles[PROFILE_COUNT] = {
    "/interaction_profiles/khr/simple_controller",
    "/interaction_profiles/oculus/touch_controller",
    "/interaction_profiles/valve/index_controller",
    "/interaction_profiles/htc/vive_controller",
    "/interaction_profiles/microsoft/motion_controller",
};
static const char GAZE_PROFILE[] = "/interaction_profiles/ext/eye_gaze_interaction";

const char *const side_names[SIDES] = {"left", "right"};

/*
 * A source is a component, by the profiles above: "=" for the one of the input's own name, NULL for
 * none, and "LEFT|RIGHT" where the hands differ. One that stands in for another is its equivalent.
 */
const struct input_row input_rows[ROW_COUNT] = {
    [ROW_AIM] = {"aim", POSE, {"aim/pose", "aim/pose", "aim/pose", "aim/pose", "aim/pose"}},
    [ROW_GRIP] = {"grip", POSE, {"grip/pose", "grip/pose", "grip/pose", "grip/pose", "grip/pose"}},
    [ROW_HAPTIC] = {"haptic", XR_ACTION_TYPE_VIBRATION_OUTPUT, {"=", "=", "=", "=", "="}},
    [ROW_SQUEEZE] = {"squeeze/value", AXIS, {NULL, "=", "=", "squeeze/click", "squeeze/click"}},
    {"trigger/value", AXIS, {"select/click", "=", "=", "=", "="}},
    {"trigger/click", BUTTON, {"select/click", "trigger/value", "=", "=", "trigger/value"}},
    {"trigger/touch", BUTTON, {NULL, "=", "="}},
    {"select/click",
     BUTTON,
     {"=", "trigger/value", "trigger/click", "trigger/click", "trigger/value"}},
    {"squeeze/click", BUTTON, {NULL, "squeeze/value", "squeeze/value", "=", "="}},
    {"squeeze/force", AXIS, {NULL, NULL, "="}},
    {"a/click", BUTTON, {NULL, "x/click|a/click", "="}},
    {"a/touch", BUTTON, {NULL, "x/touch|a/touch", "="}},
    {"b/click", BUTTON, {NULL, "y/click|b/click", "="}},
    {"b/touch", BUTTON, {NULL, "y/touch|b/touch", "="}},
    {"x/click", BUTTON, {NULL, "x/click|a/click", "a/click"}},
    {"x/touch", BUTTON, {NULL, "x/touch|a/touch", "a/touch"}},
    {"y/click", BUTTON, {NULL, "y/click|b/click", "b/click"}},
    {"y/touch", BUTTON, {NULL, "y/touch|b/touch", "b/touch"}},
    {"menu/click", BUTTON, {"=", "menu/click|", NULL, "=", "="}},
    {"system/click", BUTTON, {NULL, "|system/click", "=", "="}},
    {"system/touch", BUTTON, {NULL, NULL, "="}},
    {"thumbstick", PAIR, {NULL, "=", "=", "trackpad", "="}},
    {"thumbstick/click", BUTTON, {NULL, "=", "=", "trackpad/click", "="}},
    {"thumbstick/touch", BUTTON, {NULL, "=", "=", "trackpad/touch"}},
    {"thumbrest/touch", BUTTON, {NULL, "="}},
    {"trackpad", PAIR, {NULL, NULL, "=", "=", "="}},
    {"trackpad/click", BUTTON, {NULL, NULL, "trackpad/force", "=", "="}},
    {"trackpad/touch", BUTTON, {NULL, NULL, "=", "=", "="}},
    {"trackpad/force", AXIS, {NULL, NULL, "="}},
};

static XrResult create_action(interact_openxr *forwarder, const char *name, XrActionType type,
                              uint32_t hand_count, XrAction *out_action)
{
    XrActionCreateInfo info = {
        .type = XR_TYPE_ACTION_CREATE_INFO,
        .actionType = type,
        .countSubactionPaths = hand_count,
    };
    if (hand_count > 0)
        info.subactionPaths = forwarder->hands;
    snprintf(info.localizedActionName, sizeof info.localizedActionName, "%s", name);
    snprintf(info.actionName, sizeof info.actionName, "%s", name);
    for (char *slash = strchr(info.actionName, '/'); slash; slash = strchr(slash, '/'))
        *slash = '_';
    return xrCreateAction(forwarder->set, &info, out_action);
}

/* Buttons are read as levels, since runtimes turn a trigger into a button without hysteresis. */
XrResult actions_create(interact_openxr *forwarder)
{
    XrActionSetCreateInfo info = {
        .type = XR_TYPE_ACTION_SET_CREATE_INFO,
        .actionSetName = "interact",
        .localizedActionSetName = "Interact",
    };
    XrResult result = xrCreateActionSet(forwarder->instance, &info, &forwarder->set);
    if (XR_SUCCEEDED(result))
        result = xrStringToPath(forwarder->instance, "/user/hand/left", &forwarder->hands[0]);
    if (XR_SUCCEEDED(result))
        result = xrStringToPath(forwarder->instance, "/user/hand/right", &forwarder->hands[1]);
    for (size_t row = 0; XR_SUCCEEDED(result) && row < ROW_COUNT; row++) {
        struct input *input = &forwarder->inputs[row];
        input->type = input_rows[row].type;
        if (input->type == BUTTON)
            input->type = AXIS;
        result = create_action(forwarder, input_rows[row].name, input->type, SIDES, &input->action);
    }
    if (XR_SUCCEEDED(result) && (forwarder->flags & INTERACT_OPENXR_GAZE))
        result = create_action(forwarder, "gaze", POSE, 0, &forwarder->gaze);
    return result;
}

XrActionSet interact_openxr_action_set(const interact_openxr *forwarder)
{
    return forwarder->set;
}

static bool is_level(XrActionType type)
{
    return type == BUTTON || type == AXIS;
}

XrResult interact_openxr_use_action(interact_openxr *forwarder, const char *input, XrAction action,
                                    XrActionType type)
{
    for (size_t row = 0; row < ROW_COUNT; row++) {
        XrActionType wanted = input_rows[row].type;
        if (strcmp(input_rows[row].name, input) != 0)
            continue;
        if (type != wanted && !(is_level(type) && is_level(wanted)))
            return XR_ERROR_ACTION_TYPE_MISMATCH;
        forwarder->inputs[row] = (struct input){.action = action, .type = type, .is_games = true};
        return XR_SUCCESS;
    }
    return XR_ERROR_PATH_UNSUPPORTED;
}

struct suggestion {
    XrActionSuggestedBinding *bindings;
    uint32_t count;
    XrResult result;
};

static void add_binding(const interact_openxr *forwarder, struct suggestion *suggestion,
                        XrAction action, const char *path)
{
    XrActionSuggestedBinding *binding = &suggestion->bindings[suggestion->count++];
    binding->action = action;
    if (XR_SUCCEEDED(suggestion->result))
        suggestion->result = xrStringToPath(forwarder->instance, path, &binding->binding);
}

static void add_row(const interact_openxr *forwarder, struct suggestion *suggestion, size_t row,
                    const char *sources)
{
    const char *direction = row == ROW_HAPTIC ? "output" : "input";
    for (int side = 0; side < SIDES; side++) {
        const char *bar = strchr(sources, '|');
        const char *source = sources;
        if (strcmp(sources, "=") == 0)
            source = input_rows[row].name;
        else if (bar && side == 1)
            source = bar + 1;
        int length = (int)strcspn(source, "|");
        char path[XR_MAX_PATH_LENGTH];
        snprintf(path, sizeof path, "/user/hand/%s/%s/%.*s", side_names[side], direction, length,
                 source);
        if (length > 0)
            add_binding(forwarder, suggestion, forwarder->inputs[row].action, path);
    }
}

static void add_ours(const interact_openxr *forwarder, struct suggestion *suggestion,
                     const char *profile)
{
    for (size_t i = 0; i < PROFILE_COUNT; i++) {
        for (size_t row = 0; strcmp(profiles[i], profile) == 0 && row < ROW_COUNT; row++) {
            if (input_rows[row].sources[i] && !forwarder->inputs[row].is_games)
                add_row(forwarder, suggestion, row, input_rows[row].sources[i]);
        }
    }
    if (forwarder->gaze && strcmp(profile, GAZE_PROFILE) == 0)
        add_binding(forwarder, suggestion, forwarder->gaze, "/user/eyes_ext/input/gaze_ext/pose");
}

/* A runtime need not know every profile, so one that it accepts is enough. */
static XrResult suggest_all(interact_openxr *forwarder)
{
    XrResult best = XR_ERROR_PATH_UNSUPPORTED;
    for (size_t i = 0; i < PROFILE_COUNT; i++) {
        XrResult result = interact_openxr_suggest(forwarder, profiles[i], NULL, 0);
        if (XR_FAILED(best))
            best = result;
    }
    if (forwarder->gaze)
        interact_openxr_suggest(forwarder, GAZE_PROFILE, NULL, 0);
    return best;
}

XrResult interact_openxr_suggest(interact_openxr *forwarder, const char *profile,
                                 const XrActionSuggestedBinding *own, uint32_t own_count)
{
    if (!profile && own_count > 0)
        return XR_ERROR_VALIDATION_FAILURE;
    if (!profile)
        return suggest_all(forwarder);
    struct suggestion suggestion = {
        .bindings = calloc((size_t)own_count + ROW_COUNT * SIDES, sizeof *own),
    };
    if (!suggestion.bindings)
        return XR_ERROR_OUT_OF_MEMORY;
    for (; suggestion.count < own_count; suggestion.count++)
        suggestion.bindings[suggestion.count] = own[suggestion.count];
    add_ours(forwarder, &suggestion, profile);

    XrInteractionProfileSuggestedBinding info = {
        .type = XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING,
        .countSuggestedBindings = suggestion.count,
        .suggestedBindings = suggestion.bindings,
    };
    XrResult result = suggestion.result;
    if (XR_SUCCEEDED(result))
        result = xrStringToPath(forwarder->instance, profile, &info.interactionProfile);
    if (XR_SUCCEEDED(result))
        result = xrSuggestInteractionProfileBindings(forwarder->instance, &info);
    free(suggestion.bindings);
    return result;
}

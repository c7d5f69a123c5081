/* The methods that build the scene, ask it what is there, and move its controls. */
#include "groups.h"

#define NODE_KEYS                                                                                  \
    {"id", PARAMETER_OTHER, .is_required = true}, {"box", PARAMETER_OTHER, .meaning = NULL},       \
        {"sphere", PARAMETER_OTHER, .meaning = NULL},                                              \
        {"capsule", PARAMETER_OTHER, .meaning = NULL}, {"mesh", PARAMETER_OTHER, .meaning = NULL}, \
        {"pose", PARAMETER_OTHER, .meaning = NULL}, {"scale", PARAMETER_OTHER, .meaning = NULL},   \
        {"parent", PARAMETER_OTHER, .meaning = NULL}, {"name", PARAMETER_TEXT, .limit = MAX_NAME}, \
        {"kinematic", PARAMETER_BOOLEAN, .meaning = NULL},                                         \
        {"layers", PARAMETER_OTHER, .meaning = NULL},                                              \
        {"role", PARAMETER_CHOICE,                                                                 \
         .choices = CHOICES("obstacle", "interactable", "teleport", "panel", "climb")},            \
        {"anchor", PARAMETER_CHOICE, .choices = CHOICES("none", "position", "facing")},            \
        {"max_hover", PARAMETER_OTHER, .meaning = NULL},                                           \
        {"max_select", PARAMETER_OTHER, .meaning = NULL},                                          \
        {"whole", PARAMETER_BOOLEAN, .meaning = NULL},                                             \
        {"pull", PARAMETER_BOOLEAN, .meaning = NULL},                                              \
        {"attach", PARAMETER_CHOICE,                                                               \
         .choices = CHOICES("none", "left", "right", "either", "support", "socket")},              \
        {"resize", PARAMETER_OTHER, .meaning = NULL},                                              \
        {"socket", PARAMETER_OTHER, .meaning = NULL},                                              \
        {"accepts", PARAMETER_OTHER, .meaning = NULL},                                             \
    {                                                                                              \
        "control", PARAMETER_MAP, .limit = MAX_PARAMETERS                                          \
    }

const struct method_declaration scene_calls[] = {
    {
        .name = "scene.move",
        .summary = "Moves nodes.",
        .parameters =
            (const struct parameter[]){
                {"ids", PARAMETER_LIST, .is_required = true, .limit = MAX_NODES},
                {"poses", PARAMETER_LIST, .is_required = true, .limit = MAX_NODES,
                 .meaning = "One for each id."},
                {"dt", PARAMETER_NUMBER,
                 .meaning = "The game's time since its last move. The default is the session's."},
                {0},
            },
        .restore = {.how = HOW_EDIT_SCENE, .when = WHEN_ANSWERED, .scene_edit = SCENE_EDIT_MOVE},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "scene.mesh",
        .summary = "Defines a mesh, or with empty lists, removes it.",
        .parameters =
            (const struct parameter[]){
                {"mesh", PARAMETER_OTHER, .is_required = true, .meaning = "Its id."},
                {"vertices", PARAMETER_LIST, .is_required = true, .limit = UINT32_MAX,
                 .meaning = "Coordinates, in one flat list."},
                {"triangles", PARAMETER_LIST, .is_required = true, .limit = UINT32_MAX,
                 .meaning = "Indices from 0, in one flat list."},
                {0},
            },
        .restore = {.how = HOW_EDIT_SCENE,
                    .when = WHEN_ANSWERED,
                    .scene_edit = SCENE_EDIT_SET_MESH},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "scene.add",
        .summary = "Adds a [node](scene.md#nodes).",
        .parameters =
            (const struct parameter[]){
                NODE_KEYS,
                {0},
            },
        .restore = {.how = HOW_EDIT_SCENE, .when = WHEN_ANSWERED, .scene_edit = SCENE_EDIT_ADD},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "scene.update",
        .summary = "Changes a [node](scene.md#nodes), but not its shape. What is not given stays.",
        .parameters =
            (const struct parameter[]){
                NODE_KEYS,
                {0},
            },
        .restore = {.how = HOW_EDIT_SCENE, .when = WHEN_ANSWERED, .scene_edit = SCENE_EDIT_UPDATE},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "scene.remove",
        .summary = "Removes a node and its descendants.",
        .parameters =
            (const struct parameter[]){
                {"id", PARAMETER_OTHER, .is_required = true},
                {0},
            },
        .restore = {.how = HOW_EDIT_SCENE, .when = WHEN_ANSWERED, .scene_edit = SCENE_EDIT_REMOVE},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "scene.raycast",
        .summary = "Finds the first thing along a ray.",
        .parameters =
            (const struct parameter[]){
                {"from", PARAMETER_OTHER, .is_required = true, .meaning = "A point."},
                {"direction", PARAMETER_OTHER, .is_required = true,
                 .meaning = "Of any length but 0."},
                {"distance", PARAMETER_NUMBER, .meaning = "By default, the ray has no end."},
                {"layers", PARAMETER_OTHER, .meaning = "A mask of 32 bits. The default is all."},
                {0},
            },
        .result = "Null, or `id`, `distance`, `point`, `normal` and `velocity`.",
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "scene.sweep",
        .summary = "Finds the first thing that a moving sphere touches.",
        .parameters =
            (const struct parameter[]){
                {"from", PARAMETER_OTHER, .is_required = true, .meaning = "A point."},
                {"to", PARAMETER_OTHER, .is_required = true, .meaning = "A point."},
                {"radius", PARAMETER_OTHER, .is_required = true},
                {"layers", PARAMETER_OTHER, .meaning = "A mask of 32 bits. The default is all."},
                {0},
            },
        .result = "Null, or `id`, `fraction`, `point`, `normal` and `velocity`.",
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    /* A new daemon gets the controls' last values, so neither of these two is repeated. */
    {
        .name = "control.set",
        .summary = "Moves a [control](controls.md) to a value, or lets go of it.",
        .parameters =
            (const struct parameter[]){
                {"action", PARAMETER_TEXT, .is_required = true, .limit = MAX_CHANNEL_NAME},
                {"let_go", PARAMETER_BOOLEAN, .meaning = NULL},
                {"value", PARAMETER_NUMBER, .meaning = "It is required without `let_go`."},
                {0},
            },
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "control.restore",
        .summary = "Puts [controls](controls.md) at values at once.",
        .parameters =
            (const struct parameter[]){
                {"values", PARAMETER_MAP, .is_required = true, .limit = MAX_RESTORED_CONTROLS,
                 .meaning = "From action to value."},
                {0},
            },
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "control.follow",
        .summary = "Starts `control.kept` events, which tell what to give to `control.restore` "
                   "after a reconnection. libinteract calls it by itself.",
        .sandbox = SANDBOX_ALLOWED,
    },
    {0},
};

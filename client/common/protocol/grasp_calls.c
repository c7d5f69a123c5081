/* The methods that choose, inspect and edit the grasps in which a hand closes. */
#include "groups.h"

#define GRASP_SOURCE                                                                               \
    {"grasp", PARAMETER_TEXT, .limit = 2 * MAX_NAME + 1},                                          \
        {"text", PARAMETER_TEXT, .limit = MAX_FILE_SIZE},                                          \
    {                                                                                              \
        "text_name", PARAMETER_TEXT, .limit = MAX_PATH_LENGTH                                      \
    }

const struct method_declaration grasp_calls[] = {
    {
        .name = "grasp.select",
        .summary = "Chooses the grasp of a hand.",
        .parameters =
            (const struct parameter[]){
                PLAYER_PARAMETER,
                {"hand", PARAMETER_CHOICE, .is_required = true,
                 .choices = CHOICES("left", "right")},
                {"name", PARAMETER_FILE_NAME, .is_required = true},
                {0},
            },
        .restore = {.how = HOW_REPEAT, .phase = PHASE_SESSION, .replaces = REPLACES_SAME_HAND},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
        .uses_files = true,
    },
    {
        .name = "grasp.list",
        .summary = "Lists the grasps.",
        .result = "For each: `name`, `skeleton`, `stock` and `file`. Then come `hand`, `steps` and "
                  "`bones`, or else `problem`.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "grasp.check",
        .summary = "Finds the mistakes in a grasp.",
        .parameters =
            (const struct parameter[]){
                GRASP_SOURCE,
                {0},
            },
        .result = "`problems` and `warnings`. Without problems, also `name`, `skeleton`, `hand`, "
                  "`steps` and `bones`.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "grasp.show",
        .summary = "Gives the rotations of a grasp's bones.",
        .parameters =
            (const struct parameter[]){
                GRASP_SOURCE,
                {"step", PARAMETER_INTEGER, .lowest = 0, .highest = MAX_GRASP_STEPS - 1},
                {"space", PARAMETER_CHOICE, .choices = CHOICES("after", "before", "component")},
                {"at", PARAMETER_NUMBER, .initial = 1,
                 .meaning = "An amount from 0 to 1, instead of `step`."},
                {0},
            },
        .result = "For each bone: `pitch`, `yaw` and `roll`.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "grasp.set",
        .summary = "Turns one bone in one step.",
        .parameters =
            (const struct parameter[]){
                GRASP_SOURCE,
                {"step", PARAMETER_INTEGER, .is_required = true, .lowest = 0,
                 .highest = MAX_GRASP_STEPS - 1},
                {"bone", PARAMETER_TEXT, .is_required = true, .limit = MAX_NAME},
                {"space", PARAMETER_CHOICE, .is_required = true,
                 .choices = CHOICES("after", "before", "component")},
                {"pitch", PARAMETER_NUMBER, .is_required = true},
                {"yaw", PARAMETER_NUMBER, .is_required = true},
                {"roll", PARAMETER_NUMBER, .is_required = true},
                {0},
            },
        .result = "`file` and the changed lines, or `text`.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "grasp.capture",
        .summary = "Takes one step from a tracked hand.",
        .parameters =
            (const struct parameter[]){
                GRASP_SOURCE,
                {"step", PARAMETER_INTEGER, .is_required = true, .lowest = 0,
                 .highest = MAX_GRASP_STEPS - 1},
                {"joints", PARAMETER_OTHER, .is_required = true,
                 .meaning = "26 poses or nulls, in OpenXR's order."},
                {"hand", PARAMETER_CHOICE, .is_required = true,
                 .choices = CHOICES("left", "right")},
                {0},
            },
        .result = "`file` and the changed lines, or `text`.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "grasp.new",
        .summary = "Makes a grasp, perhaps as a copy of `grasp` or `text`.",
        .parameters =
            (const struct parameter[]){
                GRASP_SOURCE,
                {"name", PARAMETER_FILE_NAME, .is_required = true},
                {"skeleton", PARAMETER_FILE_NAME, .meaning = NULL},
                {"save", PARAMETER_BOOLEAN, .initial = true,
                 .meaning = "With false, the result is the text."},
                {"replace", PARAMETER_BOOLEAN, .meaning = NULL},
                {"frames", PARAMETER_LIST, .limit = MAX_GRASP_FRAMES,
                 .meaning = "Lists of joints, as `grasp.capture` takes them."},
                {"steps", PARAMETER_INTEGER, .lowest = 2, .highest = MAX_GRASP_STEPS},
                {"hand", PARAMETER_CHOICE, .choices = CHOICES("left", "right"),
                 .meaning = "Which hand `frames` show. It is required with them."},
                {"bones", PARAMETER_LIST, .limit = MAX_GRASP_BONES,
                 .meaning =
                     "A new `skeleton` to start from, with each finger's bones from the wrist "
                     "outward. A bone has a `name`, a `finger` and a `type` as [a "
                     "file](grasps.md#files) "
                     "has them, and `rotations`: a quaternion in its parent for each step."},
                {"bone_axis", PARAMETER_LIST, .limit = 3,
                 .meaning =
                     "The direction of the fingertip in a bone's frame. `bones` require it."},
                {0},
            },
        .result = "`file` and the changed lines, or `text`.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {0},
};

#include "protocol_methods.h"

#include <string.h>

#include "groups.h"

const char *const parameter_type_names[] = {
    [PARAMETER_BOOLEAN] = "boolean",     [PARAMETER_INTEGER] = "integer",
    [PARAMETER_PLAYER] = "player",       [PARAMETER_NUMBER] = "number",
    [PARAMETER_CHOICE] = "choice",       [PARAMETER_TEXT] = "text",
    [PARAMETER_FILE_NAME] = "file_name", [PARAMETER_LIST] = "list",
    [PARAMETER_TEXTS] = "texts",         [PARAMETER_MAP] = "map",
    [PARAMETER_OTHER] = "other",
};

/* Devices come first, since device.set is by far the most frequent call. */
const struct method_group method_groups[] = {
    {"Devices", device_calls},
    {"Sessions", session_calls},
    {"Focus", focus_calls},
    {"Haptics", haptic_calls},
    {"Bindings and profiles", settings_calls},
    {"Listed games", game_calls},
    {"Interaction", interaction_calls},
    {"Scene", scene_calls},
    {"Grasps", grasp_calls},
    {0},
};

const struct method_declaration *method_declaration_find(const char *name)
{
    for (const struct method_group *group = method_groups; group->title; group++) {
        for (const struct method_declaration *method = group->methods; method->name; method++) {
            if (strcmp(method->name, name) == 0)
                return method;
        }
    }
    return NULL;
}

const struct method_declaration *method_declaration_find_restored(const char *name)
{
    const struct method_declaration *method = method_declaration_find(name);
    if (!method || method->restore.how == HOW_NEVER)
        return NULL;
    return method;
}

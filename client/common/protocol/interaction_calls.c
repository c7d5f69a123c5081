/* The methods for a player's interactors, origin and keyboard in XR. */
#include "groups.h"

const struct method_declaration interaction_calls[] = {
    {
        .name = "interactor.update",
        .summary = "Changes any of an interactor's [keys](interaction.md#interactors).",
        .parameters =
            (const struct parameter[]){
                PLAYER_PARAMETER,
                {"interactor", PARAMETER_TEXT, .is_required = true, .limit = MAX_NAME},
                {"pose", PARAMETER_OTHER, .meaning = NULL},
                {"grip", PARAMETER_OTHER, .meaning = NULL},
                {"fingertip", PARAMETER_OTHER, .meaning = NULL},
                {"cursor", PARAMETER_OTHER, .meaning = NULL},
                {"select", PARAMETER_OTHER, .meaning = NULL},
                {"activate", PARAMETER_OTHER, .meaning = NULL},
                {"teleport", PARAMETER_OTHER, .meaning = NULL},
                {"move", PARAMETER_OTHER, .meaning = NULL},
                {"rotate", PARAMETER_OTHER, .meaning = NULL},
                {"enabled", PARAMETER_OTHER, .meaning = NULL},
                {"hand", PARAMETER_OTHER, .meaning = NULL},
                {"line", PARAMETER_OTHER, .meaning = NULL},
                {"roles", PARAMETER_OTHER, .meaning = NULL},
                {"layers", PARAMETER_OTHER, .meaning = NULL},
                {"reference", PARAMETER_OTHER, .meaning = NULL},
                {"samples", PARAMETER_OTHER, .meaning = NULL},
                {"distance", PARAMETER_OTHER, .meaning = NULL},
                {"velocity", PARAMETER_OTHER, .meaning = NULL},
                {"acceleration", PARAMETER_OTHER, .meaning = NULL},
                {"ground_depth", PARAMETER_OTHER, .meaning = NULL},
                {"extra_time", PARAMETER_OTHER, .meaning = NULL},
                {"radius", PARAMETER_OTHER, .meaning = NULL},
                {"dwell", PARAMETER_OTHER, .meaning = NULL},
                {"fov", PARAMETER_OTHER, .meaning = NULL},
                {"aspect", PARAMETER_OTHER, .meaning = NULL},
                {0},
            },
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "origin.set",
        .summary = "Moves the player's origin. What is not given stays.",
        .parameters =
            (const struct parameter[]){
                PLAYER_PARAMETER,
                {"pose", PARAMETER_OTHER, .meaning = "A pose, relative to the parent."},
                {"floor_offset", PARAMETER_NUMBER, .meaning = "In metres."},
                {"parent", PARAMETER_OTHER, .meaning = "A node, or 0."},
                {0},
            },
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "origin.recenter",
        .summary = "Puts the origin under the head, which must be tracked.",
        .parameters =
            (const struct parameter[]){
                PLAYER_PARAMETER,
                {"height", PARAMETER_NUMBER, .meaning = "Of the head over the floor, in metres."},
                {0},
            },
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "keyboard.show",
        .summary = "Shows the keyboard.",
        .parameters =
            (const struct parameter[]){
                PLAYER_PARAMETER,
                {"pose", PARAMETER_OTHER, .meaning = "A pose."},
                {"width", PARAMETER_NUMBER, .meaning = "In metres. The default is 4 cm a key."},
                {"layout", PARAMETER_TEXT, .limit = MAX_NAME},
                {"layout_text", PARAMETER_TEXT, .limit = MAX_LAYOUT_SIZE},
                {0},
            },
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "keyboard.hide",
        .summary = "Hides the keyboard.",
        .parameters =
            (const struct parameter[]){
                PLAYER_PARAMETER,
                {0},
            },
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {0},
};

/* The methods that play haptic effects. */
#include "groups.h"

const struct method_declaration haptic_calls[] = {
    {
        .name = "haptic.play",
        .summary = "Plays an [effect](haptics.md#effects).",
        .parameters =
            (const struct parameter[]){
                PLAYER_PARAMETER,
                {"amplitude", PARAMETER_OTHER, .meaning = NULL},
                {"frequency", PARAMETER_OTHER, .meaning = NULL},
                {"delay", PARAMETER_OTHER, .meaning = NULL},
                {"duration", PARAMETER_OTHER, .meaning = NULL},
                {"attack", PARAMETER_OTHER, .meaning = NULL},
                {"fade", PARAMETER_OTHER, .meaning = NULL},
                {"target", PARAMETER_OTHER, .meaning = NULL},
                {"pattern", PARAMETER_TEXT, .limit = MAX_NAME},
                {"sequence", PARAMETER_LIST, .limit = MAX_PULSES},
                {"replace", PARAMETER_BOOLEAN,
                 .meaning = "Ends that player's other effects, with no gap."},
                {0},
            },
        .result = "Its id.",
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "haptic.stop",
        .summary = "Stops one effect, or a player's, or else every effect of the session. One that "
                   "has ended is no error.",
        .parameters =
            (const struct parameter[]){
                {"player", PARAMETER_PLAYER, .lowest = 1},
                {"id", PARAMETER_OTHER, .meaning = "A result of `haptic.play`."},
                {0},
            },
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "haptic.list",
        .summary = "Lists a player's patterns.",
        .parameters =
            (const struct parameter[]){
                PLAYER_PARAMETER,
                {0},
            },
        .result = "For each: `pattern`, `duration`, and `pulses` as its line has them.",
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {0},
};

/* The methods by which a client takes part in deciding who has the focus. */
#include "groups.h"

const struct method_declaration focus_calls[] = {
    {
        .name = "session.focus",
        .summary = "Gives the game's own word on its focus.",
        .parameters =
            (const struct parameter[]){
                {"focused", PARAMETER_BOOLEAN, .is_required = true},
                {0},
            },
        .restore = {.how = HOW_SET_FOCUS},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "session.typing",
        .summary = "Says whether the player is typing a text. Keyboards read at rest meanwhile.",
        .parameters =
            (const struct parameter[]){
                {"typing", PARAMETER_BOOLEAN, .is_required = true},
                {"time", PARAMETER_NUMBER,
                 .meaning = "When the typing ended, as in `device.set`. A key that went down "
                            "before then is no press, even if its report comes later."},
                {0},
            },
        .restore = {.how = HOW_REPEAT, .phase = PHASE_SESSION, .replaces = REPLACES_SAME_PLAYER},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "session.layout",
        .summary =
            "Says what the keys type in the player's layout. Prompts follow that in the core "
            "inside a game. The service asks the desktop instead.",
        .parameters =
            (const struct parameter[]){
                {"labels", PARAMETER_MAP, .is_required = true, .limit = 256,
                 .meaning = "From a key, such as `q`, to a text of up to 7 bytes, such as `A`."},
                {0},
            },
        .restore = {.how = HOW_REPEAT, .phase = PHASE_SESSION, .replaces = REPLACES_SAME_PLAYER},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "session.headset",
        .summary = "Says whether the game has the headset's focus, which XR input then follows.",
        .parameters =
            (const struct parameter[]){
                {"state", PARAMETER_CHOICE, .is_required = true,
                 .choices = CHOICES("none", "focused", "unfocused")},
                {0},
            },
        .restore = {.how = HOW_REPEAT, .phase = PHASE_SESSION, .replaces = REPLACES_SAME_PLAYER},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "session.keys",
        .summary = "Says whose keyboard and mouse the session hears.",
        .parameters =
            (const struct parameter[]){
                {"scope", PARAMETER_CHOICE, .is_required = true,
                 .choices = CHOICES("own", "children", "none", "anywhere"),
                 .meaning = "`own` holds at first. `children` is for a wrapper, and has the "
                            "windows of its descendants. A sandbox cannot ask for `anywhere`."},
                {0},
            },
        .restore = {.how = HOW_REPEAT, .phase = PHASE_SESSION, .replaces = REPLACES_SAME_PLAYER},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "display.offer",
        .summary = "Tells the service of the client's display. A path that leads elsewhere for the "
                   "client than for the service is ignored, and so is any offer from a sandbox.",
        .parameters =
            (const struct parameter[]){
                {"display", PARAMETER_TEXT, .limit = MAX_NAME,
                 .meaning = "Its `DISPLAY`, which is ignored unless it starts with `:`. It is "
                            "required without `wayland`."},
                {"authority", PARAMETER_TEXT, .limit = MAX_PATH_LENGTH,
                 .meaning = "Its `XAUTHORITY`."},
                {"wayland", PARAMETER_TEXT, .limit = MAX_PATH_LENGTH,
                 .meaning = "Its `WAYLAND_DISPLAY`."},
                {0},
            },
        .sandbox = SANDBOX_ALLOWED,
    },
    {0},
};

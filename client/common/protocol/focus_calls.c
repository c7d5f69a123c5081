/* The methods by which a client takes part in deciding who has the focus. */
#include "groups.h"

const struct method_declaration focus_calls[] = {
    {
        .name = "session.focus",
        .summary = "Says whether the game's window has the focus.",
        .parameters =
            (const struct parameter[]){
                {"focused", PARAMETER_BOOLEAN, .is_required = true},
                {"window", PARAMETER_BOOLEAN,
                 .meaning = "The game only passes on its window's event. A loss then also ends "
                            "when the desktop says that the game's only window has the focus "
                            "again."},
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
                            "before then does not count, even if its report comes later."},
                {0},
            },
        .restore = {.how = HOW_REPEAT, .phase = PHASE_SESSION, .replaces = REPLACES_SAME_PLAYER},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "session.layout",
        .summary = "Says what the keys type in the player's layout. Only the embedded core uses "
                   "this for prompts; the service asks the desktop.",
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
        .summary = "Says in which windows the session hears keyboard and mouse.",
        .parameters =
            (const struct parameter[]){
                {"scope", PARAMETER_CHOICE, .is_required = true,
                 .choices = CHOICES("own", "children", "none", "anywhere"),
                 .meaning = "A session starts with `own`. `children` adds the windows of the "
                            "programs that it starts. A sandbox cannot ask for `anywhere`."},
                {0},
            },
        .restore = {.how = HOW_REPEAT, .phase = PHASE_SESSION, .replaces = REPLACES_SAME_PLAYER},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "display.offer",
        .summary = "Tells the service of the client's display. The service ignores a sandbox's "
                   "offer, and any path at which it sees another file than the client does.",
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

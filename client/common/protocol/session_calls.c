/* The methods that open a session, run its clock and read its paths. */
#include "groups.h"

#define GAME_TEXTS                                                                                 \
    {"script", PARAMETER_TEXT, .limit = MAX_FILE_SIZE},                                            \
        {"script_name", PARAMETER_TEXT, .limit = MAX_PATH_LENGTH,                                  \
         .meaning = "What errors call the script."},                                               \
        {"bindings", PARAMETER_TEXT, .limit = MAX_FILE_SIZE},                                      \
        {"bindings_name", PARAMETER_TEXT, .limit = MAX_PATH_LENGTH,                                \
         .meaning = "What errors call the bindings."},                                             \
    {                                                                                              \
        "stock", PARAMETER_TEXT,                                                                   \
            .limit = MAX_NAME,                                                                     \
            .meaning = "[Stock scripts](lua.md#stock-scripts), with commas between them."          \
    }

#define TREE_PARAMETER                                                                             \
    {                                                                                              \
        "player", PARAMETER_OTHER,                                                                 \
            .meaning =                                                                             \
                "A player's number, by default 1. Player 0 has only the session's own paths."      \
    }

const struct method_declaration session_calls[] = {
    {
        .name = "status",
        .summary = "Describes the service.",
        .parameters =
            (const struct parameter[]){
                {"focus", PARAMETER_BOOLEAN,
                 .meaning = "Finds out who has the focus even if no session is open."},
                {0},
            },
        .result =
            "`version`, `protocol` (1), `backends` and `config_dir`. `follows_login` says whether "
            "logind answers. `paused` is the [reason](install.md#lock-switch-and-suspend), while "
            "there is one. `focus` and `sessions` are described under [Focus](#focus).",
        .sandbox = SANDBOX_ALLOWED,
    },
    {
        .name = "ping",
        .summary = "Shows that the daemon answers. From then on, the connection gets "
                   "[`busy`](protocol.md#a-daemon-that-is-slow) notifications, and has to answer "
                   "[`session.check`](protocol.md#a-game-that-freezes).",
        .result = "`only_pointing` is true if a cursor of the session has a position, and no other "
                  "device is pressed, or pushed past 0.25.",
        .sandbox = SANDBOX_ALLOWED,
    },
    {
        .name = "method.list",
        .summary = "Lists the methods that this daemon has. This page is made from it.",
        .result = "For each: `method`, `group`, `summary`, `result`, `needs_session`, `restored`, "
                  "`sandbox` "
                  "and `parameters`.",
        .sandbox = SANDBOX_REFUSED,
    },
    {
        .name = "service.follow",
        .summary = "Starts `service.changed` events, which tell when to list things again.",
        .sandbox = SANDBOX_REFUSED,
    },
    {
        .name = "session.open",
        .summary = "Starts a game's session.",
        .parameters =
            (const struct parameter[]){
                {"app", PARAMETER_FILE_NAME, .is_required = true},
                {"name", PARAMETER_TEXT, .limit = MAX_NAME,
                 .meaning = "The game's title, for `app.list`."},
                {"players", PARAMETER_INTEGER, .lowest = 1, .highest = MAX_PLAYERS, .initial = 1},
                {"assign", PARAMETER_CHOICE, .choices = CHOICES("auto", "spread", "join", "manual"),
                 .meaning = "See [who plays](devices.md#who-plays)."},
                {"focused", PARAMETER_BOOLEAN, .initial = true},
                {"clock", PARAMETER_CHOICE, .choices = CHOICES("real", "manual")},
                {"profiles", PARAMETER_BOOLEAN,
                 .meaning = "Whether the user's files apply. On a real clock they do by default."},
                {"remember", PARAMETER_BOOLEAN, .initial = true,
                 .meaning = "With `profiles`, players can rebind the game while it is closed."},
                {"revision", PARAMETER_INTEGER, .lowest = 1, .highest = PROTOCOL_REVISION,
                 .meaning = "The revision of these methods that the game needs. A service that is "
                            "too old for it refuses the session."},
                GAME_TEXTS,
                {0},
            },
        .result = "`protocol`, and `actions` with `name`, `path`, `type`, `label` and `set`.",
        .restore = {.how = HOW_REPEAT, .phase = PHASE_OPEN, .replaces = REPLACES_ANY_ONCE_ACCEPTED},
        .sandbox = SANDBOX_ALLOWED,
    },
    {
        .name = "session.reload",
        .summary = "Replaces the script or the bindings. What is not given stays, unless `stock` "
                   "is given.",
        .parameters =
            (const struct parameter[]){
                {"restart", PARAMETER_BOOLEAN, .initial = true,
                 .meaning =
                     "With false, the script keeps running, and only the bindings are replaced. "
                     "They must declare the same actions as before. The stock scripts' bindings "
                     "stay under them, and a bad line is a `settings.error`."},
                GAME_TEXTS,
                {0},
            },
        .result = "`protocol`, and `actions` with `name`, `path`, `type`, `label` and `set`.",
        .restore = {.how = HOW_REPEAT, .phase = PHASE_RELOAD, .replaces = REPLACES_COVERED_RELOAD},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "session.sets",
        .summary = "Switches action sets on and off.",
        .parameters =
            (const struct parameter[]){
                {"player", PARAMETER_PLAYER, .lowest = 1, .meaning = "The default is all."},
                {"sets", PARAMETER_MAP, .is_required = true, .limit = MAX_ACTIONS,
                 .meaning = "From a name to a boolean."},
                {0},
            },
        .restore = {.how = HOW_REPEAT, .phase = PHASE_SESSION, .replaces = REPLACES_COVERED_SETS},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "session.exclusive",
        .summary = "While the session has focus, its players' pads and joysticks are [kept from "
                   "other programs](emulate.md#no-double-input). Other sessions still hear them.",
        .parameters =
            (const struct parameter[]){
                {"exclusive", PARAMETER_BOOLEAN, .is_required = true},
                {0},
            },
        .restore = {.how = HOW_REPEAT, .phase = PHASE_SESSION, .replaces = REPLACES_SAME_PLAYER},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "session.emulate",
        .summary =
            "Has the service play this session through [virtual devices](emulate.md), as "
            "`interactctl emulate` does. The stock script `gamepad` replaces the session's own "
            "script and bindings for good, and the client gets no more changes of actions.",
        .parameters =
            (const struct parameter[]){
                {"fixed", PARAMETER_BOOLEAN,
                 .meaning = "Makes a pad for every player at once, and not as each one joins."},
                {"windows", PARAMETER_BOOLEAN, .initial = true,
                 .meaning = "Sends keys only while a window of the client's has the focus."},
                {0},
            },
        .result =
            "`pads`, each with `player` and `node`. `left_alone` has the joysticks and wheels "
            "that no line binds, each with `device`, `name`, `class`, `vendor` and `product`.",
        .restore = {.how = HOW_REPEAT, .phase = PHASE_SESSION, .replaces = REPLACES_SAME_PLAYER},
        .needs_session = true,
    },
    {
        .name = "clock.advance",
        .summary = "Runs every tick of a manual clock up to and at a time.",
        .parameters =
            (const struct parameter[]){
                {"t", PARAMETER_NUMBER, .is_required = true,
                 .meaning = "Seconds from the session's start."},
                {0},
            },
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "path.get",
        .summary = "Reads a path.",
        .parameters =
            (const struct parameter[]){
                TREE_PARAMETER,
                {"path", PARAMETER_TEXT, .is_required = true, .limit = MAX_PATH_LENGTH},
                {0},
            },
        .result = "The value.",
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "path.describe",
        .summary = "Reads a path with its type.",
        .parameters =
            (const struct parameter[]){
                TREE_PARAMETER,
                {"path", PARAMETER_TEXT, .is_required = true, .limit = MAX_PATH_LENGTH},
                {0},
            },
        .result = "`path`, `type` and `value`. For a control or its node, `lasts` says whether it "
                  "keeps its value when let go.",
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "path.list",
        .summary = "Lists the actions, and the devices' inputs and outputs, below a path.",
        .parameters =
            (const struct parameter[]){
                TREE_PARAMETER,
                {"path", PARAMETER_TEXT, .limit = MAX_PATH_LENGTH,
                 .meaning = "The default is `/`."},
                {0},
            },
        .result = "For each: `path`, `type` and `value`.",
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "path.watch",
        .summary = "Has the service send the changes of more paths. Any that is not at rest is "
                   "sent at once.",
        .parameters =
            (const struct parameter[]){
                {"paths", PARAMETER_TEXTS, .is_required = true, .limit = MAX_WATCHES,
                 .item_limit = MAX_PATH_LENGTH, .meaning = "Each includes the paths below it."},
                {0},
            },
        .restore = {.how = HOW_REPEAT,
                    .phase = PHASE_SESSION,
                    .replaces = REPLACES_SAME_PARAMETERS},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {0},
};

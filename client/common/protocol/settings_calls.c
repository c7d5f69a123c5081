/* The methods that read and change the user's files. */
#include "groups.h"

#define SCOPE                                                                                      \
    {"app", PARAMETER_FILE_NAME, .meaning = NULL},                                                 \
        {"profile", PARAMETER_FILE_NAME, .meaning = NULL},                                         \
    {                                                                                              \
        "player", PARAMETER_OTHER, .meaning = NULL                                                 \
    }

const struct method_declaration settings_calls[] = {
    {
        .name = "settings.list",
        .summary = "Lists the settings and the options, as rows.",
        .parameters =
            (const struct parameter[]){
                {"all", PARAMETER_BOOLEAN,
                 .meaning = "Adds the settings of every known game and stock script. A sandbox "
                            "cannot ask for this."},
                SCOPE,
                {0},
            },
        .result = "`profile`, `settings` and `options`.",
        .sandbox = SANDBOX_WITH_SESSION,
        .uses_files = true,
    },
    {
        .name = "binding.list",
        .summary = "Lists what is bound.",
        .parameters =
            (const struct parameter[]){
                {"details", PARAMETER_BOOLEAN,
                 .meaning = "Adds `options`, and gives each binding and mode its `conflicts` and "
                            "`slots`. A slot has `inputs`, and perhaps `press` (such as `hold`), "
                            "`seconds` and `toggle`. Each macro gets its `steps`, with `actions` "
                            "and `seconds`."},
                {"class", PARAMETER_TEXT, .limit = MAX_PATH_LENGTH, .meaning = "Only this class."},
                {"action", PARAMETER_TEXT, .limit = MAX_PATH_LENGTH,
                 .meaning = "Only this action."},
                SCOPE,
                {0},
            },
        .result =
            "`profile`, `actions` and `problems`. `bindings` have `class`, `action`, `inputs`, "
            "`file`, `line`, and `custom`, which is true for the user's own. One in a mode has a "
            "`class` such as `gamepad in items`, and `mode`. `commands` are the same for "
            "`macro/NAME` and the like. The other lines are `settings`. `modes` and `macros` have "
            "`name`, and their `value`; a macro's `runs` is true if the game has its actions.",
        .sandbox = SANDBOX_WITH_SESSION,
        .uses_files = true,
    },
    {
        .name = "binding.set",
        .summary = "Saves one line. A line that cannot work is refused.",
        .parameters =
            (const struct parameter[]){
                {"class", PARAMETER_TEXT, .is_required = true, .limit = MAX_PATH_LENGTH,
                 .meaning = "Or any other section, such as `settings` or `gamepad in items`."},
                {"action", PARAMETER_TEXT, .is_required = true, .limit = MAX_PATH_LENGTH,
                 .meaning = "Or any other key."},
                {"inputs", PARAMETER_OTHER, .is_required = true,
                 .meaning = "A text, or a list of texts."},
                {"slot", PARAMETER_INTEGER, .lowest = 1, .highest = 9,
                 .meaning =
                     "Replaces only that one of the action's inputs, and keeps its `hold` or "
                     "the like. Empty `inputs` take it out. A slot past the last adds one."},
                {"continues", PARAMETER_BOOLEAN,
                 .meaning =
                     "Makes it a part of this connection's last change, so that one undo takes "
                     "back both. After any other change or an undo, it starts a new one."},
                SCOPE,
                {0},
            },
        .result =
            "`file`, `line`, `warnings` and the changed lines. `known` says whether any game has "
            "the action. `conflicts` are in the same action set, and have `app`, `class`, `action` "
            "and `inputs`; one with `overrides` is a line that wins over the new one.",
        .sandbox = SANDBOX_WITH_SESSION,
        .uses_files = true,
    },
    {
        .name = "binding.reset",
        .summary =
            "Removes the user's lines. Without `class` and `action`, it removes every binding.",
        .parameters =
            (const struct parameter[]){
                {"options", PARAMETER_BOOLEAN, .meaning = "Removes options instead of bindings."},
                {"exact", PARAMETER_BOOLEAN,
                 .meaning = "Removes only that line, and only from the file that `binding.set` "
                            "would write."},
                {"continues", PARAMETER_BOOLEAN,
                 .meaning = "As for `binding.set`. It needs `exact`."},
                {"class", PARAMETER_TEXT, .limit = MAX_PATH_LENGTH},
                {"action", PARAMETER_TEXT, .limit = MAX_PATH_LENGTH},
                SCOPE,
                {0},
            },
        .result = "The changed lines.",
        .sandbox = SANDBOX_WITH_SESSION,
        .uses_files = true,
    },
    {
        .name = "binding.capture",
        .summary = "Waits for the player to press something. Later calls are answered meanwhile.",
        .parameters =
            (const struct parameter[]){
                PLAYER_PARAMETER,
                {"class", PARAMETER_TEXT, .limit = MAX_NAME},
                {"type", PARAMETER_TEXT, .limit = MAX_NAME,
                 .meaning = "The action's type. Give it to capture a whole axis or stick."},
                {"timeout", PARAMETER_NUMBER, .initial = 10, .meaning = "In seconds."},
                {"remaps", PARAMETER_BOOLEAN, .initial = true,
                 .meaning = "Gives the input as it is after the player's remaps."},
                {0},
            },
        .result = "`class`, `inputs`, `path` and `prompt`. It is null after Escape, the timeout or "
                  "a loss of focus.",
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "player.profile",
        .summary = "Chooses a player's profile for this session.",
        .parameters =
            (const struct parameter[]){
                PLAYER_PARAMETER,
                {"profile", PARAMETER_FILE_NAME,
                 .meaning = "Without it, the choice is undone. In a sandbox, it must exist."},
                {0},
            },
        .restore = {.how = HOW_REPEAT, .phase = PHASE_SESSION, .replaces = REPLACES_SAME_PLAYER},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "profile.list",
        .summary = "Lists the profiles.",
        .result = "For each: `profile`, `stock` and `players`.",
        .sandbox = SANDBOX_ALLOWED,
        .uses_files = true,
    },
    {
        .name = "profile.create",
        .summary = "Makes a profile.",
        .parameters =
            (const struct parameter[]){
                {"profile", PARAMETER_FILE_NAME, .is_required = true},
                {"from", PARAMETER_FILE_NAME, .meaning = "The profile to copy."},
                {0},
            },
        .result = "The changed lines.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "profile.use",
        .summary = "Gives a player a profile in every game.",
        .parameters =
            (const struct parameter[]){
                {"profile", PARAMETER_FILE_NAME, .is_required = true},
                {"player", PARAMETER_INTEGER, .lowest = 1, .highest = MAX_PLAYERS, .initial = 1},
                {0},
            },
        .result = "The changed lines.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "profile.remove",
        .summary = "Moves a profile to `removed-profiles`.",
        .parameters =
            (const struct parameter[]){
                {"profile", PARAMETER_FILE_NAME, .is_required = true},
                {0},
            },
        .result = "The changed lines.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "app.list",
        .summary = "Lists the games of games.ini, and then the others that have run.",
        .result = "For each: `app`, `name`, `running`, and `listed` if it is in games.ini. Any "
                  "other game's `name` is the one that it gave to `session.open`, or that of the "
                  "desktop entry with its id, or else the id. "
                  "In the first case it has `names_itself`: show its id too, since a game can give "
                  "any name.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "settings.check",
        .summary = "Finds the mistakes in the text of a file.",
        .parameters =
            (const struct parameter[]){
                {"text", PARAMETER_TEXT, .is_required = true, .limit = MAX_FILE_SIZE},
                {"name", PARAMETER_TEXT, .limit = MAX_PATH_LENGTH,
                 .meaning = "What messages call the file."},
                {"kind", PARAMETER_CHOICE,
                 .choices = CHOICES("user", "service", "devices", "lua", "games"),
                 .meaning = "`lua` is a [player's own script](player-lua.md)."},
                {"app", PARAMETER_FILE_NAME, .meaning = "The game to check it against."},
                {0},
            },
        .result = "`problems` and `warnings`.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "settings.import",
        .summary = "Replaces a profile's lines and Lua for one game, as one change.",
        .parameters =
            (const struct parameter[]){
                {"app", PARAMETER_FILE_NAME, .is_required = true},
                {"text", PARAMETER_TEXT, .is_required = true, .limit = MAX_FILE_SIZE,
                 .meaning = "The lines. Those that cannot work, or that [may not be "
                            "shared](import.md#what-a-file-may-do), are left out."},
                {"script", PARAMETER_TEXT, .limit = MAX_FILE_SIZE, .meaning = "The Lua."},
                {"start", PARAMETER_TEXT, .limit = MAX_NAME,
                 .meaning =
                     "The starting point that a listed game gets. With `any`, the game keeps its "
                     "own, and lines are added that cancel every starting point's bindings."},
                {"preview", PARAMETER_BOOLEAN, .meaning = "Saves nothing."},
                {"verbatim", PARAMETER_BOOLEAN,
                 .meaning = "Checks nothing and leaves nothing out. Use it only to put back the "
                            "user's own files."},
                {"profile", PARAMETER_FILE_NAME, .meaning = NULL},
                {"player", PARAMETER_OTHER, .meaning = NULL},
                {0},
            },
        .result =
            "`profile`, `file`, `listed` and the changed lines. `text` has the lines that stay, "
            "and `left_out` the others, each with `line` and `cause`. `replaces_script` is true if "
            "the user's Lua is replaced, and `replaces_start` names a starting point that is.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "settings.export",
        .summary = "Gives all that a profile has for one game.",
        .parameters =
            (const struct parameter[]){
                {"app", PARAMETER_FILE_NAME, .is_required = true},
                {"profile", PARAMETER_FILE_NAME, .meaning = NULL},
                {"player", PARAMETER_OTHER, .meaning = NULL},
                {0},
            },
        .result = "`name`, and for a listed game `start`. `text` and `left_out` are as for "
                  "`settings.import`. `script` is the Lua for that game, and `common_script` that "
                  "for all.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "settings.undo",
        .summary = "Takes back the last change to the user's files.",
        .result = "The changed lines. `not_restored` has those that were left alone because of a "
                  "later edit.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {0},
};

/* The methods by which tools look after games.ini. */
#include "groups.h"

#define GAME_PARAMETERS                                                                            \
    {"name", PARAMETER_TEXT, .limit = MAX_NAME},                                                   \
        {"start", PARAMETER_CHOICE,                                                                \
         .choices = CHOICES("pad", "keys", "keyboard", "gyro", "desktop")},                        \
        {"on", PARAMETER_BOOLEAN, .initial = 1},                                                   \
        {"program", PARAMETER_TEXT, .limit = MAX_PATH_LENGTH},                                     \
        {"folder", PARAMETER_TEXT, .limit = MAX_PATH_LENGTH},                                      \
        {"entry", PARAMETER_TEXT, .limit = MAX_NAME},                                              \
        {"flatpak", PARAMETER_TEXT, .limit = MAX_NAME},                                            \
    {                                                                                              \
        "window", PARAMETER_TEXT, .limit = MAX_NAME                                                \
    }

const struct method_declaration game_calls[] = {
    {
        .name = "game.list",
        .summary = "Lists the games of [games.ini](games-file.md).",
        .result =
            "`games`, and the file's `problems` and `warnings`. For each game: `app`, `name`, "
            "`start`, `on`, `running`, `focused`, `launch_option`, and its match keys in the "
            "map `match`. It has a `notice` while it holds a real pad open.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "game.add",
        .summary = "Adds a game to games.ini. The other parameters are [its keys](games-file.md).",
        .parameters =
            (const struct parameter[]){
                {"app", PARAMETER_TEXT, .limit = MAX_NAME,
                 .meaning = "Its id. Without one, a free id is made of `name`."},
                GAME_PARAMETERS,
                {0},
            },
        .result = "`app`, and the changed lines.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "game.set",
        .summary = "Changes those keys of a listed game that are given. An empty text takes its "
                   "key out.",
        .parameters =
            (const struct parameter[]){
                {"app", PARAMETER_TEXT, .is_required = true, .limit = MAX_NAME},
                GAME_PARAMETERS,
                {0},
            },
        .result = "`app`, and the changed lines.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "game.remove",
        .summary = "Takes a game out of games.ini. The players' bindings for it stay.",
        .parameters =
            (const struct parameter[]){
                {"app", PARAMETER_TEXT, .is_required = true, .limit = MAX_NAME},
                {0},
            },
        .result = "`app`, and the changed lines.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "window.list",
        .summary = "Lists the programs that have windows, with what `game.add` needs for each.",
        .parameters =
            (const struct parameter[]){
                {"follow", PARAMETER_BOOLEAN,
                 .meaning = "Starts or ends `windows.changed` events. Without it, they go on as "
                            "they were."},
                {0},
            },
        .result = "`windows`, and `source`, which names the desktop if one lists them. For each: "
                  "`focused`, a `name`, an id as `app`, the map `match`, its `pid` if that is "
                  "known, and `game`, which is its id if it is listed.",
        .sandbox = SANDBOX_REFUSED,
    },
    {0},
};

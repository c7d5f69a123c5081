/* The methods that supply devices, list them, and give them to players. */
#include "groups.h"

const struct method_declaration device_calls[] = {
    {
        .name = "device.set",
        .summary = "Sets inputs of a device that this connection has added, all at one moment.",
        .parameters =
            (const struct parameter[]){
                {"device", PARAMETER_TEXT, .is_required = true, .limit = MAX_NAME},
                {"values", PARAMETER_MAP, .is_required = true, .limit = MAX_REPORT_VALUES,
                 .meaning = "From input to value. An axis outside its range is an error, and so is "
                            "a text with a control character."},
                {"time", PARAMETER_NUMBER,
                 .meaning =
                     "[When it happened](protocol.md#time), in seconds of `CLOCK_MONOTONIC`. "
                     "0 is now."},
                {0},
            },
        .restore = {.how = HOW_RESEND},
        .sandbox = SANDBOX_ALLOWED,
    },
    {
        .name = "device.add",
        .summary = "Adds a device, which lasts as long as the connection. A `wheel` without "
                   "`steering`, such as pedals, goes to a wheel's player. A `cursor` with "
                   "`lightgun/trigger` gets a player as a pad does.",
        .parameters =
            (const struct parameter[]){
                {"device", PARAMETER_TEXT, .is_required = true, .limit = MAX_NAME,
                 .meaning = "Its id."},
                {"class", PARAMETER_TEXT, .is_required = true, .limit = MAX_NAME},
                {"name", PARAMETER_TEXT, .limit = MAX_NAME},
                {"guid", PARAMETER_TEXT, .limit = MAX_NAME},
                {"layout", PARAMETER_TEXT, .limit = MAX_NAME},
                {"serial", PARAMETER_TEXT, .limit = MAX_NAME},
                {"port", PARAMETER_TEXT, .limit = MAX_NAME},
                {"node", PARAMETER_TEXT, .limit = MAX_NAME,
                 .meaning = "The path of its event node or its hidraw node."},
                {"vendor", PARAMETER_INTEGER, .highest = 0xffff, .meaning = "Its maker's USB id."},
                {"product", PARAMETER_INTEGER, .highest = 0xffff},
                {"inputs", PARAMETER_TEXTS, .limit = MAX_REPORT_VALUES, .item_limit = MAX_NAME,
                 .meaning = "The inputs that it has, including any that it names itself, such as "
                            "`command/jump`. The default is all of its class."},
                {"outputs", PARAMETER_TEXTS, .limit = MAX_REPORT_VALUES, .item_limit = MAX_NAME,
                 .meaning = "Its lights and forces. The default is all, unless `inputs` is given."},
                {"motors", PARAMETER_BOOLEAN, .initial = true},
                {"origin", PARAMETER_CHOICE,
                 .choices = CHOICES("chosen", "hardware", "virtual", "steam"),
                 .meaning = "With any but the first, a pad [gives way](devices.md#who-plays) until "
                            "it is used."},
                {"shared", PARAMETER_BOOLEAN,
                 .meaning = "Every game hears it, and the connection needs no session. A sandbox "
                            "cannot ask for this."},
                {"fallback", PARAMETER_BOOLEAN,
                 .meaning = "Marks input that the game forwards. It is ignored while a backend "
                            "supplies its class, or for a pad with an `origin`, [that same "
                            "pad](window.md#no-input-twice). An XR device instead replaces the "
                            "backend's in this session. A `gamepad` that is a fallback can be "
                            "added before the session is open."},
                {"wayland", PARAMETER_BOOLEAN,
                 .meaning = "Makes a fallback replace the device of `x11` in this session. A "
                            "`cursor` always does that."},
                {"part_of", PARAMETER_TEXT, .limit = MAX_NAME,
                 .meaning = "Another device of this connection, with which it is assigned and "
                            "removed. A part is not listed."},
                {"player", PARAMETER_OTHER,
                 .meaning = "The number of the player that it asks for."},
                {0},
            },
        .restore = {.how = HOW_REPEAT,
                    .phase = PHASE_SESSION,
                    .replaces = REPLACES_SAME_PARAMETERS},
        .sandbox = SANDBOX_ALLOWED,
    },
    {
        .name = "device.remove",
        .summary = "Removes a device that this connection has added.",
        .parameters =
            (const struct parameter[]){
                {"device", PARAMETER_TEXT, .is_required = true, .limit = MAX_NAME},
                {0},
            },
        .restore = {.how = HOW_CANCEL, .replaces = REPLACES_SAME_DEVICE, .cancels = "device.add"},
        .sandbox = SANDBOX_ALLOWED,
    },
    {
        .name = "device.list",
        .summary =
            "Lists the session's devices, or without a session, those that a game would get.",
        .parameters =
            (const struct parameter[]){
                {"fresh", PARAMETER_BOOLEAN,
                 .meaning = "It first has the [batteries](devices.md#batteries) read, and waits "
                            "up to 0.3 s for them. A sandbox cannot ask for this."},
                {0},
            },
        .result =
            "For each: `device`, `class`, `name`, `backend`, `guid`, `layout`, `serial`, `port` "
            "and `alias`. `motors` says whether it can vibrate, and `outputs` are those that a "
            "game can set. Where they apply, there are also the kernel's `node`; `origin`, unless "
            "it is `chosen`; `settings`, as `device.configure` takes them; and a `notice` for its "
            "user, such as why a wheel has no force. A pad or a joystick that is plugged in has a "
            "`mapping`: `stock`, the user's `own`, `none`, or `missing` if it has none but looks "
            "like a pad. One with a battery has its level as `battery`, and `charging`. In a "
            "session there are `player` and `players`; `idle` for a pad that has not been picked "
            "up; `copy_of`; and `muted` for a device that it does not hear just now.",
        .sandbox = SANDBOX_ALLOWED,
    },
    {
        .name = "device.record",
        .summary = "Starts `record` events, which tell what the session's devices do. They include "
                   "keyboard and mouse input that any session hears.",
        .parameters =
            (const struct parameter[]){
                {"keys", PARAMETER_CHOICE, .choices = CHOICES("bound", "all")},
                {"calibrated", PARAMETER_BOOLEAN,
                 .meaning = "Applies the user's calibration to axes."},
                {0},
            },
        .restore = {.how = HOW_REPEAT,
                    .phase = PHASE_SESSION,
                    .replaces = REPLACES_SAME_PARAMETERS},
        .sandbox = SANDBOX_REFUSED,
        .needs_session = true,
    },
    {
        .name = "device.configure",
        .summary = "Changes a device's [section](user-file.md#interactdini) of `interactd.ini`.",
        .parameters =
            (const struct parameter[]){
                {"device", PARAMETER_TEXT, .is_required = true, .limit = MAX_NAME},
                {"name", PARAMETER_TEXT, .limit = MAX_NAME,
                 .meaning = "What the user's files are to call it."},
                {"settings", PARAMETER_MAP, .is_required = true, .limit = MAX_DEVICE_KEYS,
                 .meaning = "From a key of the section to a text, or to null to remove it."},
                {0},
            },
        .result = "`name` and `file`, and the changed lines.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "mapping.begin",
        .summary = "Turns the pads of one model into raw joysticks, so that `device.record` gives "
                   "their controls by number. That lasts until this connection saves a mapping or "
                   "ends. One connection at a time can do it.",
        .parameters =
            (const struct parameter[]){
                {"device", PARAMETER_TEXT, .is_required = true, .limit = MAX_NAME,
                 .meaning = "The id of a pad or a joystick."},
                {0},
            },
        .result = "The `device`, `guid` and `name` of the raw joystick.",
        .sandbox = SANDBOX_REFUSED,
    },
    {
        .name = "mapping.save",
        .summary = "Saves a model's [mapping](devices.md#mappings) in `gamecontrollerdb.txt`. It "
                   "applies before the reply.",
        .parameters =
            (const struct parameter[]){
                {"guid", PARAMETER_TEXT, .is_required = true, .limit = MAX_NAME},
                {"name", PARAMETER_TEXT, .limit = MAX_NAME},
                {"controls", PARAMETER_MAP, .is_required = true, .limit = 64,
                 .meaning = "From a part to its control, in SDL's words: `{\"a\": \"b0\"}`."},
                {0},
            },
        .result = "`file`, and the changed lines.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "mapping.forget",
        .summary = "Removes a model's line from `gamecontrollerdb.txt`.",
        .parameters =
            (const struct parameter[]){
                {"guid", PARAMETER_TEXT, .is_required = true, .limit = MAX_NAME},
                {0},
            },
        .result = "`file`, and the changed lines.",
        .sandbox = SANDBOX_REFUSED,
        .uses_files = true,
    },
    {
        .name = "class.list",
        .summary = "Lists the classes of devices.",
        .result = "For each: `class`; `by_guid`, if its paths include a device's GUID; `passive`, "
                  "if nothing in it can be captured; `keys`, if its inputs are a keyboard's keys; "
                  "`common`, if tools should offer it even without a device; `window`, if a window "
                  "can forward it; and `may_duplicate`, if tools should hide a device that has "
                  "only passive inputs, such as the mouse's cursor. Some have a `label` to show, "
                  "and a `picture`: `keyboard`, `mouse`, `pad`, `joystick` or `wheel`.",
        .sandbox = SANDBOX_ALLOWED,
    },
    {
        .name = "input.list",
        .summary = "Lists the inputs of a class, or of one device.",
        .parameters =
            (const struct parameter[]){
                PLAYER_PARAMETER,
                {"class", PARAMETER_TEXT, .limit = MAX_NAME},
                {"device", PARAMETER_TEXT, .limit = MAX_NAME, .meaning = "Give this or `class`."},
                {0},
            },
        .result =
            "For each: `input`, `type`, `description` and [`picture`](pictures.md). `negative` and "
            "`positive` describe its halves, if it has any, with `negative_picture` and "
            "`positive_picture`. `passive` marks an input that changes by itself, such as a "
            "sensor. `present` says whether the device has it, and a key has the kernel's `code`.",
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "key.list",
        .summary = "Lists what the keys type in the user's keyboard layout.",
        .result = "For each key that types: `input`, and its characters `plain`, `shift` and "
                  "`altgr`. Each is empty if there is none, or if it waits for a letter as an "
                  "accent does. The core inside a game lists no keys.",
        .sandbox = SANDBOX_ALLOWED,
    },
    {
        .name = "output.set",
        .summary = "Sets lights and forces.",
        .parameters =
            (const struct parameter[]){
                PLAYER_PARAMETER,
                {"values", PARAMETER_MAP, .is_required = true, .limit = MAX_OUTPUTS,
                 .meaning = "From the path of an [output](paths.md#outputs) to its value, or to "
                            "null to release it."},
                {0},
            },
        /* A game sets the force in each frame. An old one would wrench the wheel for a second. */
        .restore = {.how = HOW_REPEAT,
                    .phase = PHASE_SESSION,
                    .replaces = REPLACES_COVERED_OUTPUTS,
                    .unsaved_value = "/dev/wheel/output/force"},
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "player.assign",
        .summary = "Gives a device to a player.",
        .parameters =
            (const struct parameter[]){
                {"device", PARAMETER_TEXT, .is_required = true, .limit = MAX_NAME},
                {"player", PARAMETER_PLAYER, .is_required = true, .meaning = "0 is none."},
                {"share", PARAMETER_BOOLEAN, .meaning = "Its other players keep it."},
                {0},
            },
        .sandbox = SANDBOX_ALLOWED,
        .needs_session = true,
    },
    {
        .name = "player.list",
        .summary =
            "Lists the players, with their devices. Without a session, it gives each player's "
            "saved profile and pins, with no `app`, and then the players of every running game.",
        .result = "For each: `app`, `player`, `profile` and `devices`.",
        .sandbox = SANDBOX_WITH_SESSION,
        .uses_files = true,
    },
    {
        .name = "assignment.follow",
        .summary = "Starts `assignment` events, which tell who gets each device. Keep them for "
                   "`assignment.restore`.",
        .sandbox = SANDBOX_ALLOWED,
    },
    {
        .name = "assignment.restore",
        .summary = "Takes the fields of an `assignment` event, before `session.open`. The device "
                   "goes to those players, now or when it comes.",
        .parameters =
            (const struct parameter[]){
                {"device", PARAMETER_TEXT, .is_required = true, .limit = MAX_NAME},
                {"assigned", PARAMETER_BOOLEAN,
                 .meaning = "The game chose this, so it overrides the user's pins."},
                {"idle", PARAMETER_BOOLEAN, .meaning = NULL},
                {"players", PARAMETER_LIST, .limit = MAX_PLAYERS},
                {"class", PARAMETER_TEXT, .limit = MAX_NAME,
                 .meaning = "For a keyboard, mouse or cursor. Those players then get that class, "
                            "whether the window or the service supplies it."},
                {"fallback", PARAMETER_BOOLEAN, .meaning = "The game forwards it."},
                {0},
            },
        .restore = {.how = HOW_REPEAT, .phase = PHASE_ASSIGNMENT, .replaces = REPLACES_SAME_DEVICE},
        .sandbox = SANDBOX_ALLOWED,
    },
    {0},
};

#include "input_table.h"

#include "alloc.h"
#include "joint_names.h"

#define SIDES "left right"

static const struct input_row mouse[] = {
    {{"relative_move"}, VALUE_DELTA2, 0},
    {{"scroll"}, VALUE_DELTA2, INPUT_NOTCHED},
    {{"button", "left right middle back forward 6 7 8 9 10 11 12 13 14 15 16"},
     VALUE_BUTTON,
     INPUT_CODED},
    {{"button", "#17-64"}, VALUE_BUTTON, INPUT_SPARE},
    {{"dial", "2 3 4 5 7 9"}, VALUE_DELTA, INPUT_SPARE | INPUT_NOTCHED},
    {{NULL}, 0, 0},
};

#define COMPASS "north northeast east southeast south southwest west northwest"

#define DERIVED (INPUT_DERIVED | INPUT_PASSIVE)

/* A pad's spare axes are mostly sensors, which move by themselves. */
static const struct input_row gamepad[] = {
    {{"a b x y start select guide shoulder_left shoulder_right"}, VALUE_BUTTON, 0},
    {{"dpad", "up down left right"}, VALUE_BUTTON, 0},
    {{"trigger_left trigger_right"}, VALUE_AXIS, INPUT_UNSIGNED},
    {{"thumbstick_left thumbstick_right"}, VALUE_VEC2, INPUT_STICK},
    {{"thumbstick_left thumbstick_right touchpad", "click"}, VALUE_BUTTON, 0},
    {{"paddle", "1 2 3 4"}, VALUE_BUTTON, 0},
    {{"misc"}, VALUE_BUTTON, 0},
    {{"gyro"}, VALUE_DELTA2, DERIVED | INPUT_GYRO},
    {{"flick_left flick_right"}, VALUE_DELTA2, DERIVED | INPUT_FLICK},
    {{"touchpad/move"}, VALUE_DELTA2, DERIVED},
    {{"touchpad/stick"}, VALUE_VEC2, DERIVED},
    {{"button", "#256"}, VALUE_BUTTON, INPUT_SPARE},
    {{"axis", "#64"}, VALUE_AXIS, INPUT_SPARE | INPUT_PASSIVE},
    {{"hat", "#4", COMPASS}, VALUE_BUTTON, INPUT_SPARE | INPUT_HAT},
    {{"ball", "#4"}, VALUE_DELTA2, INPUT_SPARE},
    {{NULL}, 0, 0},
};

static const struct input_row joystick[] = {
    {{"axis", "#64"}, VALUE_AXIS, 0},
    {{"ball", "#4"}, VALUE_DELTA2, 0},
    {{"button", "#256"}, VALUE_BUTTON, 0},
    {{"hat", "#4", COMPASS}, VALUE_BUTTON, INPUT_HAT},
    {{NULL}, 0, 0},
};

static const struct input_row wheel[] = {
    {{"steering"}, VALUE_AXIS, 0},
    {{"throttle brake clutch handbrake"}, VALUE_AXIS, INPUT_UNSIGNED},
    {{"gear", "up down"}, VALUE_BUTTON, 0},
    {{"gear", "1 2 3 4 5 6 7 8 reverse"}, VALUE_BUTTON, INPUT_LEVER},
    {{"a b x y start select guide"}, VALUE_BUTTON, 0},
    {{"dpad", "up down left right"}, VALUE_BUTTON, 0},
    {{"button", "#128"}, VALUE_BUTTON, 0},
    {{NULL}, 0, 0},
};

#define PLACE (INPUT_UNSIGNED | INPUT_POSITION | INPUT_PASSIVE)

static const struct input_row cursor[] = {
    {{"mouse touchpad pen lightgun touch"}, VALUE_VEC2, PLACE},
    {{"mouse touchpad pen lightgun", "active"}, VALUE_BUTTON, INPUT_PASSIVE},
    {{"pen/eraser lightgun/offscreen"}, VALUE_BUTTON, INPUT_PASSIVE},
    {{"pen/tip lightgun/trigger touch/active"}, VALUE_BUTTON, 0},
    {{"pen/button", "1 2 3"}, VALUE_BUTTON, 0},
    {{"pen/pressure"}, VALUE_AXIS, INPUT_UNSIGNED | INPUT_PASSIVE},
    {{"pen/tilt"}, VALUE_VEC2, INPUT_PASSIVE},
    {{"lightgun/button", "1 2 3 4 5 6 7 8"}, VALUE_BUTTON, 0},
    {{"touch", "#10"}, VALUE_VEC2, PLACE},
    {{"touch", "#10", "active"}, VALUE_BUTTON, INPUT_PASSIVE},
    {{NULL}, 0, 0},
};

static const struct input_row spatial[] = {
    {{"head gaze"}, VALUE_POSE, INPUT_PASSIVE},
    {{SIDES, "aim grip"}, VALUE_POSE, INPUT_PASSIVE},
    {{"gamepad", "gyro accel"}, VALUE_VEC3, INPUT_PASSIVE},
    {{"head gaze", "velocity angular_velocity"}, VALUE_VEC3, INPUT_PASSIVE},
    {{SIDES, "aim grip", "velocity angular_velocity"}, VALUE_VEC3, INPUT_PASSIVE},
    {{"head gaze", "time"}, VALUE_INTEGER, INPUT_PASSIVE},
    {{SIDES, "aim grip", "time"}, VALUE_INTEGER, INPUT_PASSIVE},
    {{NULL}, 0, 0},
};

static const struct input_row xr[] = {
    {{SIDES, "a b x y menu select system trigger squeeze thumbstick trackpad", "click"},
     VALUE_BUTTON,
     0},
    {{SIDES, "a b x y system trigger thumbstick trackpad thumbrest", "touch"},
     VALUE_BUTTON,
     INPUT_PASSIVE},
    {{SIDES, "trigger/value squeeze/value squeeze/force trackpad/force"},
     VALUE_AXIS,
     INPUT_UNSIGNED},
    {{SIDES, "thumbstick"}, VALUE_VEC2, INPUT_STICK},
    {{SIDES, "trackpad"}, VALUE_VEC2, 0},
    {{SIDES, "thumbstick/twist"}, VALUE_AXIS, 0},
    {{NULL}, 0, 0},
};

#define AS_WORD(name) name " "

static const struct input_row hand[] = {
    {{SIDES, FOR_EACH_JOINT_NAME(AS_WORD)}, VALUE_POSE, INPUT_PASSIVE},
    {{SIDES, "aim grip"}, VALUE_POSE, INPUT_PASSIVE},
    {{SIDES, "pinch grab point menu teleport", "click"}, VALUE_BUTTON, 0},
    {{SIDES, "facing stick/touch"}, VALUE_BUTTON, INPUT_PASSIVE},
    {{SIDES, "stick"}, VALUE_VEC2, INPUT_STICK},
    {{SIDES, "source"}, VALUE_TEXT, INPUT_PASSIVE},
    {{SIDES, "time"}, VALUE_INTEGER, INPUT_PASSIVE},
    {{SIDES, "pinch grab", "value"}, VALUE_AXIS, INPUT_UNSIGNED | INPUT_PASSIVE},
    {{SIDES, "curl", "thumb index middle ring little"}, VALUE_AXIS, INPUT_UNSIGNED | INPUT_PASSIVE},
    {{NULL}, 0, 0},
};

static const struct input_row chat[] = {
    {{"command"}, VALUE_BUTTON, INPUT_NAMED},
    {{"vote"}, VALUE_AXIS, INPUT_NAMED},
    {{"message"}, VALUE_TEXT, INPUT_MESSAGE | INPUT_PASSIVE},
    {{"message", "viewer viewer_id role"}, VALUE_TEXT, INPUT_MESSAGE | INPUT_PASSIVE},
    {{"connected"}, VALUE_BUTTON, INPUT_PASSIVE},
    {{NULL}, 0, 0},
};

static const struct input_row insertable[] = {
    {{"present"}, VALUE_BUTTON, INPUT_PASSIVE},
    {{"id"}, VALUE_TEXT, INPUT_IDENTITY | INPUT_PASSIVE},
    {{NULL}, 0, 0},
};

#define POWERED "gamepad sdl-joystick wheel cursor mouse keyboard"

static const struct input_row battery[] = {
    {{POWERED, "level"}, VALUE_AXIS, INPUT_UNSIGNED | INPUT_PASSIVE},
    {{POWERED, "charging"}, VALUE_BUTTON, INPUT_PASSIVE},
    {{NULL}, 0, 0},
};

static const struct input_row no_inputs[] = {{{NULL}, 0, 0}};

const struct class_row class_rows[] = {
    {"keyboard", GROUP_DESK, .rows = NULL,
     .hints = {.picture = "keyboard", .common = true, .window = true}},
    {"mouse", GROUP_DESK, .rows = mouse,
     .hints = {.picture = "mouse", .common = true, .window = true}},
    {"gamepad", GROUP_NONE, .rows = gamepad, .layout = "xbox",
     .hints = {.picture = "pad", .common = true}},
    {"sdl-joystick", GROUP_NONE, .rows = joystick, .has_guid = true,
     .hints = {.label = "Joystick", .picture = "joystick"}},
    {"cursor", GROUP_DESK, .rows = cursor, .leading_input = "lightgun/trigger",
     .hints = {.may_duplicate = true}},
    {"spatial", GROUP_XR, .rows = spatial},
    {"xr", GROUP_XR, .rows = xr, .hints = {.label = "XR controllers"}},
    {"hand", GROUP_XR, .rows = hand},
    {"wheel", GROUP_NONE, .rows = wheel, .leading_input = "steering",
     .hints = {.picture = "wheel"}},
    {"chat", GROUP_ROOM, .rows = chat},
    {"insertable", GROUP_ROOM, .rows = insertable},
    {"lighting", GROUP_ROOM, .rows = no_inputs},
    {"battery", GROUP_ROOM, .rows = battery},
};
const size_t class_row_count = COUNT_OF(class_rows);

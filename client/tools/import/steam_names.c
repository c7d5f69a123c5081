#include "steam_names.h"

#include "alloc.h"
#include "ascii.h"

#define INPUTS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define HALVES(stick)                                                                              \
    {                                                                                              \
        "+" stick "/y", "-" stick "/y", "-" stick "/x", "+" stick "/x"                             \
    }

static const struct source sources[] = {
    {"switch", "The other buttons", SOURCE_SWITCHES, .all = INPUTS("start", "select")},
    {"button_diamond", "The face buttons", SOURCE_BUTTONS, .directions = {"y", "a", "x", "b"},
     .all = INPUTS("y", "a", "x", "b")},
    {"dpad", "The D-pad", SOURCE_BUTTONS,
     .directions = {"dpad/up", "dpad/down", "dpad/left", "dpad/right"},
     .all = INPUTS("dpad/up", "dpad/down", "dpad/left", "dpad/right")},
    {"joystick", "The left stick", SOURCE_STICK, .input = "thumbstick_left",
     "thumbstick_left/click", HALVES("thumbstick_left"),
     .all = INPUTS("thumbstick_left", "thumbstick_left/click", "flick_left")},
    {"right_joystick", "The right stick", SOURCE_STICK, .input = "thumbstick_right",
     "thumbstick_right/click", HALVES("thumbstick_right"),
     INPUTS("thumbstick_right", "thumbstick_right/click", "flick_right"), .is_right = true},
    {"left_trigger", "The left trigger", SOURCE_TRIGGER, .input = "trigger_left",
     .all = INPUTS("trigger_left")},
    {"right_trigger", "The right trigger", SOURCE_TRIGGER, .input = "trigger_right",
     .all = INPUTS("trigger_right"), .is_right = true},
    {"gyro", "The gyro", SOURCE_GYRO, .input = "gyro", .all = INPUTS("gyro"), .is_right = true},
    {"center_trackpad", "The touchpad", SOURCE_TOUCHPAD, .input = "touchpad/stick",
     "touchpad/click", .all = INPUTS("touchpad/stick", "touchpad/move", "touchpad/click"),
     .is_right = true},
};

static const struct source *find_row(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        if (ascii_case_equal(sources[i].name, name))
            return &sources[i];
    }
    return NULL;
}

const struct source *steam_find_source(const struct steam *steam, const char *name)
{
    if (steam->has_no_right_stick && ascii_case_equal(name, "left_trackpad"))
        return find_row("dpad");
    if (steam->has_no_right_stick && ascii_case_equal(name, "right_trackpad"))
        return find_row("right_joystick");
    if (ascii_case_equal(name, steam->touchpad))
        return find_row("center_trackpad");
    return find_row(name);
}

const char *steam_source_words(const char *name)
{
    if (ascii_case_equal(name, "left_trackpad"))
        return "The left trackpad";
    if (ascii_case_equal(name, "right_trackpad"))
        return "The right trackpad";
    const struct source *source = find_row(name);
    return source ? source->words : name;
}

struct steam_button steam_find_switch(const struct steam *steam, const char *name)
{
    static const struct steam_button of_steam_controller[] = {
        {"button_back_left", "The left grip", "paddle/2"},
        {"button_back_right", "The right grip", "paddle/1"},
        {"right_click", "The right trackpad's click", "thumbstick_right/click"},
    };
    static const struct steam_button buttons[] = {
        {"button_escape", "Start", "start"},
        {"button_menu", "Select", "select"},
        {"left_bumper", "The left bumper", "shoulder_left"},
        {"right_bumper", "The right bumper", "shoulder_right"},
        {"button_back_left", "The lower left paddle", "paddle/4"},
        {"button_back_right", "The lower right paddle", "paddle/3"},
        {"button_back_left_upper", "The upper left paddle", "paddle/2"},
        {"button_back_right_upper", "The upper right paddle", "paddle/1"},
        {"button_capture", "The capture button", "misc"},
        {"button_a", "A", "a"},
        {"button_b", "B", "b"},
        {"button_x", "X", "x"},
        {"button_y", "Y", "y"},
        {"left_trigger", "The left trigger", "trigger_left"},
        {"right_trigger", "The right trigger", "trigger_right"},
        {"left_trigger_threshold", "The left trigger", "trigger_left"},
        {"right_trigger_threshold", "The right trigger", "trigger_right"},
        {"left_stick_click", "The left stick's click", "thumbstick_left/click"},
        {"right_stick_click", "The right stick's click", "thumbstick_right/click"},
        {"right_click", "The right trackpad's click", "touchpad/click"},
        {"left_click", "The left trackpad's click", NULL},
        {"always_on_action", "The command that is always on", NULL},
    };
    for (size_t i = 0; steam->has_no_right_stick && i < COUNT_OF(of_steam_controller); i++) {
        if (ascii_case_equal(of_steam_controller[i].name, name))
            return of_steam_controller[i];
    }
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        if (ascii_case_equal(buttons[i].name, name))
            return buttons[i];
    }
    return (struct steam_button){0};
}

/* The tables below have the names of switches, or else of our inputs. */
static const char *look_up(const struct steam *steam, const char *const *table, size_t count,
                           int number)
{
    if (number < 0 || (size_t)number >= count || !table[number])
        return NULL;
    struct steam_button button = steam_find_switch(steam, table[number]);
    return button.words ? button.input : table[number];
}

const char *steam_chord_button(const struct steam *steam, int number)
{
    static const char *const table[] = {
        [1] = "left_bumper", "right_bumper",  "button_back_left", "button_back_right",
        "left_trigger",      "right_trigger", "left_trigger",     "right_trigger",
        "left_stick_click",  "button_a",      "button_b",         "button_x",
        "button_y",          "button_escape", "button_menu",      [19] = "right_click",
        "right_stick_click",
    };
    return look_up(steam, table, COUNT_OF(table), number);
}

const char *steam_gyro_button(const struct steam *steam, int number)
{
    static const char *const table[] = {
        [3] = "right_click", "left_click",       "right_bumper",     "left_bumper",
        "button_back_right", "button_back_left", "right_trigger",    "left_trigger",
        "right_trigger",     "left_trigger",     "button_a",         "button_b",
        "button_x",          "button_y",         "left_stick_click", "right_stick_click",
    };
    return look_up(steam, table, COUNT_OF(table), number);
}

const char *steam_mask_button(const struct steam *steam, int bit)
{
    static const char *const table[] = {
        "right_trigger",
        "left_trigger",
        "right_bumper",
        "left_bumper",
        "button_y",
        "button_b",
        "button_x",
        "button_a",
        "dpad/up",
        "dpad/right",
        "dpad/left",
        "dpad/down",
        "button_menu",
        "guide",
        "button_escape",
        "button_back_left",
        "button_back_right",
        [18] = "right_click",
        [22] = "left_stick_click",
        [24] = "right_trigger",
        "left_trigger",
        "right_stick_click",
        [41] = "button_back_left_upper",
        "button_back_right_upper",
    };
    return look_up(steam, table, COUNT_OF(table), bit);
}

const char *steam_find_output(const char *kind, const char *name)
{
    static const char *const outputs[][3] = {
        {"mouse_button", "left", "mouse/button/left"},
        {"mouse_button", "right", "mouse/button/right"},
        {"mouse_button", "middle", "mouse/button/middle"},
        {"mouse_button", "back", "mouse/button/back"},
        {"mouse_button", "forward", "mouse/button/forward"},
        {"mouse_wheel", "scroll_up", "mouse/scroll.up"},
        {"mouse_wheel", "scroll_down", "mouse/scroll.down"},
        {"xinput_button", "a", "a"},
        {"xinput_button", "b", "b"},
        {"xinput_button", "x", "x"},
        {"xinput_button", "y", "y"},
        {"xinput_button", "start", "start"},
        {"xinput_button", "select", "select"},
        {"xinput_button", "guide", "guide"},
        {"xinput_button", "shoulder_left", "shoulder_left"},
        {"xinput_button", "shoulder_right", "shoulder_right"},
        {"xinput_button", "trigger_left", "trigger_left/click"},
        {"xinput_button", "trigger_right", "trigger_right/click"},
        {"xinput_button", "joystick_left", "thumbstick_left/click"},
        {"xinput_button", "joystick_right", "thumbstick_right/click"},
        {"xinput_button", "dpad_up", "dpad/up"},
        {"xinput_button", "dpad_down", "dpad/down"},
        {"xinput_button", "dpad_left", "dpad/left"},
        {"xinput_button", "dpad_right", "dpad/right"},
        {"xinput_button", "lstick_up", "thumbstick_left.up"},
        {"xinput_button", "lstick_down", "thumbstick_left.down"},
        {"xinput_button", "lstick_left", "thumbstick_left.left"},
        {"xinput_button", "lstick_right", "thumbstick_left.right"},
        {"xinput_button", "rstick_up", "thumbstick_right.up"},
        {"xinput_button", "rstick_down", "thumbstick_right.down"},
        {"xinput_button", "rstick_left", "thumbstick_right.left"},
        {"xinput_button", "rstick_right", "thumbstick_right.right"},
    };
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (ascii_case_equal(outputs[i][0], kind) && ascii_case_equal(outputs[i][1], name))
            return outputs[i][2];
    }
    return NULL;
}

const struct setting_words steam_setting_words[] = {
    {"haptic_intensity", "The tick that the pad gives when you press or swipe", "0"},
    {"haptic_intensity_override", "The tick that the pad gives when you press or swipe", "0"},
    {"delay_end", "Keeping a key down for a while after you let go", "0"},
    {"trackball", "The pointer rolling on after a swipe", "0"},
    {"friction", "How far the pointer rolls on after a swipe", NULL},
    {"friction_vert_scale", "How far the pointer rolls on after a swipe", NULL},
    {"acceleration", "Acceleration of the pointer", "0"},
    {"mouse_smoothing", "Smoothing of the pointer", "0"},
    {"joystick_smoothing", "Smoothing of a stick", "0"},
    {"mouse_move_threshold", "The least movement that moves the pointer", "0"},
    {"mouse_dampening_trigger", "Slowing the pointer while you pull a trigger", "0"},
    {"edge_spin_velocity", "Turning on while a finger rests at the trackpad's edge", "0"},
    {"edge_spin_radius", "Turning on while a finger rests at the trackpad's edge", NULL},
    {"doubetap_max_duration", "The time for a double tap on a trackpad", NULL},
    {"rotation", "Turning a control's directions by an angle", "0"},
    {"sensitivity_vert_scale", "A different speed for up and down", "100"},
    {"sensitivity_horiz_scale", "A different speed for left and right", "100"},
    {"gyro_vertical_horizontal_ratio", "A different speed of the gyro for up and down", NULL},
    {"anti_deadzone", "Skipping the game's own dead zone", "0"},
    {"deadzone_shape", "A dead zone that is not round", "1"},
    {"adaptive_threshold", "A hair trigger, or a soft pull that a quick full pull skips", "0"},
    {"flickstick_snap_mode", "Snapping a flick to fixed angles", "0"},
    {"gyro_speed_deadzone", "Ignoring the slowest turns of the gyro", "0"},
    {"gyro_precision_speed", "Damping slow turns of the gyro", "0"},
    {"button_size", "The size and place of buttons on a trackpad", NULL},
    {"button_dist", "The size and place of buttons on a trackpad", NULL},
    {"left_trackpad_mode", "A special mode of the left trackpad", "0"},
    {"right_trackpad_mode", "A special mode of the right trackpad", "0"},
    {"action_set_trigger_cursor_show", "Changing the action set when the pointer shows", "0"},
    {"action_set_trigger_cursor_hide", "Changing the action set when the pointer hides", "0"},
    {0},
};

#include "steam_motion.h"

#include <math.h>

#include "alloc.h"
#include "ascii.h"
#include "steam_buttons.h"
#include "steam_names.h"
#include "text.h"

static const char POINTER[] = "mouse/relative_move";

static const double POINTER_DEAD_ZONE = 0.125;
static const double COUNTS_IN_TURN = 6545; /* what Steam assumes of a game until it is told */

static void bind_input(const struct group *group, const char *modifier, const char *input,
                       const char *action)
{
    struct press press = {.mode = group->mode};
    word_copy(press.modifier, modifier);
    word_copy(press.input, input);
    if (!layout_bind(group->steam->layout, &press, action, ""))
        layout_refuse(group->steam->layout, NULL);
}

static void set_option(const struct group *group, const char *action, const char *name,
                       double value)
{
    layout_option(group->steam->layout, group->mode, action, name, value);
}

static double read_percent(const struct group *group, const char *name, double fallback)
{
    return group_number(group, name, 1, 10000, fallback * 100) / 100;
}

static bool read_flag(const struct group *group, const char *name)
{
    return group_number(group, name, 0, 1, 0) > 0;
}

static void translate_inversion(const struct group *group, const char *action)
{
    struct layout *layout = group->steam->layout;
    layout_flag(layout, group->mode, action, "invert_x", read_flag(group, "invert_x"));
    layout_flag(layout, group->mode, action, "invert_y", read_flag(group, "invert_y"));
}

static void translate_curve(const struct group *group, const char *action)
{
    /* Linear, aggressive, relaxed, wide and extra wide. The next is a curve of the author's own. */
    static const double exponents[] = {1, 0.6, 1.5, 2, 3};
    size_t choice = (size_t)group_number(group, "curve_exponent", 0, 5, 0);
    double exponent = group_number(group, "custom_curve_exponent", 10, 1000, 200) / 100;
    if (choice < COUNT_OF(exponents))
        exponent = exponents[choice];
    set_option(group, action, "curve", exponent);
    if (choice > 0)
        notes_add(group->steam->notes, IMPORT_CHANGED, NULL,
                  "Its response curve is only near to Steam's.");
}

static void translate_travel(const struct group *group, const char *action, double dead_zone)
{
    double inner = group_number(group, "deadzone_inner_radius", 0, 32000, dead_zone * STEAM_FULL);
    double outer =
        group_number(group, "deadzone_outer_radius", inner + 700, STEAM_FULL, STEAM_FULL);
    /* With 0 there is none, and with 1 it is that of the player's own pad, in Steam's settings. */
    if (group_number(group, "deadzone_enable_type", 0, 2, 2) < 2)
        inner = dead_zone * STEAM_FULL;
    set_option(group, action, "dead_zone", inner / STEAM_FULL);
    set_option(group, action, "outer_zone", outer / STEAM_FULL);
    translate_curve(group, action);
}

static void translate_trigger(const struct group *group)
{
    static const char *const outputs[] = {NULL, "trigger_left", "trigger_right"};
    const char *action = outputs[(size_t)group_number(group, "output_trigger", 0, 2, 0)];
    if (!action)
        return;
    bind_input(group, "", group->source->input, action);
    translate_travel(group, action, 0);
}

static void translate_buttons(const struct group *group, const char *action)
{
    static const char *const parts[] = {"up", "down", "left", "right"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char part[WORD_SIZE];
        snprintf(part, sizeof part, "%s.%s", action, parts[i]);
        bind_input(group, "", group->source->directions[i], part);
    }
}

static void translate_stick(const struct group *group, const char *action)
{
    bool is_pointer = action == POINTER;
    bind_input(group, "", group->source->input, action);
    translate_travel(group, action, is_pointer ? POINTER_DEAD_ZONE : 0);
    set_option(group, action, "sensitivity", read_percent(group, "sensitivity", 1));
    translate_inversion(group, action);
}

static void translate_touchpad(const struct group *group, const char *action)
{
    if (action != POINTER) {
        bind_input(group, "", group->source->input, action);
        notes_add(group->steam->notes, IMPORT_CHANGED, NULL,
                  "It is a stick whose centre is where your finger lands.");
    } else {
        bind_input(group, "", "touchpad/move", action);
        layout_number_setting(group->steam->layout, "touchpad_sensitivity",
                              read_percent(group, "sensitivity", 1));
    }
    translate_inversion(group, action);
}

static void translate_turn_size(const struct group *group)
{
    double counts = group_number(group, "flickstick_rotation_sensitivity", 4, 1e6, COUNTS_IN_TURN);
    layout_number_setting(group->steam->layout, "counts_per_degree", counts / 360);
}

static void translate_flick(const struct group *group)
{
    bind_input(group, "", group->source->is_right ? "flick_right" : "flick_left", POINTER);
    translate_turn_size(group);
    layout_number_setting(group->steam->layout, "flick_time",
                          group_number(group, "transition_time", 0, 2000, 100) / 1000);
}

/* Gives the buttons that turn the gyro on or off. */
static size_t read_gyro_buttons(const struct group *group, const char *out_buttons[64])
{
    struct node *settings = node_find(group->node, "settings");
    if (!node_find(settings, "gyro_ratchet_button_mask") && group->inherited)
        settings = node_find(group->inherited, "settings");
    bool has_mask = node_find(settings, "gyro_ratchet_button_mask") != NULL;
    bool is_new_style = starts_with(node_peek(group->node, "mode"), "gyro_to");
    int number = (int)group_number(group, "gyro_button", 0, 1000, !is_new_style);
    if (has_mask)
        return steam_read_mask(group->steam, settings, out_buttons);
    out_buttons[0] = steam_gyro_button(group->steam, number);
    if (!out_buttons[0] && number != 0)
        notes_add(group->steam->notes, IMPORT_CHANGED, NULL,
                  "It is always on, since it went by a touch or a button that pads do not have. "
                  "Bind gyro/on to choose a button.");
    return out_buttons[0] != NULL;
}

static void bind_gyro(const struct group *group, const char *action)
{
    enum {
        HOLD_FOR_OFF,
        HOLD_FOR_ON,
        TOGGLE
    };
    const char *buttons[64];
    size_t count = read_gyro_buttons(group, buttons);
    int manner = (int)group_number(group, "gyro_button_invert", 0, TOGGLE, HOLD_FOR_ON);
    if (count == 0 || manner != HOLD_FOR_ON)
        bind_input(group, "", "gyro", action);
    for (size_t i = 0; i < count; i++) {
        struct press press = {.mode = group->mode, .toggles = manner == TOGGLE};
        word_copy(press.input, buttons[i]);
        if (manner == HOLD_FOR_ON)
            bind_input(group, buttons[i], "gyro", action);
        else if (!layout_bind(group->steam->layout, &press, press.toggles ? "gyro/on" : "gyro/off",
                              ""))
            layout_refuse(group->steam->layout, NULL);
    }
}

static void translate_gyro(const struct group *group, const char *action, const char *style)
{
    static const char *const old_spaces[] = {"yaw", "roll", "player"};
    static const char *const spaces[] = {"yaw", "roll", "player", "player", "player", "world"};
    struct layout *layout = group->steam->layout;
    bind_gyro(group, action);
    layout_setting(layout, "gyro", "on");
    layout_setting(layout, "gyro_invert_x", read_flag(group, "invert_x") ? "yes" : "no");
    layout_setting(layout, "gyro_invert_y", read_flag(group, "invert_y") ? "yes" : "no");
    const char *space = old_spaces[(size_t)group_number(group, "gyro_axis", 0, 2, 0)];
    double sensitivity = read_percent(group, "sensitivity", 1);
    if (ascii_case_equal(style, "gyro_to_mouse")) {
        space = spaces[(size_t)group_number(group, "gyro_to_2d_conversion_style", 0, 5, 0)];
        sensitivity = read_percent(group, "gyro_natural_sensitivity", 2.5);
        translate_turn_size(group);
    } else {
        notes_add(layout->notes, IMPORT_CHANGED, NULL,
                  "It turns the camera as far as the pad turns, times gyro_sensitivity. Steam's "
                  "speed may have been another.");
    }
    layout_setting(layout, "gyro_space", space);
    layout_number_setting(layout, "gyro_sensitivity", sensitivity);
}

/* Returns the action that a style moves, or NULL. */
static const char *find_output(const struct group *group, const char *style)
{
    static const char *const outputs[] = {"thumbstick_left", "thumbstick_right", POINTER};
    static const struct {
        const char *style;
        int output; /* -1 for the stick on the source's own side */
    } styles[] = {
        {"joystick_move", -1},   {"joystick_camera", 1},         {"mouse_joystick", 1},
        {"gyro_to_joystick", 1}, {"gyro_to_joystick_camera", 1}, {"joystick_mouse", 2},
        {"absolute_mouse", 2},   {"relative_mouse", 2},          {"gyro_to_mouse", 2},
    };
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        if (!ascii_case_equal(styles[i].style, style))
            continue;
        int usual = styles[i].output < 0 ? group->source->is_right : styles[i].output;
        size_t chosen = (size_t)group_number(group, "output_joystick", 0, 2, usual);
        return usual == 2 ? POINTER : outputs[chosen];
    }
    return NULL;
}

bool steam_translate_motion(const struct group *group, const char *style)
{
    enum source_kind kind = group->source->kind;
    if (kind == SOURCE_TRIGGER && ascii_case_equal(style, "trigger")) {
        translate_trigger(group);
        return true;
    }
    if (kind == SOURCE_STICK && ascii_case_equal(style, "flickstick")) {
        translate_flick(group);
        return true;
    }
    const char *action = find_output(group, style);
    if (!action || kind == SOURCE_SWITCHES || kind == SOURCE_TRIGGER)
        return false;
    if (kind == SOURCE_BUTTONS)
        translate_buttons(group, action);
    else if (kind == SOURCE_STICK)
        translate_stick(group, action);
    else if (kind == SOURCE_TOUCHPAD)
        translate_touchpad(group, action);
    else
        translate_gyro(group, action, style);
    return true;
}

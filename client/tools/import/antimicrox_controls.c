#include "antimicrox_controls.h"

#include <math.h>
#include <string.h>

#include "alloc.h"
#include "antimicrox_directions.h"
#include "antimicrox_slots.h"

static void translate_plain_button(struct button button)
{
    /* In the order of SDL's game controller. */
    static const char *const buttons[][2] = {
        {"a", "A"},
        {"b", "B"},
        {"x", "X"},
        {"y", "Y"},
        {"select", "Back"},
        {"guide", "Guide"},
        {"start", "Start"},
        {"thumbstick_left/click", "The left stick's click"},
        {"thumbstick_right/click", "The right stick's click"},
        {"shoulder_left", "The left bumper"},
        {"shoulder_right", "The right bumper"},
        {"dpad/up", "The D-pad, up"},
        {"dpad/down", "The D-pad, down"},
        {"dpad/left", "The D-pad, left"},
        {"dpad/right", "The D-pad, right"},
        {"misc", "The share button"},
        {"paddle/1", "Paddle 1"},
        {"paddle/2", "Paddle 2"},
        {"paddle/3", "Paddle 3"},
        {"paddle/4", "Paddle 4"},
        {"touchpad/click", "The touchpad's click"},
    };
    int index = element_take_index(button.node,
                                   profile_is_raw(button.profile) ? 128 : (int)COUNT_OF(buttons));
    if (index == 0)
        return;
    char input[WORD_SIZE];
    char words[WORD_SIZE];
    snprintf(input, sizeof input, "button/%d", index - 1);
    snprintf(words, sizeof words, "Button %d", index);
    button_move_notes(&button, profile_is_raw(button.profile) ? words : buttons[index - 1][1], "");
    button_add_press(&button, "", profile_is_raw(button.profile) ? input : buttons[index - 1][0],
                     0);
    antimicrox_translate_button(&button);
}

static void translate_trigger(struct button button)
{
    struct node *trigger = button.node;
    int index = element_take_index(trigger, 6);
    if (index != 1 && index != 2 && index != 5 && index != 6)
        return;
    bool is_left = index % 2 == 1;
    button_read_zones(&button, 2000);
    node_take(trigger, "throttle");
    button_add_press(&button, "", is_left ? "trigger_left" : "trigger_right",
                     fmax(button.dead_zone, 0.02));
    for (button.node = trigger->children; button.node; button.node = button.node->next) {
        if (!node_is(button.node, "triggerbutton"))
            continue;
        button_move_notes(&button, is_left ? "The left trigger" : "The right trigger", "");
        if (element_take_index(button.node, 2) == 2)
            antimicrox_translate_button(&button);
        else
            button_list_as(&button, IMPORT_UNUSED, "Bindings for pulling it outward.");
    }
}

/* A throttle's whole travel is one of its two buttons. */
static void translate_axis(struct button axis)
{
    int index = element_take_index(axis.node, 64);
    if (index == 0)
        return;
    button_read_zones(&axis, 6000);
    bool is_throttle = node_take_if(axis.node, "throttle", "positive") ||
                       node_take_if(axis.node, "throttle", "negative");
    bool is_folded = !is_throttle && strstr(node_take(axis.node, "throttle"), "half");
    char words[WORD_SIZE];
    snprintf(words, sizeof words, "Axis %d", index);
    for (struct node *node = axis.node->children; node; node = node->next) {
        int side = node_is(node, "axisbutton") ? element_take_index(node, 2) : 0;
        if (side == 0)
            continue;
        struct button button = axis;
        button.node = node;
        button_move_notes(&button, words, side == 1 ? "negative" : "positive");
        for (int half = 1; half <= 2; half++) {
            char input[WORD_SIZE];
            snprintf(input, sizeof input, "%caxis/%d", half == 1 ? '-' : '+', index - 1);
            if (half == side || is_folded)
                button_add_press(&button, "", input, fmax(axis.dead_zone, 0.02));
        }
        if (is_throttle && node_has_unread_binding(node))
            notes_add(axis.profile->notes, IMPORT_CHANGED, NULL,
                      "It acts only past the middle of its travel, until you run `interactctl "
                      "calibrate` on it.");
        antimicrox_translate_button(&button);
    }
}

void antimicrox_translate_control(struct button button)
{
    struct node *node = button.node;
    if (node_is(node, "button"))
        translate_plain_button(button);
    else if (node_is(node, "stick"))
        antimicrox_translate_stick(button);
    else if (node_is(node, "dpad") || node_is(node, "vdpad"))
        antimicrox_translate_dpad(button);
    else if (node_is(node, "trigger") && !profile_is_raw(button.profile))
        translate_trigger(button);
    else if (node_is(node, "axis") && profile_is_raw(button.profile))
        translate_axis(button);

    button_move_notes(&button,
                      node_is(node, "sensor") ? "The gyro or the accelerometer" : "An axis", "");
    if (node_is(node, "sensor"))
        button_list_as(&button, IMPORT_LEFT_OUT,
                       "Its directions as buttons. Bind `gyro` to aim with it.");
    else if (node_is(node, "axis") && !profile_is_raw(button.profile))
        button_list_as(&button, IMPORT_UNUSED,
                       "AntiMicroX reads only the sticks and triggers of a pad.");
}

#include "node_roles.h"

#include <string.h>

enum {
    VENDOR_SONY = 0x054c,
    VENDOR_NINTENDO = 0x057e,
    VENDOR_ASROCK = 0x26ce,
    ASROCK_LED_CONTROLLER = 0x01a2, /* it declares sticks and buttons, and has none */
    LAST_DPAD_OR_GRIP = 0x227,      /* BTN_GRIPR2, which older headers lack */
    LAST_MOUSE_BUTTON = BTN_JOYSTICK - 1,
    LETTER_COUNT = 26,
    MOST_STRAY_KEYS = 2, /* of a stick that has no buttons; a keyboard with stray axes has more */
    FEWEST_PAD_BUTTONS = 3, /* of a pad that has no stick */
};

static unsigned count_keys(const struct node_facts *node, unsigned first, unsigned last)
{
    return code_set_count(&node->keys, first, last);
}

static bool has_key(const struct node_facts *node, unsigned code)
{
    return code_set_has(&node->keys, code);
}

static bool has_place(const struct node_facts *node)
{
    return code_set_has(&node->absolute_axes, ABS_X) && code_set_has(&node->absolute_axes, ABS_Y);
}

/* Headsets and lamps have axes too, but only ABS_VOLUME and ABS_MISC. */
static bool has_playable_axes(const struct node_facts *node)
{
    return code_set_count(&node->absolute_axes, ABS_X, ABS_BRAKE) > 0;
}

bool code_is_keyboard_key(unsigned code)
{
    if (code < BTN_MISC)
        return true;
    if (code >= BTN_DPAD_UP && code <= LAST_DPAD_OR_GRIP)
        return false;
    return code >= KEY_OK && code < BTN_TRIGGER_HAPPY;
}

bool code_is_mouse_button(unsigned code)
{
    return code >= BTN_MOUSE && code <= LAST_MOUSE_BUTTON;
}

bool code_is_mouse_axis(unsigned code)
{
    return code == REL_X || code == REL_Y || code == REL_WHEEL || code == REL_HWHEEL ||
           code == REL_WHEEL_HI_RES || code == REL_HWHEEL_HI_RES;
}

enum node_role node_role_of_key(unsigned roles, unsigned code)
{
    if ((roles & ROLE_KEYBOARD) && code_is_keyboard_key(code))
        return ROLE_KEYBOARD;
    if ((roles & ROLE_MOUSE) && code_is_mouse_button(code))
        return ROLE_MOUSE;
    if (roles & (ROLE_JOYSTICK | ROLE_PAD_EXTRAS))
        return ROLE_JOYSTICK;
    if ((roles & ROLE_MOUSE) && !code_is_keyboard_key(code))
        return ROLE_MOUSE;
    return ROLE_KEYBOARD;
}

static unsigned count_keyboard_keys(const struct node_facts *node)
{
    unsigned count = 0;
    for (unsigned code = KEY_ESC; code < KEY_CNT; code++)
        count += has_key(node, code) && code_is_keyboard_key(code);
    return count;
}

static unsigned count_letters(const struct node_facts *node)
{
    return count_keys(node, KEY_Q, KEY_P) + count_keys(node, KEY_A, KEY_L) +
           count_keys(node, KEY_Z, KEY_M);
}

bool node_is_full_keyboard(const struct node_facts *node)
{
    return count_letters(node) == LETTER_COUNT;
}

bool node_has_only_axes(const struct node_facts *node)
{
    return has_playable_axes(node) && count_keys(node, KEY_ESC, KEY_MAX) == 0;
}

bool node_is_emulated(const struct node_facts *node)
{
    return strncmp(node->identity.port, VIRTUAL_PORT, strlen(VIRTUAL_PORT)) == 0;
}

static bool can_type(const struct node_facts *node)
{
    return count_letters(node) > 0 || has_key(node, KEY_SPACE);
}

/*
 * True for a keypad, a foot switch or a page turner. Media keys come with Enter and the arrows, so
 * those count only on a node that has nothing but such keys. Laptops use F20 to F23 for their own
 * switches.
 */
static bool has_keys_to_play_with(const struct node_facts *node)
{
    unsigned certain = count_keys(node, KEY_1, KEY_0) + count_keys(node, KEY_KP1, KEY_KP0) +
                       count_keys(node, KEY_F1, KEY_F10) + count_keys(node, KEY_F13, KEY_F19) +
                       count_keys(node, KEY_MACRO1, KEY_MACRO30) + has_key(node, KEY_PAGEDOWN);
    if (certain > 0 && node->id.bustype != BUS_HOST)
        return true;
    unsigned plain = count_keys(node, KEY_ESC, KEY_DELETE) + has_key(node, KEY_PAUSE) +
                     count_keys(node, KEY_LEFTMETA, KEY_COMPOSE) +
                     count_keys(node, KEY_F13, KEY_F24);
    return plain > 0 && plain == count_keys(node, KEY_ESC, KEY_MAX);
}

/* A mouse with more than 16 buttons runs on into the codes of joysticks. */
static unsigned count_joystick_buttons(const struct node_facts *node)
{
    if (has_key(node, BTN_LEFT) && has_key(node, LAST_MOUSE_BUTTON))
        return 0;
    return count_keys(node, BTN_JOYSTICK, BTN_DIGI - 1) +
           count_keys(node, BTN_GEAR_DOWN, BTN_GEAR_UP) +
           count_keys(node, BTN_DPAD_UP, LAST_DPAD_OR_GRIP) +
           count_keys(node, BTN_TRIGGER_HAPPY, KEY_MAX);
}

static bool has_gamepad_codes(const struct node_facts *node)
{
    bool can_steer = has_place(node) || code_set_has(&node->absolute_axes, ABS_HAT0X);
    return can_steer && has_key(node, BTN_SOUTH) && count_joystick_buttons(node) > 0;
}

static bool is_pen(const struct node_facts *node)
{
    return has_key(node, BTN_TOOL_PEN) && code_set_has(&node->absolute_axes, ABS_X);
}

static bool is_touchscreen(const struct node_facts *node)
{
    if (node->is_processed)
        return node->tags & TAG_TOUCHSCREEN;
    return has_key(node, BTN_TOUCH) && code_set_has(&node->properties, INPUT_PROP_DIRECT);
}

static bool is_touchpad(const struct node_facts *node)
{
    return (node->tags & TAG_TOUCHPAD) || (has_key(node, BTN_TOOL_FINGER) && has_place(node));
}

/*
 * udev takes any three axes without buttons for an accelerometer, and so pedals too. A real sensor
 * says that it is one, is built into the machine, or is a Wii remote's.
 */
static bool is_motion_sensor(const struct node_facts *node)
{
    if (code_set_has(&node->properties, INPUT_PROP_ACCELEROMETER))
        return true;
    if (!node_has_only_axes(node))
        return false;
    unsigned bus = node->id.bustype;
    bool is_built_in = bus == BUS_HOST || bus == BUS_I2C || bus == BUS_SPI || bus == BUS_ISA;
    bool has_three_axes = code_set_count(&node->absolute_axes, ABS_X, ABS_Z) == 3 &&
                          code_set_count(&node->absolute_axes, ABS_RX, ABS_BRAKE) == 0;
    return (is_built_in && has_three_axes) || node->id.vendor == VENDOR_NINTENDO;
}

static bool is_tablet_pad(const struct node_facts *node)
{
    return (node->tags & (TAG_TABLET | TAG_TABLET_PAD)) || has_key(node, BTN_STYLUS);
}

/* udev tags whatever has a stick and a joystick's buttons, unless a rule has taken the tag away. */
static bool is_ruled_out_as_joystick(const struct node_facts *node)
{
    if (node->tags & TAG_NO_JOYSTICK)
        return true;
    if (node->id.vendor == VENDOR_ASROCK && node->id.product == ASROCK_LED_CONTROLLER)
        return true;
    return node->is_processed && node->tags == 0 && has_place(node) &&
           count_joystick_buttons(node) > 0;
}

/* True for a Nunchuk or a Balance Board: axes of no stick, with one or two of a pad's buttons. */
static bool is_pad_fragment(const struct node_facts *node)
{
    unsigned pad_buttons = count_keys(node, BTN_GAMEPAD, BTN_THUMBR);
    return pad_buttons > 0 && count_joystick_buttons(node) < FEWEST_PAD_BUTTONS &&
           !code_set_has(&node->absolute_axes, ABS_X) &&
           code_set_has(&node->absolute_axes, ABS_HAT0X);
}

static bool is_joystick(const struct node_facts *node)
{
    if (is_ruled_out_as_joystick(node) || is_pad_fragment(node))
        return false;
    /* Mice and keyboards declare stray codes, so they must have a stick as well. */
    if (has_key(node, BTN_LEFT))
        return has_gamepad_codes(node) ||
               ((node->tags & TAG_JOYSTICK) && has_place(node) && has_key(node, BTN_TRIGGER));
    if (node_is_full_keyboard(node))
        return has_playable_axes(node) && count_joystick_buttons(node) > 0;
    if (count_joystick_buttons(node) > 0)
        return true;
    if (count_keyboard_keys(node) > 0)
        return has_place(node) && count_keyboard_keys(node) <= MOST_STRAY_KEYS;
    if (has_playable_axes(node))
        return true;
    /* Headsets have numbered buttons too, beside axes that are no controls. */
    return count_keys(node, BTN_0, BTN_9) > 0 && !code_set_has(&node->absolute_axes, ABS_MISC);
}

static bool is_mouse(const struct node_facts *node, bool is_a_joystick)
{
    bool moves = code_set_count(&node->relative_axes, REL_X, REL_Y) > 0;
    if (has_key(node, BTN_LEFT))
        return moves || !has_place(node);
    return moves && !is_a_joystick;
}

static unsigned roles_by_itself(const struct node_facts *node)
{
    if (node_is_emulated(node) || is_motion_sensor(node))
        return 0;
    unsigned roles = 0;
    if (can_type(node) || has_keys_to_play_with(node))
        roles = ROLE_KEYBOARD;
    bool is_a_joystick = false;
    if (is_pen(node))
        roles |= ROLE_PEN;
    else if (is_touchscreen(node))
        roles |= ROLE_TOUCHSCREEN;
    else if (is_tablet_pad(node))
        return roles;
    else if (is_touchpad(node))
        return roles | ROLE_DESKTOP_POINTER;
    else
        is_a_joystick = is_joystick(node);

    /* Drivers give a joystick's further buttons the codes of rare keys, such as KEY_MACRO1. */
    if (is_a_joystick) {
        roles = ROLE_JOYSTICK;
        if (can_type(node))
            roles |= ROLE_KEYBOARD;
    }
    if (is_mouse(node, is_a_joystick))
        roles |= ROLE_MOUSE;
    else if (has_key(node, BTN_LEFT) && !(roles & (ROLE_JOYSTICK | ROLE_PEN | ROLE_TOUCHSCREEN)))
        roles |= ROLE_DESKTOP_POINTER;
    return roles;
}

static bool is_main_joystick(const struct node_facts *node)
{
    return (roles_by_itself(node) & ROLE_JOYSTICK) &&
           (has_key(node, BTN_SOUTH) || has_key(node, BTN_TRIGGER));
}

static bool is_main_pad(const struct node_facts *node)
{
    return is_main_joystick(node) && has_key(node, BTN_SOUTH);
}

static bool is_main_keyboard(const struct node_facts *node)
{
    return (roles_by_itself(node) & ROLE_KEYBOARD) && can_type(node);
}

static bool is_main_mouse(const struct node_facts *node)
{
    return roles_by_itself(node) & ROLE_MOUSE;
}

/* A node that may be a part, and all the nodes of the machine in the order of their coming. */
struct search {
    const struct node_facts *part;
    const struct node_facts *const *nodes;
    size_t count;
};

/*
 * Returns a verdict without a main node if the part's hardware has none of that kind. Of identical
 * devices that nothing tells apart, it takes the last before the part, else the first after it.
 */
static struct node_verdict join_main(struct search search, enum node_role role,
                                     bool (*is_main)(const struct node_facts *node))
{
    const struct node_facts *found = NULL;
    bool is_past_part = false;
    for (size_t i = 0; i < search.count && !(found && is_past_part); i++) {
        const struct node_facts *node = search.nodes[i];
        if (node == search.part)
            is_past_part = true;
        else if (nodes_share_hardware(search.part, node) && is_main(node))
            found = node;
    }
    return (struct node_verdict){.roles = role, .main = found};
}

/* The kernel turns a keyboard's menu keys into a hat, which makes udev see a joystick. */
static bool is_system_control(const struct node_facts *node)
{
    return code_set_has(&node->absolute_axes, ABS_HAT0X) && count_keyboard_keys(node) > 0 &&
           count_joystick_buttons(node) == 0;
}

/* True if the node has keys or buttons, and is too small to be a device that stands by itself. */
static bool has_only_extras(const struct node_facts *node, unsigned roles)
{
    if (roles & ~(unsigned)(ROLE_KEYBOARD | ROLE_JOYSTICK))
        return false;
    if (can_type(node) || is_main_joystick(node) || is_tablet_pad(node) || is_system_control(node))
        return false;
    if ((roles & ROLE_JOYSTICK) && has_place(node))
        return false;
    return count_keys(node, KEY_ESC, KEY_MAX) > 0;
}

/* The verdict has no main node unless the node is a part. */
static struct node_verdict judge_as_part(struct search search, unsigned roles)
{
    const struct node_facts *node = search.part;
    if (code_set_has(&node->properties, INPUT_PROP_ACCELEROMETER))
        return join_main(search, ROLE_PAD_MOTION, is_main_pad);
    if (roles == ROLE_DESKTOP_POINTER && is_touchpad(node))
        return join_main(search, ROLE_PAD_TOUCHPAD, is_main_pad);
    if (!has_only_extras(node, roles))
        return (struct node_verdict){0};

    /* Buttons join only a pad, since a flight stick's second half has a GUID that bindings name. */
    if (roles & ROLE_JOYSTICK)
        return join_main(search, ROLE_PAD_EXTRAS, is_main_pad);
    struct node_verdict verdict = join_main(search, ROLE_PAD_EXTRAS, is_main_joystick);
    if (verdict.main || (roles & ROLE_KEYBOARD))
        return verdict;
    verdict = join_main(search, ROLE_MEDIA_KEYS, is_main_keyboard);
    if (verdict.main)
        return verdict;
    return join_main(search, ROLE_MEDIA_KEYS, is_main_mouse);
}

static const char *explain(const struct node_facts *node)
{
    if (node_is_emulated(node))
        return "it is one of Interact's own virtual devices";
    if (is_motion_sensor(node))
        return "it is a motion sensor of no pad that games get";
    if (is_tablet_pad(node))
        return "it has the buttons on a tablet's edge, which belong to the desktop";
    if (is_touchpad(node))
        return "it is a touchpad, which games get through the desktop's pointer";
    if (has_key(node, BTN_LEFT))
        return "it points at a place on the screen, which games get through the desktop's pointer; "
               "a light gun needs a description";
    if (is_ruled_out_as_joystick(node))
        return "it declares a joystick's codes, but is known to be none";
    if (is_pad_fragment(node))
        return "it has no stick and fewer than three buttons, and belongs to no pad";
    if (is_system_control(node))
        return "it has a keyboard's system keys, and is no joystick";
    if (count_keyboard_keys(node) > 0)
        return "it has only media and system keys, which belong to the desktop";
    return "it has no key, button or stick";
}

struct node_verdict node_judge(const struct node_facts *node, const struct node_facts *const *nodes,
                               size_t count)
{
    unsigned roles = roles_by_itself(node);
    struct node_verdict part = {0};
    if (!node_is_emulated(node))
        part = judge_as_part((struct search){node, nodes, count}, roles);
    if (part.main)
        return part;

    /* Sony makes no touchpad but those on its pads, and this node may come before its pad's. */
    if (roles == ROLE_DESKTOP_POINTER && is_touchpad(node) && node->id.vendor == VENDOR_SONY)
        return (struct node_verdict){.reason = "it is the touchpad of a pad that is not there"};
    struct node_verdict verdict = {.roles = roles};
    bool is_read = roles & ~(unsigned)ROLE_DESKTOP_POINTER;
    if (!is_read)
        verdict.reason = explain(node);
    return verdict;
}

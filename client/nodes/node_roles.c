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

enum node_role node_role_of_key(unsigned roles, unsigned code)
{
    if ((roles & ROLE_KEYBOARD) && code_is_keyboard_key(code))
        return ROLE_KEYBOARD;
    if ((roles & ROLE_MOUSE) && code >= BTN_MOUSE && code <= LAST_MOUSE_BUTTON)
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
    static const char port[] = "interact-emulate/";
    return strncmp(node->identity.port, port, sizeof port - 1) == 0;
}

static bool can_type(const struct node_facts *node)
{
    return count_letters(node) > 0 || has_key(node, KEY_SPACE);
}

/*
 * True for a keypad or a foot switch. Media keys come with Enter and the arrows, so those count
 * only on a node that has nothing but such keys. Laptops use F20 to F23 for their own switches.
 */
static bool has_keys_to_play_with(const struct node_facts *node)
{
    unsigned certain = count_keys(node, KEY_1, KEY_0) + count_keys(node, KEY_KP1, KEY_KP0) +
                       count_keys(node, KEY_F1, KEY_F10) + count_keys(node, KEY_F13, KEY_F19) +
                       count_keys(node, KEY_MACRO1, KEY_MACRO30);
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
    return has_key(node, BTN_SOUTH) && has_place(node) && count_joystick_buttons(node) > 0;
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
    bool is_plugged_in =
        bus == BUS_USB || bus == BUS_BLUETOOTH || bus == BUS_VIRTUAL || bus == BUS_GAMEPORT;
    return !is_plugged_in || node->id.vendor == VENDOR_NINTENDO;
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
    if (can_type(node))
        return has_playable_axes(node) && count_joystick_buttons(node) > 0;
    if (count_joystick_buttons(node) > 0)
        return true;
    if (count_keyboard_keys(node) > 0)
        return false;
    return has_playable_axes(node) || count_keys(node, BTN_0, BTN_9) > 0;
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
    unsigned roles = can_type(node) || has_keys_to_play_with(node) ? ROLE_KEYBOARD : 0;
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

    if (is_a_joystick)
        roles |= ROLE_JOYSTICK;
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

static bool is_keyboard_or_mouse(const struct node_facts *node)
{
    unsigned roles = roles_by_itself(node);
    return (roles & ROLE_MOUSE) || ((roles & ROLE_KEYBOARD) && can_type(node));
}

static const struct node_facts *find_main(const struct node_facts *part,
                                          const struct node_facts *const *nodes, size_t count,
                                          bool (*is_main)(const struct node_facts *node))
{
    /* Where nothing tells identical devices apart, a part belongs to the one that came last. */
    const struct node_facts *found = NULL;
    for (size_t i = 0; i < count; i++) {
        if (nodes[i] == part && found)
            break;
        if (nodes[i] != part && nodes_share_hardware(part, nodes[i]) && is_main(nodes[i]))
            found = nodes[i];
    }
    return found;
}

/* The kernel turns a keyboard's menu keys into a hat, which makes udev see a joystick. */
static bool is_system_control(const struct node_facts *node)
{
    return code_set_has(&node->absolute_axes, ABS_HAT0X) && count_keyboard_keys(node) > 0 &&
           count_joystick_buttons(node) == 0;
}

static struct node_verdict judge_as_part(const struct node_facts *node, unsigned roles,
                                         const struct node_facts *const *nodes, size_t count)
{
    if (code_set_has(&node->properties, INPUT_PROP_ACCELEROMETER))
        return (struct node_verdict){ROLE_PAD_MOTION, find_main(node, nodes, count, is_main_pad),
                                     NULL};
    if (roles == ROLE_DESKTOP_POINTER && is_touchpad(node))
        return (struct node_verdict){ROLE_PAD_TOUCHPAD, find_main(node, nodes, count, is_main_pad),
                                     NULL};
    bool has_a_life_of_its_own = (roles & ~(ROLE_KEYBOARD | ROLE_JOYSTICK)) || can_type(node) ||
                                 is_main_joystick(node) || is_tablet_pad(node);
    if (has_a_life_of_its_own || count_keys(node, KEY_ESC, KEY_MAX) == 0)
        return (struct node_verdict){0};

    /* The second half of a flight stick is a joystick with a GUID of its own. */
    if (roles & ROLE_JOYSTICK)
        return (struct node_verdict){
            ROLE_PAD_EXTRAS, has_place(node) ? NULL : find_main(node, nodes, count, is_main_pad),
            NULL};
    if (is_system_control(node))
        return (struct node_verdict){0};
    const struct node_facts *joystick = find_main(node, nodes, count, is_main_joystick);
    if (joystick || roles)
        return (struct node_verdict){ROLE_PAD_EXTRAS, joystick, NULL};
    return (struct node_verdict){ROLE_MEDIA_KEYS,
                                 find_main(node, nodes, count, is_keyboard_or_mouse), NULL};
}

static const char *explain(const struct node_facts *node)
{
    if (node_is_emulated(node))
        return "it is a virtual pad of `interactctl emulate`";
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
        part = judge_as_part(node, roles, nodes, count);
    if (part.main)
        return part;

    /* Sony makes no touchpad but those on its pads, and this node may come before its pad's. */
    if (roles == ROLE_DESKTOP_POINTER && is_touchpad(node) && node->id.vendor == VENDOR_SONY)
        return (struct node_verdict){.reason = "it is the touchpad of a pad that is not there"};
    bool is_read = roles & ~(unsigned)ROLE_DESKTOP_POINTER;
    return (struct node_verdict){.roles = roles, .reason = is_read ? NULL : explain(node)};
}

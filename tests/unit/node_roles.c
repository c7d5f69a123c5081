/* What a node is taken for. The codes are those that public reports and drivers give each model. */
#include "node_roles.h"

#include "test.h"

#define END KEY_CNT
#define KEYS(node, ...) add_codes(&(node)->keys, (unsigned[]){__VA_ARGS__, END})
#define AXES(node, ...) add_codes(&(node)->absolute_axes, (unsigned[]){__VA_ARGS__, END})
#define MOVES(node, ...) add_codes(&(node)->relative_axes, (unsigned[]){__VA_ARGS__, END})

static void add_codes(struct code_set *set, const unsigned *codes)
{
    for (; *codes != END; codes++)
        code_set_add(set, *codes);
}

static void add_keys(struct node_facts *node, unsigned first, unsigned last)
{
    for (unsigned code = first; code <= last; code++)
        code_set_add(&node->keys, code);
}

static struct node_facts usb_node(unsigned tags)
{
    return (struct node_facts){
        .id = {BUS_USB, 1, 2, 1}, .identity.port = "usb-1", .is_processed = true, .tags = tags};
}

static struct node_facts pad_node(unsigned tags)
{
    struct node_facts node = usb_node(tags);
    KEYS(&node, BTN_SOUTH, BTN_EAST, BTN_NORTH, BTN_WEST, BTN_START);
    AXES(&node, ABS_X, ABS_Y);
    return node;
}

static struct node_facts mouse_node(void)
{
    struct node_facts node = usb_node(TAG_MOUSE);
    KEYS(&node, BTN_LEFT, BTN_RIGHT);
    MOVES(&node, REL_X, REL_Y);
    return node;
}

static unsigned roles_of(const struct node_facts *node)
{
    struct node_verdict verdict = node_judge(node, NULL, 0);
    assert_true((verdict.reason != NULL) == !(verdict.roles & ~ROLE_DESKTOP_POINTER));
    return verdict.roles;
}

static struct node_verdict judge_beside(const struct node_facts *node,
                                        const struct node_facts *other)
{
    return node_judge(node, (const struct node_facts *[]){node, other}, 2);
}

static void a_pad_that_types_or_points_is_both_with_or_without_the_tag(void **state)
{
    struct node_facts pad = pad_node(TAG_KEY);
    KEYS(&pad, KEY_SPACE);
    assert_int_equal(roles_of(&pad), ROLE_JOYSTICK | ROLE_KEYBOARD);
    pad.tags = TAG_KEY | TAG_MOUSE;
    KEYS(&pad, BTN_LEFT);
    MOVES(&pad, REL_X, REL_Y);
    assert_int_equal(roles_of(&pad), ROLE_JOYSTICK | ROLE_KEYBOARD | ROLE_MOUSE);
    assert_int_equal(node_role_of_key(roles_of(&pad), KEY_SPACE), ROLE_KEYBOARD);
    assert_int_equal(node_role_of_key(roles_of(&pad), BTN_LEFT), ROLE_MOUSE);
    assert_int_equal(node_role_of_key(roles_of(&pad), BTN_TRIGGER_HAPPY), ROLE_JOYSTICK);
}

static void stray_codes_make_no_joystick_of_a_keyboard_or_a_mouse(void **state)
{
    struct node_facts system_control = usb_node(TAG_KEY | TAG_JOYSTICK);
    KEYS(&system_control, KEY_POWER, KEY_SLEEP, KEY_UP, KEY_MENU);
    AXES(&system_control, ABS_HAT0X, ABS_HAT0Y, ABS_MISC);
    assert_int_equal(roles_of(&system_control), 0);

    struct node_facts receiver = usb_node(TAG_KEY | TAG_JOYSTICK);
    KEYS(&receiver, KEY_MUTE, KEY_ENTER, KEY_POWER, BTN_0);
    AXES(&receiver, ABS_X, ABS_Y, ABS_Z, ABS_VOLUME);
    assert_int_equal(roles_of(&receiver), 0);

    struct node_facts every_key = usb_node(TAG_KEY);
    add_keys(&every_key, KEY_ESC, BTN_MISC - 1);
    add_keys(&every_key, BTN_JOYSTICK, BTN_THUMBR);
    assert_int_equal(roles_of(&every_key), ROLE_KEYBOARD);

    struct node_facts mouse = mouse_node();
    AXES(&mouse, ABS_X, ABS_Y);
    KEYS(&mouse, BTN_TRIGGER);
    assert_int_equal(roles_of(&mouse), ROLE_MOUSE);
    add_keys(&mouse, BTN_LEFT, BTN_EAST);
    assert_int_equal(roles_of(&mouse), ROLE_MOUSE);
}

static void what_udev_knows_as_something_else_is_no_joystick(void **state)
{
    static const unsigned tags[] = {TAG_TABLET_PAD,  TAG_TABLET,      TAG_TOUCHPAD,
                                    TAG_TOUCHSCREEN, TAG_NO_JOYSTICK, 0};
    for (size_t i = 0; i < sizeof tags / sizeof tags[0]; i++) {
        struct node_facts node = pad_node(tags[i]);
        assert_false(roles_of(&node) & ROLE_JOYSTICK);
    }
    struct node_facts lamp = pad_node(TAG_JOYSTICK);
    lamp.id.vendor = 0x26ce;
    lamp.id.product = 0x01a2;
    assert_int_equal(roles_of(&lamp), 0);
}

static void without_udev_the_codes_decide(void **state)
{
    struct node_facts node = pad_node(0);
    node.is_processed = false;
    assert_int_equal(roles_of(&node), ROLE_JOYSTICK);
    KEYS(&node, BTN_STYLUS);
    assert_int_equal(roles_of(&node), 0);
}

static void three_axes_are_pedals_unless_they_are_built_in_or_say_otherwise(void **state)
{
    struct node_facts node = usb_node(TAG_ACCELEROMETER);
    AXES(&node, ABS_X, ABS_Y, ABS_Z);
    assert_int_equal(roles_of(&node), ROLE_JOYSTICK);
    node.id.bustype = BUS_HOST;
    assert_int_equal(roles_of(&node), 0);
    node.id.bustype = BUS_USB;
    code_set_add(&node.properties, INPUT_PROP_ACCELEROMETER);
    assert_int_equal(roles_of(&node), 0);
}

static void switches_keypads_and_buzzers_can_be_played_with(void **state)
{
    static const unsigned keys[] = {KEY_F14, KEY_F24, KEY_KP1, KEY_PAGEDOWN, KEY_MACRO1};
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        struct node_facts node = usb_node(TAG_KEY);
        KEYS(&node, keys[i]);
        assert_int_equal(roles_of(&node), ROLE_KEYBOARD);
    }
    static const unsigned buttons[] = {BTN_0, BTN_TRIGGER, BTN_TRIGGER_HAPPY};
    for (size_t i = 0; i < sizeof buttons / sizeof buttons[0]; i++) {
        struct node_facts node = usb_node(0);
        KEYS(&node, buttons[i]);
        assert_int_equal(roles_of(&node), ROLE_JOYSTICK);
    }
}

static void a_joysticks_further_buttons_are_no_keyboard(void **state)
{
    struct node_facts wheel = usb_node(TAG_JOYSTICK | TAG_KEY);
    AXES(&wheel, ABS_X, ABS_Y);
    KEYS(&wheel, BTN_TRIGGER);
    add_keys(&wheel, KEY_NEXT_FAVORITE, BTN_TRIGGER_HAPPY - 1);
    assert_int_equal(roles_of(&wheel), ROLE_JOYSTICK);
    assert_int_equal(node_role_of_key(ROLE_JOYSTICK, KEY_MACRO1), ROLE_JOYSTICK);
}

static void a_pad_needs_no_stick_and_a_stick_no_button(void **state)
{
    struct node_facts pad = usb_node(TAG_KEY);
    KEYS(&pad, BTN_SOUTH, BTN_EAST, BTN_DPAD_UP, KEY_SPACE);
    assert_int_equal(roles_of(&pad), ROLE_JOYSTICK | ROLE_KEYBOARD);

    struct node_facts arcade = mouse_node();
    KEYS(&arcade, BTN_SOUTH, BTN_EAST, BTN_NORTH);
    AXES(&arcade, ABS_HAT0X, ABS_HAT0Y);
    assert_int_equal(roles_of(&arcade), ROLE_JOYSTICK | ROLE_MOUSE);

    struct node_facts handheld = usb_node(TAG_JOYSTICK);
    handheld.id.bustype = BUS_HOST;
    AXES(&handheld, ABS_X, ABS_Y, ABS_RX, ABS_RY);
    assert_int_equal(roles_of(&handheld), ROLE_JOYSTICK);
    KEYS(&handheld, KEY_UNKNOWN);
    assert_int_equal(roles_of(&handheld), ROLE_JOYSTICK);
}

static void a_receivers_media_keys_go_with_its_keyboard(void **state)
{
    struct node_facts keyboard = usb_node(TAG_KEY);
    KEYS(&keyboard, KEY_A);
    struct node_facts mouse = mouse_node();
    struct node_facts media = usb_node(TAG_KEY);
    KEYS(&media, KEY_VOLUMEUP);
    const struct node_facts *all[] = {&keyboard, &mouse, &media};
    assert_ptr_equal(node_judge(&media, all, 3).main, &keyboard);
}

static void a_second_node_belongs_to_the_device_on_the_same_port(void **state)
{
    struct node_facts keys = usb_node(TAG_KEY);
    strcpy(keys.identity.port, "usb-1/input1");
    KEYS(&keys, KEY_RECORD, KEY_VOLUMEUP);
    struct node_facts pad = pad_node(TAG_JOYSTICK);
    struct node_facts mouse = mouse_node();
    assert_int_equal(judge_beside(&keys, &pad).roles, ROLE_PAD_EXTRAS);
    assert_ptr_equal(judge_beside(&keys, &pad).main, &pad);
    assert_int_equal(judge_beside(&keys, &mouse).roles, ROLE_MEDIA_KEYS);
    strcpy(pad.identity.port, "usb-11");
    assert_non_null(judge_beside(&keys, &pad).reason);

    /* Over Bluetooth, the port is the adapter's address. */
    pad.identity = keys.identity;
    strcpy(pad.identity.serial, "02:00:00:00:00:01");
    strcpy(keys.identity.serial, "02:00:00:00:00:02");
    assert_null(judge_beside(&keys, &pad).main);
}

static void two_pads_on_one_adapter_stay_two(void **state)
{
    struct node_facts one = pad_node(TAG_JOYSTICK);
    struct node_facts two = pad_node(TAG_JOYSTICK);
    assert_null(judge_beside(&two, &one).main);
    assert_int_equal(judge_beside(&two, &one).roles, ROLE_JOYSTICK);
}

static void a_pads_touchpad_is_no_pointer_of_the_desktop(void **state)
{
    struct node_facts touchpad = usb_node(TAG_TOUCHPAD);
    KEYS(&touchpad, BTN_LEFT, BTN_TOUCH, BTN_TOOL_FINGER);
    AXES(&touchpad, ABS_X, ABS_Y);
    struct node_facts pad = pad_node(TAG_JOYSTICK);
    assert_int_equal(roles_of(&touchpad), ROLE_DESKTOP_POINTER);
    assert_int_equal(judge_beside(&touchpad, &pad).roles, ROLE_PAD_TOUCHPAD);
    touchpad.id.vendor = 0x054c;
    assert_int_equal(roles_of(&touchpad), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pad_that_types_or_points_is_both_with_or_without_the_tag),
        cmocka_unit_test(stray_codes_make_no_joystick_of_a_keyboard_or_a_mouse),
        cmocka_unit_test(what_udev_knows_as_something_else_is_no_joystick),
        cmocka_unit_test(without_udev_the_codes_decide),
        cmocka_unit_test(three_axes_are_pedals_unless_they_are_built_in_or_say_otherwise),
        cmocka_unit_test(switches_keypads_and_buzzers_can_be_played_with),
        cmocka_unit_test(a_joysticks_further_buttons_are_no_keyboard),
        cmocka_unit_test(a_pad_needs_no_stick_and_a_stick_no_button),
        cmocka_unit_test(a_receivers_media_keys_go_with_its_keyboard),
        cmocka_unit_test(a_second_node_belongs_to_the_device_on_the_same_port),
        cmocka_unit_test(two_pads_on_one_adapter_stay_two),
        cmocka_unit_test(a_pads_touchpad_is_no_pointer_of_the_desktop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

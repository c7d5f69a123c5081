/* Which control becomes which part of a pad, for lines that fit a node and lines that do not. */
#include <stdio.h>

#include "mapping_choice.h"
#include "mapping_words.h"
#include "pad_likeness.h"
#include "test.h"
#include "user_mappings.h"

#define END KEY_CNT
#define KEYS(...) add_keys((unsigned[]){__VA_ARGS__, END})
#define AXES(lowest, highest, ...) add_axes(lowest, highest, (unsigned[]){__VA_ARGS__, END})

#define FACES "0,Pad,a:b0,b:b1,x:b2,y:b3,"
#define XPAD_BUTTONS FACES "leftshoulder:b4,rightshoulder:b5,back:b6,start:b7,guide:b8,"
#define XPAD_AXES "leftx:a0,lefty:a1,lefttrigger:a2,rightx:a3,righty:a4,righttrigger:a5,"

static struct libevdev *evdev;
static struct mapping mapping;

static int set_up(void **state)
{
    evdev = libevdev_new();
    return evdev == NULL;
}

static int tear_down(void **state)
{
    libevdev_free(evdev);
    return 0;
}

static void add_keys(const unsigned *codes)
{
    for (; *codes != END; codes++)
        libevdev_enable_event_code(evdev, EV_KEY, *codes, NULL);
}

static void add_counted_buttons(unsigned first, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        KEYS(first + i);
}

static void add_axes(int lowest, int highest, const unsigned *codes)
{
    for (; *codes != END; codes++)
        libevdev_enable_event_code(evdev, EV_ABS, *codes,
                                   &(struct input_absinfo){.minimum = lowest, .maximum = highest});
}

static void make_xpad(void)
{
    KEYS(BTN_A, BTN_B, BTN_X, BTN_Y, BTN_TL, BTN_TR, BTN_SELECT, BTN_START, BTN_MODE, BTN_THUMBL,
         BTN_THUMBR);
    AXES(-32768, 32767, ABS_X, ABS_Y, ABS_RX, ABS_RY);
    AXES(0, 1023, ABS_Z, ABS_RZ);
}

static struct mapping_choice choose(const char *line, bool is_users_own)
{
    return mapping_choose(&mapping, evdev, (struct database_line){line, is_users_own});
}

static double pressing(unsigned code, enum pad_part part)
{
    struct control_state state = {0};
    state.keys[code] = true;
    double values[PAD_PART_COUNT];
    mapping_read(&mapping, &state, values);
    return values[part];
}

static double moving(unsigned code, double position, enum pad_part part)
{
    struct control_state state = {.known_axes = (uint64_t)1 << code};
    state.axes[code] = position;
    double values[PAD_PART_COUNT];
    mapping_read(&mapping, &state, values);
    return values[part];
}

static void each_form_of_a_binding_is_read(void **state)
{
    add_counted_buttons(BTN_TRIGGER, 6);
    AXES(0, 255, ABS_X, ABS_Y, ABS_Z);
    AXES(-1, 1, ABS_HAT0X, ABS_HAT0Y);
    choose(FACES "leftx:a0~,lefty:a1,lefttrigger:+a2,righttrigger:-a2,-rightx:b4,+rightx:b5,"
                 "dpup:h0.1,dpright:h0.2,start:+a1,misc2:b0,platform:Linux,",
           false);
    assert_near(pressing(BTN_THUMB, PAD_B), 1);
    assert_near(moving(ABS_X, 0.5, PAD_LEFT_X), -0.5);
    assert_near(moving(ABS_Y, 0.25, PAD_LEFT_Y), -0.25);
    assert_near(moving(ABS_Z, 0.25, PAD_TRIGGER_LEFT), 0.25);
    assert_near(moving(ABS_Z, 0.25, PAD_TRIGGER_RIGHT), 0);
    assert_near(moving(ABS_Z, -1, PAD_TRIGGER_RIGHT), 1);
    assert_near(pressing(BTN_TRIGGER + 4, PAD_RIGHT_X), -1);
    assert_near(moving(ABS_HAT0Y, -1, PAD_UP), 1);
    assert_near(moving(ABS_HAT0X, -1, PAD_RIGHT), 0);
    assert_near(moving(ABS_Y, 0.4, PAD_START), 0);
    assert_near(moving(ABS_Y, 0.6, PAD_START), 1);
}

static void a_line_that_puts_a_stick_on_a_trigger_is_not_used(void **state)
{
    make_xpad();
    assert_null(choose(XPAD_BUTTONS XPAD_AXES, false).misfit);
    assert_non_null(choose(XPAD_BUTTONS "leftx:a0,lefty:a1,rightx:a2,righty:a3,", true).misfit);
    assert_near(moving(ABS_Z, -1, PAD_RIGHT_X), 0);
    assert_near(moving(ABS_Z, 1, PAD_TRIGGER_LEFT), 1);
    assert_near(moving(ABS_RX, 1, PAD_RIGHT_X), 1);
    assert_near(pressing(BTN_X, PAD_X), 1);
}

static void buttons_that_a_driver_has_added_shift_nothing(void **state)
{
    make_xpad();
    KEYS(BTN_TL2, BTN_TR2);
    assert_non_null(choose(XPAD_BUTTONS XPAD_AXES, false).misfit);
    assert_near(pressing(BTN_START, PAD_START), 1);
    assert_near(pressing(BTN_TR2, PAD_START), 0);
}

/* Linux 6.17 gave a wireless 360 pad's d-pad other codes, which come in another order. */
static void a_dpad_follows_its_codes_whoever_wrote_the_line(void **state)
{
    make_xpad();
    KEYS(BTN_DPAD_UP, BTN_DPAD_DOWN, BTN_DPAD_LEFT, BTN_DPAD_RIGHT);
    for (int is_users_own = 0; is_users_own <= 1; is_users_own++) {
        choose(XPAD_BUTTONS XPAD_AXES "dpleft:b11,dpright:b12,dpup:b13,dpdown:b14", is_users_own);
        assert_near(pressing(BTN_DPAD_UP, PAD_UP), 1);
        assert_near(pressing(BTN_DPAD_UP, PAD_LEFT), 0);
    }
}

static void the_user_may_swap_buttons(void **state)
{
    make_xpad();
    assert_null(choose(FACES "back:b7,start:b6," XPAD_AXES, true).misfit);
    assert_near(pressing(BTN_SELECT, PAD_START), 1);
}

static void the_generic_drivers_codes_say_nothing_against_a_line(void **state)
{
    add_counted_buttons(BTN_GAMEPAD, 13);
    AXES(0, 255, ABS_X, ABS_Y, ABS_Z, ABS_RZ);
    assert_null(choose("0,Pad,x:b0,a:b1,b:b2,y:b3,back:b8,start:b9,", false).misfit);
    assert_near(pressing(BTN_TR2, PAD_START), 1);
    assert_near(pressing(BTN_SOUTH, PAD_X), 1);
}

static void a_stick_on_z_is_not_two_half_pulled_triggers(void **state)
{
    KEYS(BTN_A, BTN_B, BTN_X, BTN_Y);
    AXES(0, 255, ABS_X, ABS_Y, ABS_Z, ABS_RZ, ABS_GAS, ABS_BRAKE);
    static const char *const lines[] = {
        FACES "leftx:a0,lefty:a1,lefttrigger:a2,righttrigger:a3,",
        FACES "leftx:a0,lefty:a1,rightx:a2,righty:a3,lefttrigger:a2,righttrigger:a3,",
        FACES XPAD_AXES,
    };
    for (size_t i = 0; i < sizeof lines / sizeof lines[0]; i++) {
        choose(lines[i], false);
        assert_near(moving(ABS_Z, 0, PAD_TRIGGER_LEFT), 0);
        assert_near(moving(ABS_RZ, -1, PAD_RIGHT_Y), 1);
        assert_near(moving(ABS_BRAKE, 1, PAD_TRIGGER_LEFT), 1);
    }
}

static void home_is_guide_wherever_a_line_expects_it(void **state)
{
    add_counted_buttons(BTN_GAMEPAD, 15);
    KEYS(KEY_HOMEPAGE);
    choose("0,Pad,a:b0,b:b1,x:b3,y:b4,back:b15,guide:b12,guide:b16,", false);
    assert_near(pressing(KEY_HOMEPAGE, PAD_GUIDE), 1);
    assert_near(pressing(KEY_HOMEPAGE, PAD_SELECT), 0);
    assert_near(pressing(BTN_MODE, PAD_GUIDE), 1);
}

static void a_stick_with_a_pads_ids_stays_a_joystick(void **state)
{
    KEYS(BTN_TRIGGER, BTN_THUMB);
    AXES(0, 255, ABS_X, ABS_Y);
    assert_false(choose(XPAD_BUTTONS XPAD_AXES, false).is_gamepad);
    assert_int_equal(mapping.count, 0);
}

static void sony_and_nintendo_name_their_face_buttons_by_position(void **state)
{
    make_xpad();
    libevdev_set_id_vendor(evdev, 0x057e);
    assert_true(choose(NULL, false).is_gamepad);
    assert_near(pressing(BTN_NORTH, PAD_Y), 1);
}

static void a_line_that_the_user_has_taught_overrules_the_driver(void **state)
{
    make_xpad();
    assert_non_null(choose(FACES "rightx:a2,righty:a3,", true).misfit);
    assert_null(choose(FACES "rightx:a2,righty:a3," MAPPING_TAUGHT, true).misfit);
    assert_non_null(choose(FACES "start:b40," MAPPING_TAUGHT, true).misfit);
}

static void refuse_complaint(void *data, int line, const char *cause)
{
    assert_string_equal(cause, "");
}

/* The GUID of one model, from the checksum of its name and its version. */
#define GUID(checksum, version) "0300" checksum "7900000006000000" version "0000"

static void the_users_line_for_the_very_pad_comes_first(void **state)
{
    static const char *const lines[] = {
        GUID("0000", "1001") ",Early,a:b0\n",
        GUID("0000", "1001") ",Named,a:b0,crc:cdab\n",
        GUID("0000", "1001") ",Late,a:b0\n",
        GUID("0000", "1001") ",Labels,a:b0,hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1\n",
        GUID("1111", "1001") ",Taught,a:b0," MAPPING_TAUGHT "\n",
    };
    static const struct {
        const char *guid, *other_guid, *sdl_line, *chosen;
        bool is_own;
    } cases[] = {
        {GUID("abcd", "1001"), "", "0,Stock,", ",Named,", true},
        {GUID("2222", "1001"), "", "0,Stock,", ",Late,", true},
        {GUID("2222", "1001"), GUID("1111", "1001"), NULL, ",Taught,", true},
        {GUID("1111", "0002"), "", "0,Stock,", ",Stock,", false},
        {GUID("1111", "0002"), "", "0,Made up,crc:1111,", ",Early,", false},
    };
    char text[1024] = "";
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s", lines[i]);
    struct user_mappings mappings = {0};
    user_mappings_read(&mappings, text, refuse_complaint, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct database_line line =
            user_mappings_choose(&mappings, cases[i].guid, cases[i].other_guid, cases[i].sdl_line);
        assert_contains(line.text, cases[i].chosen);
        assert_int_equal(line.is_users_own, cases[i].is_own);
    }
    user_mappings_finish(&mappings);
}

static void a_stick_with_a_throttle_does_not_look_like_a_pad(void **state)
{
    add_counted_buttons(BTN_TRIGGER, 12);
    AXES(0, 255, ABS_X, ABS_Y, ABS_RZ);
    libevdev_set_name(evdev, "Generic USB Joystick");
    assert_true(looks_like_pad(evdev));
    AXES(0, 255, ABS_THROTTLE);
    assert_false(looks_like_pad(evdev));
    libevdev_set_name(evdev, "Dual Analog Pad");
    assert_true(looks_like_pad(evdev));
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(each_form_of_a_binding_is_read),
        TEST(a_line_that_puts_a_stick_on_a_trigger_is_not_used),
        TEST(buttons_that_a_driver_has_added_shift_nothing),
        TEST(a_dpad_follows_its_codes_whoever_wrote_the_line),
        TEST(the_user_may_swap_buttons),
        TEST(a_line_that_the_user_has_taught_overrules_the_driver),
        TEST(the_users_line_for_the_very_pad_comes_first),
        TEST(a_stick_with_a_throttle_does_not_look_like_a_pad),
        TEST(the_generic_drivers_codes_say_nothing_against_a_line),
        TEST(a_stick_on_z_is_not_two_half_pulled_triggers),
        TEST(home_is_guide_wherever_a_line_expects_it),
        TEST(a_stick_with_a_pads_ids_stays_a_joystick),
        TEST(sony_and_nintendo_name_their_face_buttons_by_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

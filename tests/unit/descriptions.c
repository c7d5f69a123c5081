/* What a wheel gets from a devices.ini as people write it, and from one with a mistake in it. */
#include "test.h"

#include "alloc.h"
#include "descriptions.h"

#define G29 "[wheel w]\nmatch = 046d:c24f\n"
#define G27 "[wheel other]\nmatch = 046d:c29b\n"

static const struct device_info g29 = {
    .class_name = "wheel",
    .name = "Logitech G29  Driving Force Racing Wheel",
    .vendor = 0x046d,
    .product = 0xc24f,
};

struct outcome {
    size_t input_count; /* of the first description that matches */
    struct description_adjustment adjustment;
    char mistake[512]; /* the first */
    size_t warning_count;
};

static struct outcome plug_in_g29(const char *text)
{
    struct descriptions descriptions = {0};
    struct problems problems = {0};
    struct ini_file *file = ini_parse(DESCRIPTION_FILE, text);
    descriptions_load(&descriptions, file, &problems);
    const struct device_description *first = descriptions_next(&descriptions, &g29, NULL);
    assert_non_null(first);

    struct outcome outcome = {first->input_count, .warning_count = problems.warnings.count};
    descriptions_adjust(&descriptions, &g29, first, &outcome.adjustment);
    if (problems.mistakes.count > 0)
        snprintf(outcome.mistake, sizeof outcome.mistake, "%s", problems.mistakes.messages[0]);
    descriptions_finish(&descriptions);
    problems_finish(&problems);
    ini_unref(file);
    return outcome;
}

static void a_gain_alone_adjusts_the_stock_description_however_it_is_matched(void **state)
{
    static const char *const matches[] = {
        "046d:c24f",
        "0x046d:0xc24f",
        "46d:c24f",
        "046D : C24F",
        "\"046d:c29b\", \"046d:c24f\"",
        "wheel-046d-c24f-usb-0000:00:14.0-2",
        "*G29\u00a0Driving*",
        "“*g29*”",
    };
    size_t stock_count = plug_in_g29("").input_count;
    for (size_t i = 0; i < COUNT_OF(matches); i++) {
        char *text = alloc_format("[Wheel  mine]\nmatch = %s\nForce_Gain = 0,2", matches[i]);
        struct outcome outcome = plug_in_g29(text);
        assert_string_equal(outcome.mistake, "");
        assert_string_equal(outcome.adjustment.notice, "");
        assert_near(outcome.adjustment.force_gain, 0.2);
        assert_string_equal(outcome.adjustment.layout, "playstation");
        assert_int_equal(outcome.input_count, stock_count);
        free(text);
    }
}

static void a_mistake_that_may_concern_the_wheel_leaves_it_no_force(void **state)
{
    static const char *const mistakes[][2] = {
        {G29 "force_gain = 50", ":3: force_gain must be from -1 to 1"},
        {G29 "force_gain = 20%", ":3: \"20%\" is not a number"},
        {G29 "force-gain = 0.2", "did you mean \"force_gain\"?"},
        {G29 "force_gain 0.2", ":3: expected"},
        {G29 "force_gain = 0.2\nforce_gain = 1", ":4: line 3 has this key too"},
        {G29 "force_gain = 0.2\n" G29 "force_gain = 1", ":4: the section on line 1 is for this"},
        {G29 "steering = ABS_X\n" G29 "steering = ABS_X", ":4: the section on line 1 is for this"},
        {"[wheel w]\nmach = 046d:c24f\nforce_gain = 0.2", "did you mean \"match\"?"},
        {"[wheel w]\nmatch = 046d:c24g\nforce_gain = 0.2", "is no pair of USB ids"},
        {"[wheel w]\nmatch = 046d c24f\nforce_gain = 0.2", "is no pair of USB ids"},
        {"[wheel w]\nmatch = 046d:c24e\nforce_gain = 0.2", "no wheel 046d:c24e has a description"},
        {"[weel w]\nmatch = 046d:c24f\nforce_gain = 0.2", ":1: [weel w] is none of"},
        {"[wheel w\nmatch = 046d:c24f\nforce_gain = 0.2", ":1: a section's header"},
        {G27 "wheel w]\nmatch = 046d:c24f\nforce_gain = 0.2", ":3: a section's header"},
        {"match = 046d:c24f\nforce_gain = 0.2", ":1: the line needs a section"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        struct outcome outcome = plug_in_g29(mistakes[i][0]);
        assert_contains(outcome.mistake, mistakes[i][1]);
        assert_near(outcome.adjustment.force_gain, 0);
        assert_contains(outcome.adjustment.notice, "no force");
        assert_true(outcome.input_count > 0);
    }
}

static void a_gain_whose_match_may_be_a_slip_holds_for_the_wheel_too(void **state)
{
    static const char *const matches[] = {
        "046d:c24e", "046d:c2f4", "064d:c24f", "046d:c24", "c24f:046d", "*G92*", "G29",
    };
    for (size_t i = 0; i < COUNT_OF(matches); i++) {
        char *text =
            alloc_format("[wheel w]\nmatch = %s\nsteering = ABS_X\nforce_gain = 0.2", matches[i]);
        struct outcome outcome = plug_in_g29(text);
        assert_near(outcome.adjustment.force_gain, 0.2);
        assert_contains(outcome.adjustment.notice, "line 1");
        free(text);
    }
}

static void what_is_surely_about_another_device_leaves_the_wheel_its_force(void **state)
{
    static const char *const texts[] = {
        G27 "force_gain = 0.2",
        G27 "force-gain = 0.2",
        "[cursor gun]\nmatch = *gun*\nlightgun/x = ABS_Q",
        "[wheel any]\nmatch = *Fanatec*\nforce_gain = 0.2\n" G29 "force_gain = 1",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct outcome outcome = plug_in_g29(texts[i]);
        assert_near(outcome.adjustment.force_gain, 1);
        assert_string_equal(outcome.adjustment.notice, "");
    }
}

static void a_second_section_for_other_axes_is_a_warning_and_the_lower_gain_holds(void **state)
{
    struct outcome outcome = plug_in_g29(G29 "steering = ABS_WHEEL\nforce_gain = -0.3\n" G29
                                             "steering = ABS_X\nforce_gain = 0.8");
    assert_string_equal(outcome.mistake, "");
    assert_int_equal(outcome.warning_count, 1);
    assert_near(outcome.adjustment.force_gain, -0.3);
}

static void a_match_alone_leaves_the_model_without_inputs(void **state)
{
    assert_int_equal(plug_in_g29(G29).input_count, 0);
}

static void a_pedal_with_a_bad_range_is_left_out(void **state)
{
    struct outcome outcome =
        plug_in_g29(G29 "throttle = axis/1\nbrake = axis/2\nthrottle.range = 255, 0");
    assert_contains(outcome.mistake, ":5: a range is");
    assert_int_equal(outcome.input_count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gain_alone_adjusts_the_stock_description_however_it_is_matched),
        cmocka_unit_test(a_mistake_that_may_concern_the_wheel_leaves_it_no_force),
        cmocka_unit_test(a_gain_whose_match_may_be_a_slip_holds_for_the_wheel_too),
        cmocka_unit_test(what_is_surely_about_another_device_leaves_the_wheel_its_force),
        cmocka_unit_test(a_second_section_for_other_axes_is_a_warning_and_the_lower_gain_holds),
        cmocka_unit_test(a_match_alone_leaves_the_model_without_inputs),
        cmocka_unit_test(a_pedal_with_a_bad_range_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

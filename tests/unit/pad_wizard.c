/* The wizard for a pad's mapping, with pads that behave as real ones do. */
#include "pad_wizard.h"

#include <stdio.h>
#include <stdlib.h>

#include "json.h"
#include "test.h"

#define GUID "03000000790000000600000010010000"

static struct pad_wizard *wizard;
static double now;

/* The text is JSON with single quotes. */
static json_t *parse(const char *text)
{
    char copy[1024];
    snprintf(copy, sizeof copy, "%s", text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    json_t *json = json_loads(copy, 0, NULL);
    assert_non_null(json);
    return json;
}

static void tell(const char *call, const char *device, const char *members)
{
    char text[1024];
    snprintf(text, sizeof text, "{'event': 'record', 't': %f, 'call': '%s', 'device': '%s', %s}",
             now, call, device, members);
    json_t *event = parse(text);
    pad_wizard_hear(wizard, event, now);
    json_decref(event);
}

static void pass(double seconds)
{
    double end = now + seconds;
    while (pad_wizard_deadline(wizard) <= end) {
        now = fmax(now, pad_wizard_deadline(wizard));
        pad_wizard_tick(wizard, now);
    }
    now = end;
}

static void report(const char *values)
{
    char members[512];
    snprintf(members, sizeof members, "'values': {%s}", values);
    tell("device.set", "pad", members);
    pass(0.05);
}

static void set(const char *input, const char *value)
{
    char values[64];
    snprintf(values, sizeof values, "'%s': %s", input, value);
    report(values);
}

static void hold(const char *input, double seconds)
{
    set(input, "true");
    pass(seconds);
    set(input, "false");
}

static void tap(const char *input)
{
    hold(input, 0);
}

static void push(const char *axis, const char *furthest, const char *rest)
{
    set(axis, furthest);
    set(axis, rest);
}

static bool asks_for(const char *input)
{
    return strcmp(pad_wizard_view(wizard).input, input) == 0;
}

/* Plugs in a pad with that state, answers for A and B, and skips on to an input. */
static void start(const char *state, const char *input)
{
    tell("device.add", "pad", "'class': 'sdl-joystick'");
    report(state);
    tap("button/0");
    tap("button/1");
    while (!asks_for(input) && !asks_for(""))
        pad_wizard_skip(wizard, now);
}

static void expect(const char *controls)
{
    char text[512];
    snprintf(text, sizeof text, "{'a': 'b0', 'b': 'b1', %s}", controls);
    json_t *expected = parse(text);
    json_t *mapping = pad_wizard_mapping(wizard);
    char *wanted = json_dumps(expected, JSON_SORT_KEYS);
    char *found = json_dumps(json_object_get(mapping, "controls"), JSON_SORT_KEYS);
    assert_string_equal(found, wanted);
    free(found);
    free(wanted);
    json_decref(mapping);
    json_decref(expected);
}

static int set_up(void **state)
{
    json_t *begun = parse("{'device': 'pad', 'guid': '" GUID "', 'name': 'Pad'}");
    wizard = pad_wizard_create(begun);
    json_decref(begun);
    now = 1;
    return 0;
}

static int tear_down(void **state)
{
    pad_wizard_destroy(wizard);
    return 0;
}

static void a_thumb_may_roll_over_a_hat(void **state)
{
    start("", "dpad/up");
    report("'hat/0/north': true");
    report("'hat/0/north': false, 'hat/0/northeast': true");
    report("'hat/0/northeast': false, 'hat/0/east': true");
    report("'hat/0/east': false");
    report("'hat/0/southwest': true");
    report("'hat/0/south': true, 'hat/0/southwest': false");
    report("'hat/0/south': false");
    tap("hat/0/west");
    tap("hat/0/east");
    expect("'dpup': 'h0.1', 'dpdown': 'h0.4', 'dpleft': 'h0.8', 'dpright': 'h0.2'");
}

static void a_dpad_may_be_axes_that_have_never_reported(void **state)
{
    start("", "dpad/up");
    push("axis/1", "-1", "0");
    push("axis/1", "1", "0");
    push("axis/0", "-1", "0");
    push("axis/0", "1", "0");
    expect("'dpup': '-a1', 'dpdown': '+a1', 'dpleft': '-a0', 'dpright': '+a0'");
}

static void triggers_rest_at_either_end_however_long_they_are_held(void **state)
{
    start("'axis/2': -1, 'axis/5': 0.98", "trigger_left");
    set("axis/2", "1");
    pass(8);
    set("axis/2", "0");
    assert_true(asks_for("trigger_left"));
    set("axis/2", "-1");
    push("axis/5", "-1", "0.95");
    expect("'lefttrigger': 'a2', 'righttrigger': 'a5~'");
}

static void triggers_may_share_an_axis(void **state)
{
    start("'axis/2': 0.004", "trigger_left");
    push("axis/2", "1", "0");
    push("axis/2", "1", "0");
    assert_string_equal(pad_wizard_view(wizard).remark, "That is the left trigger already.");
    push("axis/2", "-1", "0");
    expect("'lefttrigger': '+a2', 'righttrigger': '-a2'");
}

static void a_trigger_that_is_a_button_too_is_its_axis(void **state)
{
    start("'axis/2': -1", "trigger_left");
    for (int time = 0; time < 2; time++) {
        report("'button/6': true, 'axis/2': -0.9");
        push("axis/2", "1", "-0.9");
        report("'button/6': false, 'axis/2': -1");
    }
    tap("button/6");
    tap("button/7");
    expect("'lefttrigger': 'a2', 'righttrigger': 'b7'");
}

static void a_wrong_guess_at_a_rest_is_put_right(void **state)
{
    start("", "trigger_left");
    push("axis/2", "1", "0");
    pass(6);
    push("axis/2", "1", "0");
    expect("'lefttrigger': '+a2'");
}

static void sticks_may_drift_be_inverted_and_be_pushed_askew(void **state)
{
    start("'axis/0': 0.25, 'axis/1': -0.2, 'axis/2': 0", "thumbstick_left/x");
    push("axis/2", "0.35", "-0.3");
    report("'axis/0': 0.7, 'axis/1': 0.6");
    report("'axis/0': 0.95");
    report("'axis/0': 0.05, 'axis/1': -0.2");
    push("axis/0", "-0.7", "0.2");
    push("axis/1", "-0.8", "-0.25");
    report("'axis/2': 0.7, 'button/10': true");
    report("'axis/2': 0, 'button/10': false");
    expect("'leftx': 'a0', 'lefty': 'a1~', 'leftstick': 'b10'");
}

static void a_stick_of_buttons_is_asked_for_each_way(void **state)
{
    start("", "thumbstick_right/x");
    tap("button/4");
    tap("button/5");
    tap("button/6");
    tap("button/7");
    expect("'+rightx': 'b4', '-rightx': 'b5', '+righty': 'b6', '-righty': 'b7'");
}

static void what_is_held_at_the_start_is_no_answer(void **state)
{
    tell("device.add", "pad", "'class': 'sdl-joystick'");
    report("'button/9': true, 'button/8': true, 'axis/2': 1");
    report("'button/9': false, 'axis/2': -1");
    tap("button/0");
    tap("button/1");
    while (!asks_for("trigger_left"))
        pad_wizard_skip(wizard, now);
    push("axis/2", "1", "-1");
    expect("'lefttrigger': 'a2'");
}

static void the_pad_alone_skips_goes_back_and_accepts(void **state)
{
    start("", "x");
    tap("button/0");
    tap("button/1");
    assert_true(asks_for("x"));
    tap("button/3");
    hold("button/1", 3);
    tap("button/2");
    hold("button/0", 3);
    assert_true(asks_for("dpad/up"));
    pass(PAD_WIZARD_WAIT_SECONDS);
    assert_true(asks_for("shoulder_left"));
    hold("button/1", 1);
    assert_true(asks_for("dpad/up"));
    pass(3600);
    assert_int_equal(pad_wizard_view(wizard).state, PAD_WIZARD_REVIEW);
    tap("button/0");
    assert_int_equal(pad_wizard_view(wizard).state, PAD_WIZARD_ACCEPTED);
    expect("'x': 'b2'");
}

static void nothing_is_skipped_or_saved_before_the_first_answer(void **state)
{
    pass(3600);
    assert_true(asks_for("a"));
    pad_wizard_finish(wizard, now);
    pad_wizard_finish(wizard, now);
    assert_int_equal(pad_wizard_view(wizard).state, PAD_WIZARD_REVIEW);
    pad_wizard_back(wizard, now);
    assert_true(asks_for("a"));
}

static void it_waits_for_a_pad_that_was_unplugged(void **state)
{
    start("", "x");
    set("button/5", "true");
    tell("device.remove", "pad", "'class': ''");
    tell("device.add", "other", "'class': 'sdl-joystick', 'guid': '0'");
    pass(3600);
    assert_int_equal(pad_wizard_view(wizard).state, PAD_WIZARD_UNPLUGGED);
    tell("device.add", "pad", "'class': 'sdl-joystick', 'guid': '" GUID "'");
    pass(1);
    tap("button/2");
    expect("'x': 'b2'");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_thumb_may_roll_over_a_hat),
        TEST(a_dpad_may_be_axes_that_have_never_reported),
        TEST(triggers_rest_at_either_end_however_long_they_are_held),
        TEST(triggers_may_share_an_axis),
        TEST(a_trigger_that_is_a_button_too_is_its_axis),
        TEST(a_wrong_guess_at_a_rest_is_put_right),
        TEST(sticks_may_drift_be_inverted_and_be_pushed_askew),
        TEST(a_stick_of_buttons_is_asked_for_each_way),
        TEST(what_is_held_at_the_start_is_no_answer),
        TEST(the_pad_alone_skips_goes_back_and_accepts),
        TEST(nothing_is_skipped_or_saved_before_the_first_answer),
        TEST(it_waits_for_a_pad_that_was_unplugged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

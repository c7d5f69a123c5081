/* What a game forwards through interact_window.h: its keys and pads, their times, and typing. */
#include "test.h"

#include <math.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include <interact_window.h>

#include "game.h"

enum {
    KEY_Q = 20,
    KEY_R = 21,
    KEY_ENTER = 40,
    KEY_SPACE = 44,
    PAD = 7,
    OTHER_PAD = 8,
};

static const char script[] = "function startup()\n"
                             "  for _, name in ipairs { 'jump', 'chat', 'reload', 'use' } do\n"
                             "    interact.action(name, 'button')\n"
                             "  end\n"
                             "  interact.action('move', 'vec2')\n"
                             "end\n";
static const char bindings[] = "[keyboard]\njump = space\nchat = enter\n"
                               "reload = r tap\nuse = r hold 0.4\n"
                               "[gamepad]\njump = a\nmove = thumbstick_left\nmove.dead_zone = 0\n";

static const interact_pad_info dualsense = {
    .name = "DualSense",
    .vendor = 0x054c,
    .product = 0x0ce6,
    .features = INTERACT_PAD_HAS_MOTORS | INTERACT_PAD_HAS_LIGHT_BAR | INTERACT_PAD_HAS_MOTION |
                INTERACT_PAD_HAS_TOUCHPAD,
};

static struct service service;
static interact_client *game;

/* What the handler has been given, by output. */
static struct played {
    float levels[3];
    unsigned count;
} played[3];

static void play(void *data, int64_t pad, interact_pad_output output, const float *levels)
{
    assert_int_equal(pad, PAD);
    size_t count = output == INTERACT_PAD_LIGHT_BAR ? 3 : 2;
    memcpy(played[output].levels, levels, count * sizeof *levels);
    played[output].count++;
}

static interact_path find(const char *path)
{
    interact_path found = interact_find(game, path);
    assert_int_not_equal(found, INTERACT_NO_PATH);
    return found;
}

static void sync_with_daemon(void)
{
    call(game, "status", NULL);
}

static void catch_up(void)
{
    sync_with_daemon();
    assert_true(interact_poll(game));
}

static unsigned presses(const char *path)
{
    return interact_pressed(game, 1, find(path));
}

/* Returns a time from which that many seconds have passed without any news for the session. */
static double let_pass(double seconds)
{
    double start = interact_now();
    usleep((useconds_t)(seconds * 1e6));
    return start;
}

static void tap(unsigned key, double down, double up)
{
    interact_window_key(game, key, true, down);
    interact_window_key(game, key, false, up);
}

static void restart_service(void)
{
    service_stop(&service, SIGKILL);
    poll_until(game, false);
    service_start(&service);
    poll_until(game, true);
}

static int set_up(void **state)
{
    service_init(&service);
    service_start(&service);
    interact_options *options = interact_options_create("test");
    interact_options_set_script(options, script);
    interact_options_set_bindings(options, bindings);
    interact_options_set_players(options, 2);
    interact_options_set_change_events(options, true);
    interact_options_set_private_daemon(options, false);
    game = interact_connect(options, NULL);
    interact_options_destroy(options);
    assert_non_null(game);
    assert_true(interact_window_attach(game, false));
    memset(played, 0, sizeof played);
    interact_pad_set_handler(game, play, NULL);
    catch_up();
    return 0;
}

static int tear_down(void **state)
{
    interact_disconnect(game);
    service_finish(&service);
    return 0;
}

/* Pads */

static void a_pad_brings_its_buttons_sticks_motion_and_touch(void **state)
{
    interact_path gyro = find("/dev/spatial/input/gamepad/gyro");
    interact_path touch = find("/dev/cursor/input/touchpad");
    interact_path trigger = find("/dev/gamepad/input/trigger_right");
    assert_true(interact_pad_add(game, PAD, &dualsense));
    assert_false(interact_pad_add(game, PAD, &dualsense));
    interact_pad_button(game, PAD, INTERACT_PAD_SOUTH, true, 0);
    interact_pad_axis(game, PAD, INTERACT_PAD_LEFT_Y, -0.5, 0);
    interact_pad_axis(game, PAD, INTERACT_PAD_RIGHT_TRIGGER, 7, 0);
    interact_pad_touch(game, PAD, true, 0.25, 0.75, 0);
    interact_pad_gyro(game, PAD, (float[]){1, 0, 2}, 0);
    interact_pad_gyro(game, PAD, (float[]){3, 0, 4}, 0);
    interact_poll(game);
    catch_up();
    assert_true(interact_held(game, 1, find("/action/jump")));
    assert_near(interact_get_vec2(game, 1, find("/action/move")).y, 0.5);
    assert_near(interact_get_axis(game, 1, trigger), 1);
    assert_near(interact_get_vec2(game, 1, touch).y, 0.75);
    assert_near(interact_get_vec3(game, 1, gyro).z, 3);

    assert_true(interact_pad_remove(game, PAD));
    assert_false(interact_pad_remove(game, PAD));
    catch_up();
    assert_false(interact_held(game, 1, find("/action/jump")));
}

static void every_input_that_can_be_forwarded_is_accepted(void **state)
{
    char name[300] = {0};
    memset(name, 'n', sizeof name - 1);
    assert_true(interact_pad_add(game, PAD, &(interact_pad_info){.name = name, .serial = "\xff"}));
    for (unsigned code = 0; code < 300; code++) {
        interact_window_key(game, code, true, NAN);
        interact_window_button(game, code, true, -1);
        interact_pad_button(game, PAD, code, true, INFINITY);
        interact_pad_axis(game, PAD, code, NAN, 0);
        interact_pad_button(game, OTHER_PAD, code, true, 0);
    }
    interact_window_cursor(game, -3, 2, 0);
    catch_up();
    for (const interact_event *event; (event = interact_next_event(game));)
        assert_string_not_equal(interact_event_name(event), "call.failed");
}

static void prompts_follow_the_family_and_buttons_their_position(void **state)
{
    static const struct {
        interact_pad_info info;
        unsigned bottom_button;
        const char *prompt;
    } pads[] = {
        {{.vendor = 0x054c, .product = 0x09cc}, INTERACT_PAD_SOUTH, "Cross"},
        {{.vendor = 0x1234, .kind = INTERACT_PAD_PLAYSTATION_5}, INTERACT_PAD_SOUTH, "Cross"},
        {{.vendor = 0x057e, .product = 0x2009}, INTERACT_PAD_SOUTH, "B"},
        {{.vendor = 0x057e, .features = INTERACT_PAD_BY_NINTENDO_LABELS}, INTERACT_PAD_EAST, "B"},
        {{0}, INTERACT_PAD_SOUTH, "A"},
    };
    interact_path prompt = find("/action/jump/prompt");
    for (size_t i = 0; i < sizeof pads / sizeof *pads; i++) {
        assert_true(interact_pad_add(game, PAD, &pads[i].info));
        interact_pad_button(game, PAD, pads[i].bottom_button, true, 0);
        catch_up();
        assert_int_equal(presses("/action/jump"), 1);
        assert_string_equal(interact_get_text(game, 1, prompt), pads[i].prompt);
        interact_pad_remove(game, PAD);
    }
}

static void identical_pads_keep_their_players_and_what_they_hold_in_a_new_daemon(void **state)
{
    interact_pad_add(game, OTHER_PAD, &dualsense);
    interact_pad_add(game, PAD, &dualsense);
    interact_pad_button(game, PAD, INTERACT_PAD_SOUTH, true, 0);
    interact_pad_axis(game, OTHER_PAD, INTERACT_PAD_LEFT_X, 0.5, 0);
    catch_up();
    restart_service();
    catch_up();
    assert_true(interact_held(game, 1, find("/action/jump")));
    assert_false(interact_held(game, 2, find("/action/jump")));
    assert_near(interact_get_vec2(game, 2, find("/action/move")).x, 0.5);
}

static void a_pad_with_the_ids_of_our_virtual_ones_waits_for_its_first_press(void **state)
{
    interact_pad_add(game, PAD, &(interact_pad_info){.vendor = 0x045e, .product = 0x02d1});
    catch_up();
    assert_null(interact_next_event(game));
    interact_pad_button(game, PAD, INTERACT_PAD_SOUTH, true, 0);
    catch_up();
    assert_int_equal(presses("/action/jump"), 1);
}

static void start_rumble(void)
{
    interact_haptic(game, 1, "gamepad", 0.5F, 30);
    catch_up();
    assert_near(played[INTERACT_PAD_RUMBLE].levels[0], 0.5);
}

static void rumble_is_renewed_and_stops_with_the_focus_the_daemon_and_the_client(void **state)
{
    const struct played *rumble = &played[INTERACT_PAD_RUMBLE];
    interact_pad_add(game, PAD, &dualsense);
    start_rumble();
    let_pass(INTERACT_PAD_RUMBLE_MILLISECONDS / 1000.0 * 0.6);
    catch_up();
    assert_int_equal(rumble->count, 2);
    interact_set_focus(game, false);
    assert_near(rumble->levels[0], 0);

    interact_set_focus(game, true);
    start_rumble();
    restart_service();
    assert_near(rumble->levels[0], 0);

    start_rumble();
    interact_disconnect(game);
    game = NULL;
    assert_near(rumble->levels[0], 0);
}

static void the_light_bar_is_set_and_given_back(void **state)
{
    static const char path[] = "/dev/gamepad/output/light_bar";
    const float *color = played[INTERACT_PAD_LIGHT_BAR].levels;
    interact_pad_add(game, PAD, &dualsense);
    interact_output_color(game, 1, path, 1, 0.5F, 0);
    catch_up();
    assert_true(color[0] == 1 && color[1] == 0.5F && color[2] == 0);
    interact_output_release(game, 1, path);
    catch_up();
    assert_true(color[0] == 0 && color[1] == 0 && color[2] > 0);
}

/* Time */

static void keys_keep_their_times_while_the_daemon_is_stopped(void **state)
{
    /* A pad that turns keeps ticks coming, which must not overtake the keys. */
    find("/dev/gamepad/input/gyro");
    interact_pad_add(game, PAD, &dualsense);
    interact_pad_gyro(game, PAD, (float[]){1, 1, 1}, 0);
    interact_poll(game);
    catch_up();

    assert_int_equal(kill(service.pid, SIGSTOP), 0);
    assert_int_equal(waitpid(service.pid, NULL, WUNTRACED), service.pid);
    double times[3];
    for (size_t i = 0; i < 3; i++) {
        let_pass(i == 0 ? 0.01 : 0.3);
        times[i] = interact_now();
        tap(KEY_SPACE, times[i], 0);
    }
    assert_int_equal(kill(service.pid, SIGCONT), 0);
    catch_up();

    size_t count = 0;
    for (const interact_event *event; (event = interact_next_event(game));) {
        if (interact_data_bool(interact_data_get(interact_event_data(event), "value")))
            assert_near(interact_event_time(event), times[count++ % 3]);
    }
    assert_int_equal(count, 3);
    assert_near(interact_pressed_at(game, 1, find("/action/jump")), times[2]);
}

static void after_a_long_frame_a_tap_is_still_a_tap_and_a_hold_a_hold(void **state)
{
    double start = let_pass(0.8);
    tap(KEY_R, start, start + 0.05);
    tap(KEY_R, start + 0.2, start + 0.7);
    catch_up();
    assert_int_equal(presses("/action/reload"), 1);
    assert_int_equal(presses("/action/use"), 1);
    assert_near(interact_pressed_at(game, 1, find("/action/reload")), start + 0.05);
    assert_near(interact_pressed_at(game, 1, find("/action/use")), start + 0.6);
    assert_near(interact_released_at(game, 1, find("/action/use")), start + 0.7);
}

static void each_fixed_step_gets_its_own_presses(void **state)
{
    static const unsigned expected_presses[] = {1, 0, 2, 0};
    static const bool expected_held[] = {false, false, true, false};
    double start = let_pass(0.04);
    tap(KEY_SPACE, start + 0.001, start + 0.002);
    tap(KEY_SPACE, start + 0.021, start + 0.022);
    tap(KEY_SPACE, start + 0.029, start + 0.031);
    sync_with_daemon();
    for (int step = 0; step < 4; step++) {
        assert_true(is_readable(game, 0));
        assert_true(interact_poll_until(game, start + (step + 1) * 0.01));
        assert_int_equal(presses("/action/jump"), expected_presses[step]);
        assert_int_equal(interact_held(game, 1, find("/action/jump")), expected_held[step]);
    }
}

static void what_was_kept_for_later_is_not_lost_with_the_daemon(void **state)
{
    double before = interact_now();
    interact_window_key(game, KEY_SPACE, true, 0);
    sync_with_daemon();
    assert_true(interact_poll_until(game, before));
    assert_int_equal(presses("/action/jump"), 0);
    service_stop(&service, SIGKILL);
    assert_false(interact_poll_until(game, before));
    assert_int_equal(presses("/action/jump"), 1);
    assert_false(interact_held(game, 1, find("/action/jump")));
}

static void bad_stamps_count_as_now_and_time_never_goes_back(void **state)
{
    interact_path jump = find("/action/jump");
    const double stamps[] = {1e300, interact_now() + 30, interact_now() - 61, -5};
    for (size_t i = 0; i < sizeof stamps / sizeof *stamps; i++) {
        double before = interact_now();
        interact_data *report = interact_data_create();
        interact_data_add_text(report, "device", "window-keyboard");
        interact_data_add_bool(interact_data_add_map(report, "values"), "space", true);
        interact_data_add_number(report, "time", stamps[i]);
        call(game, "device.set", report);
        interact_window_key(game, KEY_SPACE, false, before - 1);
        catch_up();
        double pressed_at = interact_pressed_at(game, 1, jump);
        assert_true(pressed_at >= before && pressed_at <= interact_now());
        assert_near(interact_released_at(game, 1, jump), pressed_at);
    }
}

static void times_stay_on_the_games_clock_in_a_new_daemon(void **state)
{
    restart_service();
    catch_up();
    double now = interact_now();
    tap(KEY_SPACE, now, now);
    catch_up();
    assert_near(interact_pressed_at(game, 1, find("/action/jump")), now);
}

/* Typing */

static void typing_rests_the_keyboard_and_not_the_pads(void **state)
{
    interact_pad_add(game, PAD, &dualsense);
    interact_window_key(game, KEY_SPACE, true, 0);
    interact_window_key(game, KEY_R, true, 0);
    assert_true(interact_set_typing(game, true));
    interact_window_key(game, KEY_R, false, 0);
    tap(KEY_ENTER, 0, 0);
    catch_up();
    assert_false(interact_held(game, 1, find("/action/jump")));
    assert_int_equal(presses("/action/reload") + presses("/action/chat"), 0);
    interact_pad_button(game, PAD, INTERACT_PAD_SOUTH, true, 0);
    catch_up();
    assert_int_equal(presses("/action/jump"), 1);
}

static void the_key_that_ends_the_typing_is_no_press_in_either_order(void **state)
{
    for (int is_late = 0; is_late < 2; is_late++) {
        interact_set_typing(game, true);
        double pressed = interact_now();
        if (!is_late)
            interact_window_key(game, KEY_ENTER, true, pressed);
        interact_set_typing(game, false);
        if (is_late)
            interact_window_key(game, KEY_ENTER, true, pressed);
        tap(KEY_Q, 0, 0);
        interact_window_key(game, KEY_ENTER, false, 0);
        catch_up();
        assert_int_equal(presses("/action/chat"), 0);
        tap(KEY_ENTER, 0, 0);
        catch_up();
        assert_int_equal(presses("/action/chat"), 1);
    }
}

static void typing_holds_in_a_new_daemon(void **state)
{
    interact_set_typing(game, true);
    restart_service();
    interact_window_key(game, KEY_ENTER, true, 0);
    catch_up();
    assert_int_equal(presses("/action/chat"), 0);

    interact_set_typing(game, false);
    catch_up();
    restart_service();
    tap(KEY_SPACE, 0, 0);
    catch_up();
    assert_int_equal(presses("/action/jump"), 1);
    assert_false(interact_held(game, 1, find("/action/chat")));
}

#define with_service(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        with_service(a_pad_brings_its_buttons_sticks_motion_and_touch),
        with_service(every_input_that_can_be_forwarded_is_accepted),
        with_service(prompts_follow_the_family_and_buttons_their_position),
        with_service(identical_pads_keep_their_players_and_what_they_hold_in_a_new_daemon),
        with_service(a_pad_with_the_ids_of_our_virtual_ones_waits_for_its_first_press),
        with_service(rumble_is_renewed_and_stops_with_the_focus_the_daemon_and_the_client),
        with_service(the_light_bar_is_set_and_given_back),
        with_service(keys_keep_their_times_while_the_daemon_is_stopped),
        with_service(after_a_long_frame_a_tap_is_still_a_tap_and_a_hold_a_hold),
        with_service(each_fixed_step_gets_its_own_presses),
        with_service(what_was_kept_for_later_is_not_lost_with_the_daemon),
        with_service(bad_stamps_count_as_now_and_time_never_goes_back),
        with_service(times_stay_on_the_games_clock_in_a_new_daemon),
        with_service(typing_rests_the_keyboard_and_not_the_pads),
        with_service(the_key_that_ends_the_typing_is_no_press_in_either_order),
        with_service(typing_holds_in_a_new_daemon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* libinteract against a real daemon: the private one that each client starts. */
#include "test.h"

#include <signal.h>

#include "game.h"

static void signal_daemon(int number)
{
    pid_t pid = daemon_pid();
    assert_true(pid > 0 && kill(pid, number) == 0);
}

static int connect_game(void **state)
{
    interact_options *options = make_options();
    interact_options_set_timeout(options, 3);
    *state = interact_connect(options, NULL);
    interact_options_destroy(options);
    assert_non_null(*state);
    add_device(*state, "keyboard");
    add_device(*state, "mouse");
    return 0;
}

static int disconnect_game(void **state)
{
    interact_disconnect(*state);
    return daemon_pid(); /* none may be left, not even as a zombie */
}

static void two_taps_between_polls_are_two_presses(void **state)
{
    interact_client *game = *state;
    interact_path jump = interact_find(game, "/action/jump");
    for (int i = 0; i < 4; i++)
        set_key(game, "space", i % 2 == 0);
    assert_true(interact_poll(game));
    assert_int_equal(interact_pressed(game, 1, jump), 2);
    assert_int_equal(interact_released(game, 1, jump), 2);
    assert_false(interact_held(game, 1, jump));
    assert_int_equal(interact_pressed(game, 2, jump), 0);
    interact_poll(game);
    assert_int_equal(interact_pressed(game, 1, jump) + interact_released(game, 1, jump), 0);
}

static void values_hold_still_between_polls_and_deltas_sum(void **state)
{
    interact_client *game = *state;
    interact_path move = interact_find(game, "/action/move");
    interact_path look = interact_find(game, "/action/look");
    set_key(game, "w", true);
    set_numbers(game, "mouse", "relative_move", (double[]){3, 1}, 2);
    set_numbers(game, "mouse", "relative_move", (double[]){3, -5}, 2);
    assert_near(interact_get_vec2(game, 1, move).y, 0);
    for (int frame = 0; frame < 2; frame++) {
        interact_poll(game);
        assert_near(interact_get_vec2(game, 1, move).y, 1);
        assert_near(interact_get_vec2(game, 1, look).x, frame ? 0 : 6);
        assert_near(interact_get_vec2(game, 1, look).y, frame ? 0 : -4);
    }
}

static void any_path_can_be_found(void **state)
{
    interact_client *game = *state;
    add_device(game, "spatial");
    set_numbers(game, "spatial", "head", (double[]){1, 2, 3, 0, 1, 0, 0}, 7);
    interact_path head = interact_find(game, "/dev/spatial/input/head");
    interact_path gyro = interact_find(game, "/dev/spatial/input/gamepad/gyro");
    interact_path wheel = interact_find(game, "/dev/mouse/input/scroll/y");
    interact_poll(game);
    interact_path active = interact_find(game, "/active-dev");
    assert_string_equal(interact_get_text(game, 1, active), "keyboard");

    set_numbers(game, "spatial", "gamepad/gyro", (double[]){0, 0, 2}, 3);
    set_numbers(game, "mouse", "scroll", (double[]){0, 1}, 2);
    set_numbers(game, "mouse", "scroll", (double[]){0, 1}, 2);
    interact_poll(game);
    interact_pose pose = interact_get_pose(game, 1, head);
    assert_true(pose.tracked && pose.position.z == 3 && pose.rotation[1] == 1);
    assert_false(interact_get_pose(game, 2, head).tracked);
    assert_near(interact_get_vec3(game, 1, gyro).z, 2);
    assert_near(interact_get_axis(game, 1, wheel), 2);
    assert_string_equal(interact_get_text(game, 1, active), "mouse");
}

static void wrong_handles_and_players_read_at_rest(void **state)
{
    interact_client *game = *state;
    interact_path jump = interact_find(game, "/action/jump");
    set_key(game, "space", true);
    interact_poll(game);
    assert_true(interact_held(game, 1, jump));
    assert_int_equal(interact_find(game, "/action/jmup"), INTERACT_NO_PATH);
    assert_false(interact_held(game, 1, INTERACT_NO_PATH) || interact_held(game, 1, 9999) ||
                 interact_held(game, 3, jump) || interact_held(game, -1, jump));
    assert_string_equal(interact_get_text(game, 1, jump), "");
}

static void events_come_in_order_and_last_one_poll(void **state)
{
    interact_client *game = *state;
    interact_poll(game);
    const interact_event *added = interact_next_event(game);
    const interact_event *joined = interact_next_event(game);
    assert_string_equal(interact_event_name(added), "device.added");
    assert_string_equal(interact_data_text(interact_data_get(interact_event_data(added), "class")),
                        "keyboard");
    assert_string_equal(interact_event_name(joined), "player.joined");
    assert_int_equal(interact_event_player(joined), 1);
    interact_poll(game);
    assert_null(interact_next_event(game));
}

/* Moves the clock, and returns what the low motor was last sent on the way; NAN if nothing. */
static double rumble_at(interact_client *game, double seconds)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_number(parameters, "t", seconds);
    call(game, "clock.advance", parameters);
    interact_poll(game);
    double low = NAN;
    for (const interact_event *event; (event = interact_next_event(game));) {
        const interact_data *data = interact_event_data(event);
        if (strcmp(interact_data_text(interact_data_get(data, "output")), "rumble") == 0)
            low = interact_data_number(interact_data_at(interact_data_get(data, "value"), 0));
    }
    return low;
}

static void a_pad_rumbles_as_long_and_as_hard_as_it_is_told(void **state)
{
    interact_client *game = *state;
    add_device(game, "gamepad");
    assert_true(interact_haptic(game, 1, "gamepad", 0.25F, 2));
    assert_true(rumble_at(game, 1.9) == 0.25);
    assert_true(rumble_at(game, 2.1) == 0);
    assert_true(interact_haptic_pattern(game, 1, "gamepad", "heartbeat", 0.5F));
    assert_true(fabs(rumble_at(game, 2.11) - 0.5 * 0.8) < 0.001);
    assert_true(interact_haptic_stop(game, 1));
    assert_true(rumble_at(game, 2.12) == 0);
}

static void the_descriptor_is_readable_just_while_there_is_news(void **state)
{
    interact_client *game = *state;
    assert_true(is_readable(game, 0)); /* of what the calls took off the socket */
    interact_poll(game);
    assert_false(is_readable(game, 0));
    interact_data *report = key_report("space", true);
    assert_true(interact_notify(game, "device.set", report));
    interact_data_destroy(report);
    assert_true(is_readable(game, 60000));
    interact_poll(game);
    assert_true(interact_held(game, 1, interact_find(game, "/action/jump")));
    assert_false(is_readable(game, 0));
}

static void sets_and_focus_switch_without_waiting(void **state)
{
    interact_client *game = *state;
    interact_path back = interact_find(game, "/action/back");
    interact_path jump = interact_find(game, "/action/jump");
    assert_true(interact_switch_set(game, 0, "menu", false));
    set_key(game, "esc", true);
    set_key(game, "space", true);
    assert_true(interact_set_focus(game, false));
    call(game, "status", NULL);
    interact_poll(game);
    assert_int_equal(interact_pressed(game, 1, back), 0);
    assert_int_equal(interact_released(game, 1, jump), 1);
}

static void a_reply_that_takes_its_time_comes_as_an_event(void **state)
{
    interact_client *game = *state;
    uint32_t id = interact_send(game, "binding.capture", NULL);
    interact_poll(game);
    set_key(game, "j", true);
    interact_poll(game);
    const interact_event *event;
    while ((event = interact_next_event(game)) && strcmp(interact_event_name(event), "reply") != 0)
        continue;
    assert_non_null(event);
    const interact_data *reply = interact_event_data(event);
    assert_int_equal(interact_data_integer(interact_data_get(reply, "id")), id);
    assert_string_equal(
        interact_data_text(interact_data_get(interact_data_get(reply, "result"), "inputs")), "j");
}

static void a_reload_keeps_handles_and_a_failed_one_keeps_everything(void **state)
{
    interact_client *game = *state;
    interact_path jump = interact_find(game, "/action/jump");
    interact_path move = interact_find(game, "/action/move");
    set_key(game, "space", true);
    assert_false(interact_reload(game, "function startup() error('no') end", NULL, NULL));
    interact_poll(game);
    assert_true(interact_held(game, 1, jump));

    assert_true(interact_reload(game,
                                "function startup() interact.action('move', 'axis')\n"
                                "interact.action('jump', 'button') end",
                                "[keyboard]\njump = j\nmove = j", NULL));
    set_key(game, "j", true);
    interact_poll(game);
    assert_true(interact_released(game, 1, jump) && interact_held(game, 1, jump));
    assert_near(interact_get_axis(game, 1, move), 1);
}

static void a_game_that_stalls_loses_no_press(void **state)
{
    enum {
        PRESSES = 20000
    };
    interact_client *game = *state;
    interact_path jump = interact_find(game, "/action/jump");
    interact_data *reports[] = {key_report("space", true), key_report("space", false)};
    for (int i = 0; i < 2 * PRESSES; i++)
        assert_true(interact_notify(game, "device.set", reports[i % 2]));
    unsigned presses = 0;
    unsigned releases = 0;
    while (releases < PRESSES && is_readable(game, 60000) && interact_poll(game)) {
        presses += interact_pressed(game, 1, jump);
        releases += interact_released(game, 1, jump);
    }
    assert_int_equal(presses, PRESSES);
    assert_int_equal(releases, PRESSES);
    interact_data_destroy(reports[0]);
    interact_data_destroy(reports[1]);
}

static void losing_the_daemon_releases_everything(void **state)
{
    interact_client *game = *state;
    interact_path jump = interact_find(game, "/action/jump");
    set_key(game, "space", true);
    interact_poll(game);
    signal_daemon(SIGKILL);
    assert_true(is_readable(game, 60000));
    assert_false(interact_poll(game));
    assert_int_equal(interact_released(game, 1, jump), 1);
    assert_string_equal(interact_event_name(interact_next_event(game)), "disconnected");
    assert_false(is_readable(game, 0));

    interact_error *error;
    assert_false(interact_call(game, "status", NULL, NULL, &error));
    assert_string_equal(interact_error_code(error), "disconnected");
    interact_error_destroy(error);
}

static void a_frozen_daemon_times_a_call_out_and_never_holds_a_poll(void **state)
{
    interact_client *game = *state;
    signal_daemon(SIGSTOP);
    interact_error *error;
    assert_false(interact_call(game, "device.list", NULL, NULL, &error));
    assert_string_equal(interact_error_code(error), "timeout");
    interact_error_destroy(error);
    assert_true(interact_poll(game));

    signal_daemon(SIGCONT);
    interact_data *status;
    assert_true(interact_call(game, "status", NULL, &status, NULL));
    assert_int_equal(interact_data_integer(interact_data_get(status, "protocol")), 1);
    interact_data_destroy(status);
}

static void assert_connect_fails(interact_options *options, const char *code, const char *part)
{
    interact_error *error;
    assert_null(interact_connect(options, &error));
    assert_string_equal(interact_error_code(error), code);
    assert_contains(interact_error_message(error), part);
    interact_error_destroy(error);
    interact_options_destroy(options);
}

static void failures_say_why(void **state)
{
    interact_options *options = make_options();
    interact_options_set_script(options, "\n\nnonsense");
    assert_connect_fails(options, "script", "script.lua:3: ");
    options = make_options();
    interact_options_set_private_daemon(options, false);
    assert_connect_fails(options, "no_service", "/nonexistent/socket");
    options = make_options();
    interact_options_set_daemon_path(options, "/nonexistent/interactd");
    assert_connect_fails(options, "no_service", "/nonexistent/interactd");

    interact_data *parameters = interact_data_create();
    interact_data_add_bool(parameters, NULL, true);
    interact_error *error;
    assert_false(interact_call(*state, "status", parameters, NULL, &error));
    assert_contains(interact_error_message(error), "needs a key");
    interact_error_destroy(error);
    interact_data_destroy(parameters);
}

static void a_tool_that_opens_its_own_session_gets_change_events(void **state)
{
    interact_options *options = interact_options_create(NULL);
    interact_options_set_socket(options, "/nonexistent/socket");
    interact_options_set_daemon_path(options, INTERACTD);
    interact_options_set_manual_clock(options, true);
    interact_options_set_change_events(options, true);
    interact_client *tool = interact_connect(options, NULL);
    interact_options_destroy(options);
    assert_non_null(tool);
    interact_data *session = interact_data_create();
    interact_data_add_text(session, "app", "tool");
    interact_data_add_text(session, "stock", "platformer");
    interact_data_add_text(session, "clock", "manual");
    call(tool, "session.open", session);
    add_device(tool, "keyboard");
    set_key(tool, "space", true);

    int jumps = 0;
    interact_poll(tool);
    for (const interact_event *event; (event = interact_next_event(tool));) {
        const interact_data *path = interact_data_get(interact_event_data(event), "path");
        jumps += path && strcmp(interact_data_text(path), "/action/jump") == 0;
    }
    assert_int_equal(jumps, 1);
    interact_disconnect(tool);
}

#define with_game(test) cmocka_unit_test_setup_teardown(test, connect_game, disconnect_game)

int main(void)
{
    const struct CMUnitTest tests[] = {
        with_game(two_taps_between_polls_are_two_presses),
        with_game(values_hold_still_between_polls_and_deltas_sum),
        with_game(any_path_can_be_found),
        with_game(wrong_handles_and_players_read_at_rest),
        with_game(events_come_in_order_and_last_one_poll),
        with_game(a_pad_rumbles_as_long_and_as_hard_as_it_is_told),
        with_game(the_descriptor_is_readable_just_while_there_is_news),
        with_game(sets_and_focus_switch_without_waiting),
        with_game(a_reply_that_takes_its_time_comes_as_an_event),
        with_game(a_reload_keeps_handles_and_a_failed_one_keeps_everything),
        with_game(a_game_that_stalls_loses_no_press),
        with_game(losing_the_daemon_releases_everything),
        with_game(a_frozen_daemon_times_a_call_out_and_never_holds_a_poll),
        with_game(failures_say_why),
        cmocka_unit_test(a_tool_that_opens_its_own_session_gets_change_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

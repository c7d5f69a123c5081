/* How libinteract tells a daemon that hangs from one that is only slow, and what it does then. */
#include "test.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <unistd.h>

#include "live_game.h"

static void a_hang_in_mid_press_releases_the_button_and_tells_the_game(void **state)
{
    connect_game(false);
    set_key(game, "space", true);
    run_for(PAST_PATIENCE);
    assert_true(interact_held(game, 1, jump));
    assert_int_equal(seen.losses, 0);

    freeze(service.pid);
    run_until(false);
    assert_int_equal(seen.releases, 1);
    assert_int_equal(seen.losses, 1);
    kill(service.pid, SIGCONT);
    run_until(true);
}

static void a_hang_with_a_pushed_stick_centres_it(void **state)
{
    connect_game(false);
    assert_true(interact_reload(game, NULL, "[gamepad]\nmove = thumbstick_left", NULL));
    add_device(game, "gamepad");
    add_window_device("cursor");
    forward_pair("cursor", "mouse", 0.5, 0.5);
    forward_pair("gamepad", "thumbstick_left", 1, 0);
    run_for(PAST_PATIENCE);
    assert_near(interact_get_vec2(game, 1, move).x, 1);
    freeze(service.pid);
    run_until(false);
    assert_near(interact_get_vec2(game, 1, move).x, 0);
}

static void a_call_that_waits_for_a_hung_daemon_fails_before_its_timeout(void **state)
{
    connect_game(false);
    freeze(service.pid);
    interact_error *error;
    assert_false(interact_call(game, "device.list", NULL, NULL, &error));
    assert_string_equal(interact_error_code(error), "disconnected");
    interact_error_destroy(error);
    run_until(false);
}

static void a_client_whose_motors_run_is_told_of_a_hang(void **state)
{
    connect_game(false);
    interact_client *bridge = connect_bridge();
    interact_data *pad = interact_data_create();
    interact_data_add_text(pad, "device", "pad");
    interact_data_add_text(pad, "class", "gamepad");
    interact_data_add_bool(pad, "shared", true);
    call(bridge, "device.add", pad);
    assert_true(interact_haptic(game, 1, "gamepad", 1, 600));
    catch_up();
    assert_true(interact_haptic_stop(game, 1));
    poll_until_quiet(bridge);

    assert_true(interact_haptic(game, 1, "gamepad", 1, 600));
    assert_true(is_readable(bridge, PATIENCE));
    freeze(service.pid);
    poll_until(bridge, false);
    interact_disconnect(bridge);
}

static void a_game_that_holds_nothing_stops_asking(void **state)
{
    connect_game(false);
    assert_true(
        interact_reload(game, NULL, "[keyboard]\njump = space\n[cursor]\nmove = mouse", NULL));
    add_window_device("cursor");
    add_device(game, "gamepad");
    interact_path stick = interact_find(game, "/dev/gamepad/input/thumbstick_left");
    interact_path prompt = interact_find(game, "/action/jump/prompt");
    interact_path inside = interact_find(game, "/dev/cursor/input/mouse/active");
    interact_data *report = interact_data_create();
    interact_data_add_text(report, "device", "cursor");
    interact_data_add_bool(interact_data_add_map(report, "values"), "mouse/active", true);
    forward(report);
    forward_pair("cursor", "mouse", 0.75, 0.75);
    forward_pair("gamepad", "thumbstick_left", 0.125, 0);
    forward_tap();

    poll_until_quiet(game);
    assert_near(interact_get_vec2(game, 1, stick).x, 0.125);
    assert_string_equal(interact_get_text(game, 1, prompt), "Space");
    assert_true(interact_held(game, 1, inside));
    assert_true(interact_get_vec2(game, 1, move).x > 0.5);

    /* A stick that drifts is no reason either, with no cursor to account for it. */
    interact_data *cursor = interact_data_create();
    interact_data_add_text(cursor, "device", "cursor");
    call(game, "device.remove", cursor);
    poll_until_quiet(game);
}

static void a_stall_of_the_game_and_the_daemon_together_is_no_hang(void **state)
{
    connect_game(false);
    set_key(game, "space", true);
    catch_up();
    freeze(service.pid);
    usleep(300000);
    run_frame(); /* which pings */
    usleep((useconds_t)(PAST_PATIENCE * 1e6));
    assert_true(run_frame());
    kill(service.pid, SIGCONT);
    run_for(PAST_PATIENCE);
    assert_int_equal(seen.losses, 0);
    assert_true(interact_held(game, 1, jump));
}

/* Saves wait for a lock on the settings folder. */
static void a_daemon_that_is_busy_with_our_own_call_is_no_hang(void **state)
{
    connect_game(false);
    set_key(game, "space", true);
    call(game, "app.list", NULL); /* the settings folder is there after this */
    char path[128];
    snprintf(path, sizeof path, "%s/interact", service.folder);
    int folder = open(path, O_RDONLY | O_CLOEXEC);
    assert_int_equal(flock(folder, LOCK_EX), 0);

    interact_data *profile = interact_data_create();
    interact_data_add_text(profile, "profile", "sam");
    assert_true(interact_send(game, "profile.create", profile));
    interact_data_destroy(profile);
    forward_key("space", false);
    run_for(PAST_PATIENCE);
    assert_true(interact_held(game, 1, jump)); /* the release still waits behind the save */
    close(folder);
    catch_up();
    assert_int_equal(seen.releases, 1);
    assert_int_equal(seen.losses, 0);
}

#define SAY(socket, bytes)                                                                         \
    assert_int_equal(write(socket, bytes, sizeof(bytes) - 1), sizeof(bytes) - 1)

/* No real daemon can be made to stay in slow work, so this test speaks for one. */
static void a_daemon_that_has_warned_of_slow_work_is_no_hang(void **state)
{
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    SAY(ends[1], "\x94\x01\xce\x7f\xff\xff\xff\xc0\x80"); /* the answer to the first ping */
    SAY(ends[1], "\x94\x01\x01\xc0\x80");                 /* and to session.open */
    interact_options *options = make_options();
    interact_options_set_manual_clock(options, false);
    interact_options_set_descriptor(options, ends[0]);
    game = interact_connect(options, NULL);
    interact_options_destroy(options);
    assert_non_null(game);
    forward_tap();

    SAY(ends[1], "\x93\x02\xa4"
                 "busy"
                 "\x91\x81\xa8"
                 "blocking"
                 "\xc3");
    for (double end = now() + PAST_PATIENCE; now() < end; is_readable(game, 10))
        assert_true(interact_poll(game));
    SAY(ends[1], "\x93\x02\xa4"
                 "busy"
                 "\x91\x81\xa8"
                 "blocking"
                 "\xc2");
    poll_until(game, false);
    close(ends[1]);
}

static void a_hung_private_daemon_is_replaced(void **state)
{
    service_stop(&service, SIGTERM);
    connect_game(true);
    pid_t first = daemon_pid();
    freeze(first);
    forward_tap();
    run_until(false);
    run_until(true);
    catch_up();
    assert_int_equal(seen.presses, 1);
    assert_int_not_equal(kill(first, 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        with_service(a_hang_in_mid_press_releases_the_button_and_tells_the_game),
        with_service(a_hang_with_a_pushed_stick_centres_it),
        with_service(a_call_that_waits_for_a_hung_daemon_fails_before_its_timeout),
        with_service(a_client_whose_motors_run_is_told_of_a_hang),
        with_service(a_game_that_holds_nothing_stops_asking),
        with_service(a_stall_of_the_game_and_the_daemon_together_is_no_hang),
        with_service(a_daemon_that_is_busy_with_our_own_call_is_no_hang),
        with_service(a_daemon_that_has_warned_of_slow_work_is_no_hang),
        with_service(a_hung_private_daemon_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

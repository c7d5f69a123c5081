/* libinteract while its daemon hangs or is only slow, and what a window forwards meanwhile. */
#include "test.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "game.h"

/* In seconds: longer than the library waits for a daemon that says nothing. */
static const double PAST_PATIENCE = 1.5;

static struct service service;
static interact_client *game;
static interact_path jump;
static interact_path move;

/* What the polls of the game have shown. */
static struct tally {
    unsigned presses;
    unsigned releases;
    unsigned losses;
    unsigned failures;
    double look;
} seen;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static bool run_frame(void)
{
    bool connected = interact_poll(game);
    seen.presses += interact_pressed(game, 1, jump);
    seen.releases += interact_released(game, 1, jump);
    seen.look += interact_get_vec2(game, 1, interact_find(game, "/action/look")).x;
    for (const interact_event *event; (event = interact_next_event(game));) {
        seen.losses += strcmp(interact_event_name(event), "disconnected") == 0;
        seen.failures += strcmp(interact_event_name(event), "call.failed") == 0;
    }
    return connected;
}

/* Like the manual's first program, these poll only when the descriptor says so. */
static void run_until(bool connected)
{
    do
        assert_true(is_readable(game, PATIENCE));
    while (run_frame() != connected);
}

static void run_for(double seconds)
{
    for (double end = now() + seconds; now() < end;) {
        if (is_readable(game, 10))
            run_frame();
    }
}

static void catch_up(void)
{
    call(game, "status", NULL);
    run_frame();
}

static void add_window_device(const char *class_name)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "device", class_name);
    interact_data_add_text(parameters, "class", class_name);
    interact_data_add_bool(parameters, "fallback", true);
    interact_data_add_bool(parameters, "wayland", true);
    call(game, "device.add", parameters);
}

static void forward(interact_data *report)
{
    assert_true(interact_notify(game, "device.set", report));
    interact_data_destroy(report);
}

static void forward_key(const char *key, bool down)
{
    forward(key_report(key, down));
}

static void forward_tap(void)
{
    forward_key("space", true);
    forward_key("space", false);
}

static void forward_pair(const char *device, const char *input, double x, double y)
{
    interact_data *report = interact_data_create();
    interact_data_add_text(report, "device", device);
    interact_data *pair = interact_data_add_list(interact_data_add_map(report, "values"), input);
    interact_data_add_number(pair, NULL, x);
    interact_data_add_number(pair, NULL, y);
    forward(report);
}

static void connect_game(bool may_stand_in)
{
    interact_options *options = make_options();
    interact_options_set_socket(options, NULL);
    interact_options_set_manual_clock(options, false);
    interact_options_set_private_daemon(options, may_stand_in);
    interact_options_set_timeout(options, PATIENCE / 1000.0);
    game = interact_connect(options, NULL);
    interact_options_destroy(options);
    assert_non_null(game);
    jump = interact_find(game, "/action/jump");
    move = interact_find(game, "/action/move");
    add_window_device("keyboard");
    add_window_device("mouse");
    catch_up();
}

static void freeze(pid_t pid)
{
    assert_true(pid > 0 && kill(pid, SIGSTOP) == 0);
    assert_int_equal(waitpid(pid, NULL, WUNTRACED), pid);
}

static bool has_private_daemon(void)
{
    char text[64];
    snprintf(text, sizeof text, "/proc/self/task/%d/children", (int)getpid());
    FILE *file = fopen(text, "r");
    assert_non_null(file);
    size_t children = 0;
    while (fscanf(file, "%63s", text) == 1)
        children++;
    fclose(file);
    return children > (service.pid ? 1 : 0);
}

static int set_up(void **state)
{
    seen = (struct tally){0};
    service_init(&service);
    service_start(&service);
    return 0;
}

static int tear_down(void **state)
{
    interact_disconnect(game);
    if (service.pid)
        kill(service.pid, SIGCONT);
    service_finish(&service);
    return daemon_pid();
}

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

static void keys_that_a_hung_service_got_reach_the_stand_in(void **state)
{
    connect_game(true);
    forward_tap();
    catch_up();
    freeze(service.pid);
    forward_tap();
    forward_pair("mouse", "relative_move", 7, 0);
    run_until(false);
    forward_tap();
    run_until(true);
    catch_up();
    assert_int_equal(seen.presses, 3);
    assert_int_equal(seen.releases, 3);
    assert_near(seen.look, 7);

    /* The socket of the frozen service takes connections all the while. */
    run_for(PAST_PATIENCE);
    assert_int_equal(seen.losses, 1);
    assert_true(has_private_daemon());

    kill(service.pid, SIGCONT);
    run_until(false);
    forward_tap();
    run_until(true);
    catch_up();
    assert_int_equal(seen.presses, 4);
    assert_int_equal(seen.failures, 0);
    assert_false(has_private_daemon());
}

static void a_key_that_stays_down_works_again_in_the_stand_in(void **state)
{
    connect_game(true);
    forward_key("w", true);
    catch_up();
    service_stop(&service, SIGKILL);
    run_until(false);
    assert_near(interact_get_vec2(game, 1, move).y, 0);
    run_until(true);
    catch_up();
    assert_near(interact_get_vec2(game, 1, move).y, 1);

    forward_key("w", false);
    catch_up();
    assert_near(interact_get_vec2(game, 1, move).y, 0);
}

static void a_key_that_was_let_go_in_any_way_does_not_come_back(void **state)
{
    connect_game(false);
    assert_true(interact_reload(game, NULL, "[keyboard]\nmove.up = w, i", NULL));
    forward_key("w", true);
    forward_key("i", true);
    set_key(game, "i", false);
    catch_up();
    service_stop(&service, SIGKILL);
    run_until(false);
    forward_key("w", false);
    service_start(&service);
    run_until(true);
    catch_up();
    assert_near(interact_get_vec2(game, 1, move).y, 0);
}

static void old_presses_are_dropped(void **state)
{
    connect_game(false);
    service_stop(&service, SIGKILL);
    run_until(false);
    forward_tap();
    run_for(5.1);
    service_start(&service);
    run_until(true);
    catch_up();
    assert_int_equal(seen.presses, 0);
}

static void a_service_that_is_back_at_once_needs_no_stand_in(void **state)
{
    connect_game(true);
    service_stop(&service, SIGKILL);
    forward_tap();
    service_start(&service);
    interact_client *bridge = connect_bridge();
    call(bridge, "status", NULL);
    interact_disconnect(bridge);
    run_until(false);
    run_until(true);
    catch_up();
    assert_int_equal(seen.presses, 1);
    assert_int_equal(seen.losses, 1);
    assert_false(has_private_daemon());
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

static void a_refused_report_is_an_event(void **state)
{
    connect_game(false);
    forward_key("spcae", true);
    catch_up();
    assert_int_equal(seen.failures, 1);
}

static long sleeps(void)
{
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_nvcsw;
}

/* The daemon is frozen, so a poll that waits has to sleep. tests/bench has the times. */
static void only_the_poll_after_a_report_waits_for_it(void **state)
{
    connect_game(false);
    freeze(service.pid);
    for (int tries = 0;; tries++) {
        assert_true(tries < 100);
        forward_tap();
        long before = sleeps();
        assert_true(interact_poll(game));
        if (sleeps() > before)
            break;
    }
    long before = sleeps();
    interact_poll(game);
    assert_int_equal(sleeps(), before);
}

/* A loaded machine can keep the daemon from running for a millisecond, but not every time. */
/* Returns the seconds that the poll took. */
static double await_tap(double seconds)
{
    forward_tap();
    interact_await_reports(game, seconds);
    double start = now();
    run_frame();
    return now() - start;
}

static void a_longer_wait_is_not_repeated_for_a_daemon_that_stays_behind(void **state)
{
    connect_game(false);
    freeze(service.pid);
    assert_true(await_tap(0.1) >= 0.099);
    double shortest = 1;
    for (int frame = 0; frame < 5; frame++) {
        double seconds = await_tap(0.1);
        if (seconds < shortest)
            shortest = seconds;
    }
    assert_true(shortest < 0.099);

    kill(service.pid, SIGCONT);
    catch_up();
    freeze(service.pid);
    assert_true(await_tap(0.1) >= 0.099);
}

static void a_forwarded_press_shows_in_the_next_poll(void **state)
{
    connect_game(false);
    for (int tries = 0;; tries++) {
        assert_true(tries < 1000);
        for (int i = 0; i < 10; i++)
            forward_key("q", i % 2 == 0);
        forward_tap();
        assert_true(interact_poll(game));
        if (interact_released(game, 1, jump) == 1)
            break;
        catch_up();
    }
}

#define with_service(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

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
        with_service(keys_that_a_hung_service_got_reach_the_stand_in),
        with_service(a_key_that_stays_down_works_again_in_the_stand_in),
        with_service(a_key_that_was_let_go_in_any_way_does_not_come_back),
        with_service(old_presses_are_dropped),
        with_service(a_service_that_is_back_at_once_needs_no_stand_in),
        with_service(a_hung_private_daemon_is_replaced),
        with_service(a_refused_report_is_an_event),
        with_service(only_the_poll_after_a_report_waits_for_it),
        with_service(a_longer_wait_is_not_repeated_for_a_daemon_that_stays_behind),
        with_service(a_forwarded_press_shows_in_the_next_poll),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

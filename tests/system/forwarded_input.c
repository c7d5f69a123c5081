/* What a window forwards: it shows in the next poll, and is not lost with the service. */
#include "test.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "live_game.h"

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

static void lose_and_regain_service(void (*meanwhile)(void))
{
    service_stop(&service, SIGKILL);
    run_until(false);
    service_start(&service);
    if (meanwhile)
        meanwhile();
    run_until(true);
    catch_up();
}

static void press_anew(void)
{
    forward_key("space", false);
    forward_key("space", true);
}

static void a_key_that_stays_down_is_not_pressed_again(void **state)
{
    connect_game(false);
    forward_key("space", true);
    catch_up();
    for (int round = 0; round < 2; round++) {
        lose_and_regain_service(NULL);
        assert_true(interact_held(game, 1, jump));
        assert_int_equal(seen.presses, 1);
    }
    lose_and_regain_service(press_anew);
    assert_int_equal(seen.presses, 2);
    press_anew();
    catch_up();
    assert_int_equal(seen.presses, 3);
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

/* A loaded machine can keep the daemon from running for a millisecond, but not every time. */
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        with_service(keys_that_a_hung_service_got_reach_the_stand_in),
        with_service(a_key_that_stays_down_works_again_in_the_stand_in),
        with_service(a_key_that_stays_down_is_not_pressed_again),
        with_service(a_key_that_was_let_go_in_any_way_does_not_come_back),
        with_service(old_presses_are_dropped),
        with_service(a_service_that_is_back_at_once_needs_no_stand_in),
        with_service(a_refused_report_is_an_event),
        with_service(only_the_poll_after_a_report_waits_for_it),
        with_service(a_longer_wait_is_not_repeated_for_a_daemon_that_stays_behind),
        with_service(a_forwarded_press_shows_in_the_next_poll),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/*
 * Kills the daemon under a game that holds a key, and starts another after a random pause. The
 * delay counts from that start to a press that reaches the game.
 *
 * Usage: test-kills [COUNT]
 */
#include "test.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"
#include "game.h"

static long count = 30;
static struct service service;
static interact_client *game;
static interact_path jump;
static unsigned presses;
static unsigned releases;

static double milliseconds(void)
{
    return microseconds() / 1000;
}

static bool run_frame(void)
{
    bool connected = interact_poll(game);
    presses += interact_pressed(game, 1, jump);
    releases += interact_released(game, 1, jump);
    assert_true(connected || !interact_held(game, 1, jump));
    return connected;
}

static void run_for(double time)
{
    for (double end = milliseconds() + time; milliseconds() < end; is_readable(game, 1))
        run_frame();
}

static void run_until(bool connected)
{
    while (run_frame() != connected)
        assert_true(is_readable(game, PATIENCE));
}

static double kill_and_return(uint64_t *seed)
{
    service_stop(&service, SIGKILL);
    run_until(false);
    assert_int_equal(presses, releases);

    /* Some daemons die before the game has got back to where it was. */
    if (random_below(seed, 4) == 0) {
        service_start(&service);
        run_for((double)random_below(seed, 15));
        service_stop(&service, SIGKILL);
        run_until(false);
    }
    run_for((double)random_below(seed, random_below(seed, 4) ? 20 : 400));
    double start = milliseconds();
    service_start(&service);
    run_until(true);
    set_key(game, "space", true);
    run_frame();
    assert_int_equal(interact_pressed(game, 1, jump), 1);
    return milliseconds() - start;
}

static void nothing_sticks_and_input_comes_back(void **state)
{
    interact_options *options = make_options();
    interact_options_set_socket(options, NULL);
    interact_options_set_manual_clock(options, false);
    interact_options_set_private_daemon(options, false);
    game = interact_connect(options, NULL);
    interact_options_destroy(options);
    assert_non_null(game);
    jump = interact_find(game, "/action/jump");
    add_device(game, "keyboard");
    set_key(game, "space", true);

    uint64_t seed = 1;
    double *delays = calloc((size_t)count, sizeof *delays);
    for (long i = 0; delays && i < count; i++)
        delays[i] = kill_and_return(&seed);
    assert_int_equal(presses, count + 1);
    if (delays) {
        printf("  %ld kills: input back after %.0f ms at the median, %.0f ms at the longest\n",
               count, percentile(delays, (size_t)count, 50),
               percentile(delays, (size_t)count, 100));
    }
    free(delays);
    interact_disconnect(game);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        count = strtol(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_sticks_and_input_comes_back),
    };
    service_init(&service);
    service_start(&service);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    service_finish(&service);
    return failures;
}

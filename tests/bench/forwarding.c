/*
 * A game at 250 frames a second forwards a key in each frame, and polls. This counts the presses
 * and releases that show in that very poll, and times the poll.
 */
#include "test.h"

#include "bench.h"
#include "game.h"

enum {
    FRAMES = 2000,
    FROZEN_FRAMES = 100,
    FRAME_MICROSECONDS = 4000,
};

static interact_client *game;
static double times[FRAMES];

/* Returns in how many frames the action followed the key. */
static int run_frames(const char *key, int count)
{
    interact_path jump = interact_find(game, "/action/jump");
    int shown = 0;
    for (int frame = 0; frame < count; frame++) {
        bool down = frame % 2 == 0;
        interact_data *report = key_report(key, down);
        usleep(FRAME_MICROSECONDS);
        require(interact_notify(game, "device.set", report), "cannot report");
        double start = microseconds();
        require(interact_poll(game), "the daemon is gone");
        times[frame] = microseconds() - start;
        shown += interact_held(game, 1, jump) == down &&
                 (down ? interact_pressed : interact_released)(game, 1, jump) > 0;
        interact_data_destroy(report);
    }
    return shown;
}

static void print_times(const char *what, size_t count)
{
    printf("  a poll after %s: median %.0f us, 99th percentile %.0f us\n", what,
           percentile(times, count, 50), percentile(times, count, 99));
}

int main(void)
{
    struct service service;
    service_init(&service);
    service_start(&service);
    interact_options *options = make_options();
    interact_options_set_socket(options, NULL);
    interact_options_set_manual_clock(options, false);
    game = interact_connect(options, NULL);
    interact_options_destroy(options);
    require(game, "cannot connect");
    add_device(game, "keyboard");

    printf("Forwarded keys that show in the next poll: %d of %d\n", run_frames("space", FRAMES),
           FRAMES);
    print_times("a bound key", FRAMES);
    run_frames("q", FRAMES);
    print_times("a key that changes nothing", FRAMES);
    kill(service.pid, SIGSTOP);
    run_frames("space", FROZEN_FRAMES);
    print_times("a key to a frozen daemon", FROZEN_FRAMES);
    kill(service.pid, SIGCONT);

    interact_disconnect(game);
    service_finish(&service);
    return EXIT_SUCCESS;
}

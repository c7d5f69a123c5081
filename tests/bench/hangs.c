/*
 * Freezes or kills the service under a game that holds a key, and times how long the game takes to
 * let go, and to hear a key that it forwarded at that moment. The game runs at 60 frames a second.
 */
#include "test.h"

#include "bench.h"
#include "game.h"

enum {
    ROUNDS = 15,
    FRAME_MICROSECONDS = 16667,
};

static struct service service;
static interact_client *game;

static void run_frame(void)
{
    usleep(FRAME_MICROSECONDS);
    interact_poll(game);
}

static void connect_game(void)
{
    interact_options *options = make_options();
    interact_options_set_socket(options, NULL);
    interact_options_set_manual_clock(options, false);
    game = interact_connect(options, NULL);
    interact_options_destroy(options);
    require(game, "cannot connect");
    add_device(game, "keyboard");
}

static void run_round(int signal_number, int round, double *out_rest, double *out_back)
{
    service_start(&service);
    connect_game();
    interact_path jump = interact_find(game, "/action/jump");
    interact_path move = interact_find(game, "/action/move");
    set_key(game, "w", true);
    for (int frame = 0; frame <= round; frame++) /* so that the signal meets each phase of pings */
        run_frame();

    double start = microseconds();
    kill(service.pid, signal_number);
    interact_data *report = key_report("space", true);
    require(interact_notify(game, "device.set", report), "cannot report");
    interact_data_destroy(report);
    while (interact_get_vec2(game, 1, move).y != 0)
        run_frame();
    *out_rest = (microseconds() - start) / 1000;
    while (!interact_pressed(game, 1, jump)) {
        require(microseconds() - start < PATIENCE * 1000.0, "the key is lost");
        run_frame();
    }
    *out_back = (microseconds() - start) / 1000;
    interact_disconnect(game);
    service_stop(&service, SIGKILL);
}

static void measure(const char *name, int signal_number)
{
    double rest[ROUNDS];
    double back[ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        run_round(signal_number, round, &rest[round], &back[round]);
    printf("After %s: at rest in %.0f ms at the median, %.0f at the longest; "
           "a forwarded key shows in %.0f and %.0f\n",
           name, percentile(rest, ROUNDS, 50), percentile(rest, ROUNDS, 100),
           percentile(back, ROUNDS, 50), percentile(back, ROUNDS, 100));
}

int main(void)
{
    service_init(&service);
    measure("SIGSTOP", SIGSTOP);
    measure("SIGKILL", SIGKILL);
    service_finish(&service);
    return EXIT_SUCCESS;
}

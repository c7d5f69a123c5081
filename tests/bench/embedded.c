/*
 * The time from a forwarded event to its action in a game with the embedded core: one call that
 * forwards, one poll, and the read of the action. Beside it stands the trip through a bare relay,
 * which is the least that any service on a socket costs.
 */
#include <interact_window.h>

#include "bench_game.h"

enum {
    ROUNDS = 101,
    TRIPS_PER_ROUND = 1000,
    KEY_A = 4,
    PAD = 1,
};

static interact_client *game;
static interact_path action;
static int relay_in;
static int relay_out;

static void poll_and_check(bool down)
{
    interact_poll(game);
    require(interact_held(game, 1, action) == down, "the action does not follow");
}

static void forward_key(bool down)
{
    interact_window_key(game, KEY_A, down, 0);
    poll_and_check(down);
}

static void forward_button(bool down)
{
    interact_pad_button(game, PAD, INTERACT_PAD_SOUTH, down, 0);
    poll_and_check(down);
}

static void only_poll(bool down)
{
    poll_and_check(false);
}

static void relay(bool down)
{
    require(write(relay_in, &down, 1) == 1 && read(relay_out, &down, 1) == 1, "the relay is gone");
}

static struct contender {
    const char *name;
    void (*trip)(bool down);
    double times[ROUNDS];
} contenders[] = {
    {.name = "a bare relay", .trip = relay},
    {.name = "a key to its action", .trip = forward_key},
    {.name = "a pad's button to its action", .trip = forward_button},
    {.name = "a poll with nothing new", .trip = only_poll},
};

static void start_game(void)
{
    interact_options *options = make_bench_options();
    interact_options_set_socket(options, "/nonexistent");
    interact_options_set_profiles(options, false);
    interact_options_set_remembered(options, false);
    interact_error *error;
    game = interact_connect(options, &error);
    require(game, interact_error_message(error));
    interact_options_destroy(options);
    action = interact_find(game, "/action/action1");
    require(interact_window_attach(game, false), "cannot attach the window");
    require(interact_pad_add(game, PAD, &(interact_pad_info){.name = "Pad"}), "cannot add the pad");
}

int main(void)
{
    int ends[2];
    require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, "cannot make sockets");
    relay_in = ends[0];
    relay_out = start_relay(ends[1]);
    start_game();

    size_t count = sizeof contenders / sizeof contenders[0];
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < count; i++) {
            double start = microseconds();
            for (int trip = 0; trip < TRIPS_PER_ROUND; trip++)
                contenders[i].trip(trip % 2 == 0);
            contenders[i].times[round] = (microseconds() - start) / TRIPS_PER_ROUND;
        }
    }

    puts("With the embedded core, the median of:");
    double relayed = percentile(contenders[0].times, ROUNDS, 50);
    for (size_t i = 0; i < count; i++) {
        double median = percentile(contenders[i].times, ROUNDS, 50);
        printf("  %s: %.2f us, %.3f of the relay\n", contenders[i].name, median, median / relayed);
    }
    interact_disconnect(game);
    return EXIT_SUCCESS;
}

/*
 * The delay from a device's report to the game, beside that of a process which only passes the same
 * bytes from one socket to another. The two take turns, so whatever else the machine does hits
 * both.
 *
 * A game of 64 players, all but one of them idle, takes its turn too.
 *
 * Usage: bench-latency SOCKET PAUSE [TABLE], with a daemon on the socket, microseconds between
 * reports, and a file for every percentile.
 */
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include <interact.h>

#include "address.h"
#include "bench_game.h"
#include "writer.h"

enum {
    CROWD = 64,
    ROUNDS = 40,
    TRIPS_PER_ROUND = 250,
    TRIPS = ROUNDS * TRIPS_PER_ROUND,
};

struct route {
    int in;
    int out;
    interact_client *game; /* NULL for the relay */
    interact_path action;
    double delays[TRIPS];
    size_t count;
};

static void send_all(int fd, const struct writer *writer)
{
    size_t size = buffer_size(&writer->buffer);
    require(write(fd, buffer_bytes(&writer->buffer), size) == (ssize_t)size, "cannot write");
}

static void open_relay(struct route *route)
{
    int in[2];
    require(socketpair(AF_UNIX, SOCK_STREAM, 0, in) == 0, "cannot make sockets");
    route->in = in[0];
    route->out = start_relay(in[1]);
}

static void set_focus(const struct route *route, bool focused)
{
    require(!route->game || (interact_set_focus(route->game, focused) &&
                             interact_call(route->game, "status", NULL, NULL, NULL) &&
                             interact_poll(route->game)),
            "cannot set the focus");
}

static void open_daemon(struct route *route, const char *socket_path, int players)
{
    interact_options *options = make_bench_options();
    interact_options_set_socket(options, socket_path);
    interact_options_set_private_daemon(options, false);
    interact_options_set_players(options, players);
    interact_error *error;
    route->game = interact_connect(options, &error);
    require(route->game, interact_error_message(error));
    interact_options_destroy(options);
    route->action = interact_find(route->game, "/action/action1");
    route->out = interact_fd(route->game);
    set_focus(route, false);
}

static int plug_in_pad(const char *socket_path)
{
    struct sockaddr_un address;
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    require(!address_resolve(socket_path, &address) &&
                connect(fd, (struct sockaddr *)&address, sizeof address) == 0,
            "cannot connect the device");
    struct writer add = {0};
    writer_begin_notification(&add, "device.add");
    writer_begin_map(&add, NULL);
    writer_text(&add, "device", "pad");
    writer_text(&add, "class", "gamepad");
    writer_bool(&add, "shared", true);
    writer_end(&add);
    send_all(fd, &add);
    buffer_finish(&add.buffer);
    return fd;
}

static struct writer make_report(bool down)
{
    struct writer report = {0};
    writer_begin_notification(&report, "device.set");
    writer_begin_map(&report, NULL);
    writer_text(&report, "device", "pad");
    writer_begin_map(&report, "values");
    writer_bool(&report, "a", down);
    writer_end(&report);
    writer_end(&report);
    return report;
}

static bool has_arrived(struct route *route, bool down)
{
    char bytes[4096];
    require(poll(&(struct pollfd){.fd = route->out, .events = POLLIN}, 1, 5000) == 1, "no answer");
    if (!route->game)
        return read(route->out, bytes, sizeof bytes) > 0;
    require(interact_poll(route->game), "the daemon is gone");
    return interact_held(route->game, 1, route->action) == down;
}

static void run_round(struct route *route, const struct writer reports[2], long pause)
{
    set_focus(route, true);
    for (int trip = 0; trip < TRIPS_PER_ROUND; trip++) {
        bool down = trip % 2 == 0;
        if (pause)
            nanosleep(&(struct timespec){.tv_nsec = pause * 1000}, NULL);
        double start = microseconds();
        send_all(route->in, &reports[down]);
        while (!has_arrived(route, down))
            continue;
        route->delays[route->count++] = microseconds() - start;
    }
    set_focus(route, false);
}

static double delay_at(struct route *route, double percent)
{
    return percentile(route->delays, TRIPS, percent);
}

static void write_table(const char *path, struct route *relay, struct route *daemon)
{
    FILE *file = fopen(path, "w");
    require(file, "cannot write the table");
    for (int half = 1; half <= 198; half++)
        fprintf(file, "%g %g %g\n", half / 2.0, delay_at(relay, half / 2.0),
                delay_at(daemon, half / 2.0));
    fclose(file);
}

int main(int argc, char **argv)
{
    require(argc == 3 || argc == 4, "usage: bench-latency SOCKET PAUSE [TABLE]");
    long pause = strtol(argv[2], NULL, 10);
    static struct route relay;
    static struct route daemon;
    static struct route crowd;
    open_relay(&relay);
    open_daemon(&daemon, argv[1], 1);
    open_daemon(&crowd, argv[1], CROWD);
    daemon.in = crowd.in = plug_in_pad(argv[1]);
    struct writer reports[2] = {make_report(false), make_report(true)};
    for (int round = 0; round < ROUNDS; round++) {
        run_round(&relay, reports, pause);
        run_round(&daemon, reports, pause);
        run_round(&crowd, reports, pause);
    }

    for (int percent = 50; percent < 100; percent += 49) {
        double delay = delay_at(&daemon, percent);
        printf("  %dth percentile: relay %6.1f us, interactd %6.1f us, ratio %.2f; "
               "%d idle players make that %.2f times as long\n",
               percent, delay_at(&relay, percent), delay, delay / delay_at(&relay, percent),
               CROWD - 1, delay_at(&crowd, percent) / delay);
    }
    if (argc == 4)
        write_table(argv[3], &relay, &daemon);

    interact_disconnect(daemon.game);
    interact_disconnect(crowd.game);
    buffer_finish(&reports[0].buffer);
    buffer_finish(&reports[1].buffer);
    return EXIT_SUCCESS;
}

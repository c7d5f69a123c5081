/*
 * An 8 kHz mouse and four pads at 1 kHz, each on a socket of its own, into a game of four players
 * with the stock shooter script. Every count and press must arrive. A bare relay takes turns with
 * the daemon, and gets the same reports.
 */
#include <poll.h>
#include <sys/wait.h>

#include "bench.h"
#include "game.h"

enum {
    PADS = 4,
    SOURCES = PADS + 1, /* the mouse is the last */
    MOUSE_RATE = 8000,
    REPORTS_BETWEEN_PADS = MOUSE_RATE / 1000 / PADS,
    ROUNDS = 5,
    SECONDS_A_ROUND = 2,
    REPORTS_A_PRESS = 50,
    FRAME = 1000000 / 144, /* microseconds */
};

static const char *const ids[SOURCES] = {"one", "two", "three", "four", "mouse"};

/* The way of the reports: through the daemon to a game, or through the relay. */
struct route {
    interact_client *sources[SOURCES];
    pid_t pid;
    int out;
    interact_client *game; /* NULL for the relay */
    double counts;
    unsigned presses;
    double cpu_seconds;
};

static struct service service;

static void report(const struct route *route, int source, const char *axis, double level,
                   const char *button, bool down)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "device", ids[source]);
    interact_data *values = interact_data_add_map(parameters, "values");
    interact_data_add_number(values, axis, level);
    interact_data_add_bool(values, button, down);
    require(interact_notify(route->sources[source], "device.set", parameters), "cannot report");
    interact_data_destroy(parameters);
}

static void send_reports(const struct route *route)
{
    prctl(PR_SET_TIMERSLACK, 1);
    double start = microseconds();
    for (int i = 0; i < MOUSE_RATE * SECONDS_A_ROUND; i++) {
        double early = start + i * 1e6 / MOUSE_RATE - microseconds();
        if (early > 0)
            usleep((useconds_t)early);
        report(route, PADS, "relative_move/x", 3, "button/left", false);
        int turn = i / REPORTS_BETWEEN_PADS;
        int count = turn / PADS;
        if (i % REPORTS_BETWEEN_PADS == 0)
            report(route, turn % PADS, "thumbstick_left/x", count % 100 / 100.0, "a",
                   count % REPORTS_A_PRESS == 1);
    }
    for (int i = 0; route->game && i < SOURCES; i++)
        call(route->sources[i], "status", NULL);
}

static double cpu_seconds_of(pid_t pid)
{
    char text[64];
    snprintf(text, sizeof text, "/proc/%d/schedstat", (int)pid);
    FILE *file = fopen(text, "r");
    require(file && fgets(text, sizeof text, file), "cannot read a process's time");
    fclose(file);
    return strtod(text, NULL) / 1e9;
}

static void run_frame(struct route *route)
{
    interact_client *game = route->game;
    if (!game) {
        static char bytes[1 << 16];
        recv(route->out, bytes, sizeof bytes, MSG_DONTWAIT);
        return;
    }
    require(interact_poll(game), "the daemon is gone");
    route->counts +=
        interact_get_vec2(game, 1, interact_find(game, "/dev/mouse/input/relative_move")).x;
    for (int player = 1; player <= PADS; player++)
        route->presses += interact_pressed(game, player, interact_find(game, "/action/jump"));
}

static void run_round(struct route *route, bool has_frames)
{
    double before = cpu_seconds_of(route->pid);
    pid_t sender = fork();
    if (sender == 0) {
        send_reports(route);
        _exit(EXIT_SUCCESS);
    }
    int status;
    for (; waitpid(sender, &status, WNOHANG) == 0; run_frame(route)) {
        if (has_frames)
            usleep(FRAME);
        else
            poll(&(struct pollfd){.fd = route->out, .events = POLLIN}, 1, 10);
    }
    route->cpu_seconds += cpu_seconds_of(route->pid) - before;
    require(status == 0, "the devices have failed");
    if (route->game)
        call(route->game, "status", NULL);
    run_frame(route);
}

static void open_relay(struct route *route)
{
    int ins[SOURCES];
    for (int i = 0; i < SOURCES; i++) {
        int ends[2];
        require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, "cannot make sockets");
        ins[i] = ends[1];
        interact_options *options = interact_options_create(NULL);
        interact_options_set_descriptor(options, ends[0]);
        route->sources[i] = interact_connect(options, NULL);
        interact_options_destroy(options);
        require(route->sources[i], "cannot connect to the relay");
    }
    struct relay relay = start_merging_relay(ins, SOURCES);
    route->pid = relay.pid;
    route->out = relay.out;
}

static void open_daemon(struct route *route)
{
    for (int i = 0; i < SOURCES; i++) {
        route->sources[i] = connect_bridge();
        interact_data *parameters = interact_data_create();
        interact_data_add_text(parameters, "device", ids[i]);
        interact_data_add_text(parameters, "class", i < PADS ? "gamepad" : "mouse");
        interact_data_add_bool(parameters, "shared", true);
        call(route->sources[i], "device.add", parameters);
    }
    interact_options *options = interact_options_create("bench");
    interact_options_set_stock(options, "shooter");
    interact_options_set_players(options, PADS);
    route->game = interact_connect(options, NULL);
    interact_options_destroy(options);
    require(route->game, "cannot connect");
    route->pid = service.pid;
    route->out = interact_fd(route->game);
    run_frame(route);
}

static void measure(const char *how, bool has_frames, struct route daemon, struct route relay)
{
    for (int round = 0; round < ROUNDS; round++) {
        run_round(&daemon, has_frames);
        run_round(&relay, has_frames);
    }
    int seconds = ROUNDS * SECONDS_A_ROUND;
    printf("  into a game that %s: %.1f%% of a core, %.2f times the relay; "
           "%.0f counts and %d presses lost\n",
           how, 100 * daemon.cpu_seconds / seconds, daemon.cpu_seconds / relay.cpu_seconds,
           3.0 * MOUSE_RATE * seconds - daemon.counts,
           PADS * 1000 * seconds / REPORTS_A_PRESS - (int)daemon.presses);
    fflush(stdout);
}

int main(void)
{
    service_init(&service);
    service_start(&service);
    struct route relay = {0};
    struct route daemon = {0};
    open_relay(&relay);
    open_daemon(&daemon);
    puts("An 8 kHz mouse and four pads at 1 kHz");
    fflush(stdout);
    measure("polls at 144 Hz", true, daemon, relay);
    measure("wakes for every change", false, daemon, relay);
    interact_disconnect(daemon.game);
    service_finish(&service);
}

/*
 * What bridges share. A bridge is a small program between the user's service and some other server.
 * It is written as one thread that does one thing after another, and sleeps only in bridge_wait().
 */
#pragma once

#include <interact.h>
#include <poll.h>

#include "bridge_file.h"
#include "nanoseconds.h"

struct bridge;

/* Its functions get the `data` of bridge_main(). Only `serve` is required. */
struct bridge_program {
    const char *name;    /* "chat" is the program interact-chat, and reads chat.ini */
    const char *summary; /* a sentence for --help */
    struct bridge_format format;

    /*
     * Called once, when the service has been reached. Its devices outlast a restart of the service.
     */
    bool (*start)(struct bridge *bridge, void *data, struct failure *failure);

    /*
     * Runs one connection to the server, and leaves the reason for its end in the failure. It is
     * called again after a pause, unless it returns false to say that trying again is no use.
     */
    bool (*serve)(struct bridge *bridge, void *data, struct failure *failure);

    /* Each event of the service. After "reconnected" the devices are back, with inputs at rest. */
    void (*hear)(struct bridge *bridge, void *data, const interact_event *event);
};

/* Reads the command line and the file, and serves until a signal comes. Returns the exit status. */
int bridge_main(const struct bridge_program *program, void *data, int argc, char **argv);

/* The connection to the service. It is polled by bridge_wait(). */
interact_client *bridge_client(const struct bridge *bridge);

/* A clock that also runs while the machine is suspended. */
nanoseconds bridge_now(void);

/*
 * Sleeps until the descriptor (-1 for none) has one of poll()'s `events`, the service has news, the
 * deadline (or NEVER) passes or a signal comes. Returns whether the descriptor is ready.
 */
bool bridge_wait(struct bridge *bridge, int fd, short events, nanoseconds deadline);

/* As above, but it sleeps on after news. So false means the deadline or a signal. */
bool bridge_wait_for(struct bridge *bridge, int fd, short events, nanoseconds deadline);

/* Whether a signal has asked the program to end. From then on, no wait sleeps. */
bool bridge_is_stopping(const struct bridge *bridge);

/* `serve` calls this once the server has proved to work, with a line for the log. */
void bridge_announce(struct bridge *bridge, const char *news);

/* Calls a method of the service and waits for its answer. It takes over the parameters. */
bool bridge_call(struct bridge *bridge, const char *method, interact_data *parameters,
                 struct failure *failure);

/* Returns the empty values of a report, for the caller to fill and then to send without waiting. */
interact_data *bridge_begin_report(struct bridge *bridge, const char *device);
void bridge_send_report(struct bridge *bridge); /* unless it is empty */

/* One connection to an OpenRGB server. After a failure it is only good for closing. */
#pragma once

#include "bridge.h"
#include "controller.h"

enum {
    MAX_CONTROLLERS = 128
};

/*
 * Set the first four members and leave the rest zero. The message of a failure is written to follow
 * the words "the server".
 */
struct server {
    struct bridge *bridge;
    int fd;
    nanoseconds timeout; /* for each answer */
    struct failure *failure;

    struct buffer input;
    struct buffer output; /* it is sent while the connection waits */
    uint32_t version;
    uint32_t count;    /* of its controllers, at the last answer */
    bool list_changed; /* for whoever reads the list to clear */
    bool owes_count;
    uint32_t asked; /* for which controller */
    struct controller *described;
    nanoseconds farewell; /* the end of all waiting, once a signal has come; else 0 */
};

/* Agrees on a version. */
bool server_greet(struct server *server);

/* Sleeps until the server or the service has news, or until the deadline. */
bool server_wait(struct server *server, nanoseconds deadline);

/* Waits until the server has read all that has been written to it. */
bool server_catch_up(struct server *server);

/* Waits too. Gives a controller to free, or NULL if the list has become shorter. */
bool server_describe(struct server *server, uint32_t index, struct controller **out_controller);

void server_close(struct server *server);

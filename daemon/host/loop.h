/* The state of the running daemon, which all files of this folder share, and its clock. */
#pragma once

#include <uv.h>

#include "backend.h"
#include "busy_notices.h"
#include "connection.h"
#include "description_store.h"
#include "pacing.h"
#include "service.h"
#include "watchdog.h"

enum {
    MAX_CONNECTIONS = 256
};

/* One connected client. Only peer.c changes it. */
struct peer {
    uv_poll_t poll;
    struct host *host;
    int fd;
    int events; /* that the poll waits for */
    struct connection *connection;
    enum connection_state state;
    bool is_child; /* of a backend */
    bool input_ended;
    bool is_behind; /* its socket is full, maybe in the middle of a message */
    bool abandoned; /* it has hung up, and nobody else needs the rest of its work */
    bool listed;    /* in the host's list of peers with something to send */
    struct peer *next_unsent;
};

struct host {
    struct job_queue jobs; /* first, so that a pointer to it is one to the host */
    size_t running_jobs;
    uv_loop_t loop;
    struct service service;
    struct backend_set *backends;
    struct desktop_set *desktops;
    struct description_store descriptions;
    struct pad_mappings mappings;
    struct batteries *batteries;
    struct pad_readers *pad_readers;
    struct login *login;
    unsigned switched_to_console; /* its number, while the user has left a session for it; or 0 */
    struct watchdog watchdog;
    char *config_dir; /* NULL if the user has none */
    struct display display;

    char key_layout[MAX_NAME + 1]; /* the display's or the system's; empty until it is known */
    struct key_layout *key_layouts;
    struct key_layout *keymap; /* the compositor's, which comes before `key_layout`; or NULL */

    struct peer **peers;
    size_t peer_count;
    size_t peer_capacity;
    struct peer *unsent; /* a list of those with something new to send */
    void (*on_first_or_last_peer)(struct host *host); /* the first has come, or the last has gone */
    bool ends_with_peer;
    uv_idle_t idle; /* runs while a peer has work left over */
    struct busy_notices busy_notices;

    int tick_fd;
    uv_poll_t tick_poll;
    nanoseconds tick_deadline;
    struct pacing pacing;
    uv_signal_t signals[2];
};

/* How long one client may keep the loop from the others. */
#define TURN (MILLISECOND / 5)

/* The tick's deadline once its timer has rung. The descriptor stays readable until it is set. */
#define TICK_HAS_RUNG ((nanoseconds)(-1))

static inline nanoseconds host_now(void)
{
    return (nanoseconds)uv_hrtime();
}

/* Sets the timer for when the service next needs a tick. */
void host_schedule_tick(struct host *host, nanoseconds now);

/* A close callback for a handle whose `data` is the allocation that holds it. */
void host_free_handle(uv_handle_t *handle);

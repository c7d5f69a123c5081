/* What the files of this module share. */
#pragma once

#include <uv.h>

#include "busy_notices.h"
#include "description_store.h"
#include "service.h"

enum {
    MAX_CONNECTIONS = 256
};

struct host {
    struct job_queue jobs; /* first, so that a pointer to it is one to the host */
    size_t running_jobs;
    uv_loop_t loop;
    struct service service;
    struct backend_set *backends;
    struct desktop_set *desktops;
    struct description_store descriptions;
    struct login *login;
    char *config_dir; /* NULL if the user has none */

    char key_layout[MAX_NAME + 1]; /* the display's or the system's; empty until it is known */
    struct key_layout *key_layouts;
    struct key_layout *keymap; /* the compositor's, which comes before `key_layout`; or NULL */

    struct peer **peers;
    size_t peer_count;
    size_t peer_capacity;
    struct peer *unsent; /* a list of those with something new to send */
    bool ends_with_peer;
    uv_idle_t idle; /* runs while a peer has work left over */
    struct busy_notices busy_notices;

    int tick_fd;
    uv_poll_t tick_poll;
    nanoseconds tick_deadline;
    uv_signal_t signals[2];
};

/* How long one client may keep the loop from the others. */
#define TURN (MILLISECOND / 5)

static inline nanoseconds host_now(void)
{
    return (nanoseconds)uv_hrtime();
}

/* Ends every callback of the loop: sends what it produced, and follows the next tick. */
void host_settle(struct host *host);

/* A close callback for a handle whose `data` is the allocation that holds it. */
void host_free_handle(uv_handle_t *handle);

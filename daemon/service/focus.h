/*
 * Who hears what. The desktop says where each client is, the client can give the focus up, and the
 * rule in focus.c turns the two into the kinds of input of each session.
 */
#pragma once

#include "desktop.h"
#include "session.h"

struct service;

/* What the desktops say as a whole. */
struct desktop_summary {
    const char *source; /* the name of the desktop that tells; NULL if none can */
    enum focus_state state;
    pid_t pid; /* of the focused window, or 0 */
    char program[MAX_NAME + 1];
    bool is_pointer_outside;
    bool is_pending; /* one of them has yet to answer */
};

/* The host's side. Without it, no desktop can tell. */
struct focus_host {
    /* Starts or stops following the desktops. */
    void (*follow)(void *data, bool follows);
    struct location (*locate)(
        void *data, struct client_process client,
        const struct focus_facts *facts); /* which still have the last location */
    /* Has the desktops look for what no event tells them of. They answer later. */
    void (*recheck)(void *data);
};

/* Returns the kinds of input that the facts give a session, unless the user is away. */
unsigned focus_grant(const struct focus_facts *facts, bool is_sandboxed, bool keeps_pads);

/* Whether the desktop and the client agree that it has the focus. */
bool focus_is_held(const struct focus_facts *facts);

/* Whether the session hears the keyboard and mouse of its window, whatever backends there are.
 */
bool focus_needs_window_devices(const struct session *session);

/* Counts a client that needs the desktops to be followed, or no longer does. */
void service_hold_desktops(struct service *service, bool holds);

/* Asks where the session's client is. Call it when that or its `scope` may have changed. */
void service_locate(struct service *service, struct session *session, nanoseconds now);

/* Applies the rule to every session. Call it after any of its facts has changed. */
void service_follow_focus(struct service *service);

/* Call before a press of the device goes to the sessions. Not every change of focus has an event.
 */
void service_recheck_focus(struct service *service, const struct device *device, nanoseconds now);

/*
 * Turns the X server's raw key, button and motion events into reports of a keyboard, a mouse and a
 * cursor. A press counts only once it is clear that it has reached the focused window.
 */
#pragma once

#include "pointers.h"
#include "server.h"

/* The question where the cursor is, whose answer may be out of date by the time that it comes. */
struct query {
    bool is_open;
    bool is_outdated;
    xcb_window_t window; /* the target that it is about */
    int64_t time;        /* of the motion that has raised it */
};

/* A press that waits until it is clear whether somebody else has grabbed it. */
struct held_press {
    struct device *device; /* NULL while there is none */
    const char *input;
    double value;
    int64_t time;
    unsigned grab_count; /* the target's, when it came */
};

enum {
    MAX_EARLY_KEYS = 256
};

/* A key that has come before we know which window has just got the focus. */
struct early_key {
    const char *name;
    bool is_down;
    int64_t time;
    unsigned move_count; /* the target's, when it came */
};

struct x11 {
    struct backend_host *host;
    struct x11_server *server;
    bool listening;

    /* All that follows is zeros without a server. */
    struct device *keyboard;
    struct device *mouse;
    struct device *cursor;
    xcb_input_xi_query_device_reply_t *pointers;
    unsigned open_pointer_queries; /* while there are any, `pointers` may be out of date */
    struct query cursor_query;
    xcb_window_t cursor_window; /* whose motion we have asked for */
    int64_t event_time; /* of the raw event that is being handled, as in backend.h; else 0 */
    struct held_press press;
    unsigned open_checks; /* of presses; only the answer to the last one counts */
    struct early_key waiting_keys[MAX_EARLY_KEYS];
    size_t waiting_key_count;
};

void x11_handle_event(void *data, const xcb_generic_event_t *event);

/* Follows the server's target with the cursor, and settles the presses that waited for it. */
void x11_follow_target(void *data);

/* Asks for what may have changed while nobody listened. */
void x11_catch_up(struct x11 *x11);

/* No event tells of a new layout while neither input nor the focus is followed. */
void x11_ask_for_layout(void *data);

/* Waits for the server, so it is only for a new connection. */
void x11_read_layout(struct x11 *x11);

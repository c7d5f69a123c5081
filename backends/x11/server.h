/*
 * The one connection to the X server. The backend and the desktop share it, so that presses and
 * changes of focus come in the order in which they happened. Once connected it never waits for the
 * server: replies are picked up as they come.
 */
#pragma once

#include <xcb/xcb.h>

#include "backend.h"

/* In the order in which they get each event. */
enum x11_role {
    X11_ROLE_FOCUS,
    X11_ROLE_INPUT,
    X11_ROLE_COUNT,
};

struct x11_user {
    void (*connected)(void *data); /* it may wait for the server */
    void (*disconnected)(void *data);
    void (*event)(void *data, const xcb_generic_event_t *event);
    void (*retargeted)(void *data); /* may be NULL */
    void (*joined)(void *data);     /* another user has joined the connection; may be NULL */
    void *data;                     /* NULL while nobody has the role */
    uint32_t root_events;           /* that it wants just now */
    bool is_active;                 /* it has a game to serve */
};

/* The events that must stay selected on the target. */
#define X11_TARGET_EVENTS                                                                          \
    (XCB_EVENT_MASK_FOCUS_CHANGE | XCB_EVENT_MASK_ENTER_WINDOW | XCB_EVENT_MASK_LEAVE_WINDOW |     \
     XCB_EVENT_MASK_STRUCTURE_NOTIFY)

/* The window that has the focus, as of the event that is being handled. */
struct x11_target {
    xcb_window_t window; /* XCB_NONE if there is none */
    uint16_t size[2];
    bool is_being_sought; /* the focus has just moved, and the answer is on its way */
    bool gets_keys;
    bool gets_clicks;
    unsigned grab_count; /* it grows whenever somebody grabs the keyboard */
    unsigned move_count; /* it grows whenever the keys may have begun to go to another window */
};

/* The reply is NULL after an error, and is freed afterwards. */
typedef void x11_answer(void *data, const void *reply);

struct x11_server {
    struct backend_host *host;
    struct x11_user users[X11_ROLE_COUNT];
    struct backend_timer *retry; /* while a user is active and there is no server */
    int probe;                   /* -1 unless a server has yet to answer */

    xcb_connection_t *connection; /* NULL without a server, as is all that follows */
    struct backend_watch *watch;
    uint8_t xinput_opcode;
    bool is_xwayland;
    bool tells_pids;
    bool is_reading; /* a user that is being called back may call us again */
    xcb_window_t root;
    xcb_atom_t client_list;
    xcb_atom_t active_window;
    xcb_atom_t layout_property;
    uint16_t size[2];
    struct x11_target target;
    struct x11_question *questions; /* oldest first */
};

/*
 * Joining does not connect; see x11_server_try_connect(). The last user to leave ends the
 * connection.
 */
struct x11_server *x11_server_join(struct backend_host *host, enum x11_role role,
                                   struct x11_user user);
void x11_server_leave(struct x11_server *server, enum x11_role role);

/* Connects if there is no connection, and gives the server a moment to answer. */
void x11_server_try_connect(struct x11_server *server);

/* Call after a change of a user's `root_events` or `is_active`. It handles what has come, too. */
void x11_server_update(struct x11_server *server);

/* Changes the target, and tells the users. */
void x11_server_set_target(struct x11_server *server, struct x11_target target);

/* Has the reply to a request handed to that role's user, in its turn among the events. */
void x11_server_ask(struct x11_server *server, enum x11_role role, unsigned sequence,
                    x11_answer *answer);

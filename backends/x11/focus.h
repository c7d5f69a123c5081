/*
 * The state of the X11 desktop, which finds out who has the focus. focus.c follows the server's
 * events, and survey.c asks the server what those leave open.
 */
#pragma once

#include "desktop.h"
#include "server.h"

enum {
    MAX_X_CLIENTS = 2048, /* the most that a server can be set to take */
    WATCHED_WINDOWS = 8,
};

enum pointer_grab {
    GRAB_NONE,
    GRAB_BY_TARGET,
    GRAB_BY_OTHER,
};

/* What one survey has found. */
struct findings {
    xcb_window_t input_focus; /* as the server names it, which may be PointerRoot */
    xcb_window_t window;      /* the top-level window that this comes to, or XCB_NONE */
    uint16_t size[2];
    bool is_override_redirect;
    bool is_keyboard_grabbed;
    bool is_under_pointer;
    bool is_under_invisible; /* Wine covers it with an invisible window to confine the pointer */

    pid_t own_pid; /* as the server sees it */
    pid_t pid;
    struct desktop_window owners[MAX_X_CLIENTS];
    size_t owner_count;
};

struct survey {
    bool is_running;
    bool is_outdated;    /* another must follow it, and its findings do not count */
    bool checks_pointer; /* crossings have been missed, or are not enough */
    bool has_client_list;
    xcb_window_t visited;
    xcb_window_t top_under_pointer;
    int16_t pointer[2];             /* within the window */
    bool has_window[MAX_X_CLIENTS]; /* by the number of an X client */
    struct findings findings;
};

struct x11_focus {
    struct backend_host *host;
    struct x11_server *server;
    xcb_window_t unmapped; /* our own, to try grabs with */

    /* The last windows to have the focus. A grab may come before we hear that one has it again. */
    xcb_window_t watched[WATCHED_WINDOWS];
    size_t watch_count;

    struct survey survey;
    void (*conclude)(struct x11_focus *focus); /* takes the findings of a survey */

    struct findings known;
    bool has_surveyed;
    bool has_lost_target; /* the focus has left the known window, and the next is not known yet */
    xcb_window_t entered; /* where the last event has put the focus; XCB_NONE if it did not say */

    bool is_keyboard_grabbed;
    bool is_grab_unsure;            /* it began before we looked */
    xcb_window_t grab_window;       /* XCB_NONE if it is not one of those that we watch */
    bool is_grab_lasting;           /* it is more than a shortcut's */
    struct backend_timer *shortcut; /* runs while it may be one */
    enum pointer_grab pointer_grab;
};

static inline bool is_on_root(const struct x11_focus *focus, xcb_window_t input_focus)
{
    return input_focus == XCB_INPUT_FOCUS_POINTER_ROOT || input_focus == focus->server->root;
}

/* XWayland's focus may be on the root too, but the keys then go to a window of the compositor. */
static inline bool follows_pointer(const struct x11_focus *focus, xcb_window_t input_focus)
{
    return is_on_root(focus, input_focus) && !focus->server->is_xwayland;
}

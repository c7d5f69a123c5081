/* What is known about whether a session has the focus. The service draws the conclusions. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum {
    MAX_DESKTOPS = 8
};

struct client_process {
    pid_t pid; /* 0 if it lies outside the daemon's pid namespace */
    bool is_sandboxed;
};

/* Whose keys a session asks for. */
enum key_scope {
    SCOPE_OWN,      /* those of its own window or terminal */
    SCOPE_CHILDREN, /* it is a wrapper: also those of the programs that it starts */
    SCOPE_NONE,
    SCOPE_ANYWHERE,
};

/* Where a desktop finds a client. Of several desktops, the answer that is last here counts. */
enum place {
    PLACE_UNKNOWN, /* no desktop can tell */
    PLACE_NO_WINDOW,
    PLACE_TERMINAL_BACKGROUND, /* it has no window, and is a job of the focused terminal */
    PLACE_TERMINAL_FOREGROUND,
    PLACE_UNFOCUSED_WINDOW,
    PLACE_FOCUSED_WINDOW,
};

static inline bool place_is_terminal(enum place place)
{
    return place == PLACE_TERMINAL_FOREGROUND || place == PLACE_TERMINAL_BACKGROUND;
}

static inline bool place_has_window(enum place place)
{
    return place == PLACE_FOCUSED_WINDOW || place == PLACE_UNFOCUSED_WINDOW;
}

/* Names one of the windows of a process. */
struct window_id {
    bool is_known;
    pid_t pid;
    uint64_t number; /* as one desktop counts them */
};

/* What the desktops know of where a client is. */
struct location {
    enum place place;
    bool is_certain;     /* its window is known by its process, and not just by a name */
    bool is_on_display;  /* the display server's keyboard and mouse lead to it */
    bool is_off_display; /* it has a window, but not on that server, as under Wayland */
    bool is_shut_out;    /* a lock screen, a launcher, a menu or a console has the keyboard */
    bool may_hold_grab;  /* somebody has taken the keyboard, and it may be this client */

    /* By desktop, the window in which a job was started. One terminal program may have many. */
    struct window_id terminals[MAX_DESKTOPS];

    /* By desktop, the first of the client's own windows to have had the focus. */
    struct window_id first_windows[MAX_DESKTOPS];
    bool has_several_windows; /* another has had it since */
    bool is_in_only_window;   /* that first one has it now, and no other ever had */
};

enum headset_focus {
    HEADSET_UNSAID,
    HEADSET_FOCUSED,
    HEADSET_UNFOCUSED,
};

struct focus_facts {
    /* What the client says. */
    bool claims_focus;
    bool claims_for_window; /* that is only what its window has been told */
    bool forwards_window;   /* it supplies a window's keyboard, mouse or cursor */
    enum headset_focus headset;
    enum key_scope scope;

    /* What the desktop says. */
    struct location location;
};

/* What is known about whether a session has the focus. The service draws the conclusions. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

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

/* Where a desktop finds a client. Of several desktops, the one with the latest value counts. */
enum place {
    PLACE_UNKNOWN, /* no desktop can tell */
    PLACE_NO_WINDOW,
    PLACE_TERMINAL_BACKGROUND, /* it has no window, and is a background job of the focused terminal
                                */
    PLACE_TERMINAL_FOREGROUND,
    PLACE_UNFOCUSED_WINDOW,
    PLACE_FOCUSED_WINDOW,
};

struct standing {
    enum place place;
    bool is_on_display;  /* the display server's keyboard and mouse lead to it */
    bool is_off_display; /* it has a window, but not on that server, as under Wayland */
    bool is_shut_out;    /* a lock screen, a launcher or a menu has taken the keyboard */
    bool may_hold_grab;  /* somebody has taken the keyboard, and it may be this client */
};

enum headset_focus {
    HEADSET_UNSAID,
    HEADSET_FOCUSED,
    HEADSET_UNFOCUSED,
};

struct focus_facts {
    /* What the client says. */
    bool claims_focus;
    bool forwards_window; /* it supplies a window's keyboard, mouse or cursor */
    enum headset_focus headset;
    enum key_scope scope;

    /* What the desktop says. */
    struct standing standing;
};

/*
 * A desktop is the code that asks one kind of compositor or X server which window has the focus.
 * This is its contract with the daemon, which matches those windows to games.
 */
#pragma once

#include <sys/types.h>

#include "backend.h"

/* A desktop that knows no process ids gives the name that the window has chosen instead. */
struct desktop_window {
    pid_t pid;          /* as the daemon sees it, or 0 */
    const char *app_id; /* NULL if there is a pid */
};

enum focus_state {
    FOCUS_UNKNOWN, /* this desktop is not running, or cannot tell */
    FOCUS_KNOWN,
    FOCUS_GRABBED, /* a launcher, a menu or what may be a lock screen has taken the keyboard */
    FOCUS_LOCKED,  /* it is a lock screen for certain */
};

/* Who has the keyboard under FOCUS_GRABBED. */
enum grab_holder {
    HOLDER_OTHER,
    HOLDER_UNSURE,  /* it may be the focused window */
    HOLDER_FOCUSED, /* a window that keeps the screen to itself, as a locker or an old game does */
};

/* The daemon copies what it keeps. */
struct focus_report {
    enum focus_state state;
    struct desktop_window focused; /* all zeros if no window gets the keys */
    uint64_t focused_number;       /* any number that tells it from its process's other windows */

    /* Every program's windows, the hidden ones too. A process may be listed more than once. */
    const struct desktop_window *windows;
    size_t window_count;

    /*
     * It knows the processes of only some windows, so with none focused it cannot tell. That is so
     * for XWayland, and for KWin while an X window that hides its process has the focus.
     */
    bool is_nested;

    /* Only an X server can tell these. */
    enum grab_holder holder;
    bool is_pointer_outside; /* a click would not reach the focused window */
};

/* A desktop is followed only while there is a session, so that it never wakes an idle daemon. */
struct desktop {
    const char *name;
    bool has_devices; /* the backend of that name gives what is typed into its windows */

    /*
     * Starts to follow it, without waiting for it. Returns NULL if it is plainly not there.
     * Otherwise it calls the host's report_focus() as soon as it can, if only to say FOCUS_UNKNOWN,
     * and again at each change. A game that is starting waits for that first report.
     */
    void *(*start)(struct backend_host *host);

    /* Says that the user has pressed something, for what no event tells of. May be NULL. */
    void (*recheck)(void *desktop);

    /* Removes its watches and timers too. */
    void (*stop)(void *desktop);
};

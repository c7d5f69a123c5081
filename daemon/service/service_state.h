/*
 * The data of the service, and what it needs from its host. service.h is the header for code that
 * uses the service.
 */
#pragma once

#include "desktop.h"
#include "game_list.h"
#include "past_errors.h"
#include "session.h"

enum {
    MAX_SESSIONS = 64,
    MAX_CLIENT_DEVICES = 256,
    MAX_CLIENT_OUTPUTS = 4096, /* of all its devices; one step can change every one */
};

/* A client's DISPLAY, XAUTHORITY and WAYLAND_DISPLAY. Each may be NULL. */
struct display_offer {
    pid_t pid;
    const char *display;
    const char *authority;
    const char *wayland;
};

/* What the service asks of the host's backends. */
struct service_host {
    /* Says whether any session wants hardware. Reports may arrive before it returns. */
    void (*listen)(void *data, bool listening);
    /* Says whether any session wants a headset. */
    void (*want_xr)(void *data, bool wanted);
    void (*offer_display)(void *data, const struct display_offer *offer);
    /* Has pads follow their mappings and `raw_model`. They may leave and come back at once. */
    void (*follow_mappings)(void *data);
    /* Starts to read the batteries anew, and sets `is_reading_batteries` if there are any. */
    void (*read_batteries)(void *data);
    /* Says if a process reads a pad itself, and sets `games_are_stale` once that may change. */
    bool (*reads_pads)(void *data, pid_t pid);
    /*
     * Gives what the key with the kernel's code types in a layout, which is as for `key_label`.
     * Returns false for a key that types nothing. It may be NULL.
     */
    bool (*key_characters)(void *data, const char *layout, unsigned code,
                           char out_characters[KEY_LEVELS][KEY_LABEL_SIZE]);
    void *data;
};

/* What the desktops say as a whole. */
struct desktop_summary {
    const char *source; /* the name of the desktop that tells; NULL if none can */
    enum focus_state state;
    pid_t pid; /* of the focused window, or 0 */
    char program[MAX_NAME + 1];
    bool is_pointer_outside;
    bool has_xwayland;
    bool is_pending; /* one of them has yet to answer */
};

/* All the windows of one program. It has either a process and a program, or an app id. */
struct open_window {
    pid_t pid;
    const struct window_program *program;
    const char *app_id;
    bool is_focused;
    const struct listed_game *game; /* the first that it belongs to, or NULL */
};

/* How a game has a real device open. The later one does more harm. */
enum node_hold {
    HOLDS_NOTHING,
    HOLDS_EVENT_NODE,
    HOLDS_HIDRAW,
};

/* How the service asks the desktops. Without it, no desktop can tell who has the focus. */
struct focus_host {
    /* Starts or stops following the desktops. */
    void (*follow)(void *data, bool follows);
    /* Finds a client. The facts still have the location that it had before. */
    struct location (*locate)(void *data, struct client_process client,
                              const struct focus_facts *facts);
    /* Finds the windows of a listed game. It has PLACE_NO_WINDOW while it is not running. */
    struct location (*locate_game)(void *data, const struct listed_game *game);
    /* Says how a listed game's processes hold the device that has this node. */
    enum node_hold (*find_hold)(void *data, const struct listed_game *game, const char *node);
    void (*visit_windows)(void *data,
                          void (*visit)(const struct open_window *window, void *context),
                          void *context);
    /* Returns the name in a desktop entry, for the caller to free; or NULL. */
    char *(*name_entry)(const char *id);
    /* Has the desktops look for what no event tells them of. They answer later. */
    void (*recheck)(void *data);
};

/* The host sets the first group, and leaves the rest zero. */
struct service {
    struct service_host host;
    struct session_host session_host;
    const struct focus_host *focus_host; /* may be NULL; its data is that of `host` */
    struct user_files user_files;        /* of which the host sets only the store */
    const struct method *const
        *methods[2];             /* tables of the core and of the stage, for connections */
    const char *const *backends; /* their names in order of dominance, ended by NULL */
    bool follows_login;          /* the host can tell when the user is away */

    void *stage_data;
    unsigned undo_count; /* how often settings.undo has been called */

    /* The games that it plays through virtual devices. */
    struct emulator *emulator; /* the host's, for the methods */
    struct game_list games;
    nanoseconds games_due;             /* when the emulator next has to look at them anyway */
    struct session *playing_emulation; /* NULL while none plays */
    bool games_are_stale; /* that list or the windows have changed; the emulator clears this */
    bool is_escaped;      /* the user has ended every grab, until the focus moves */

    /* Its sessions, oldest first. */
    struct session *sessions[MAX_SESSIONS];
    size_t session_count;
    const struct session *arriving; /* it is listed, but is offered no device yet */
    size_t turn; /* counts through the sessions, so that none waits for another's ticks */
    struct past_errors past_errors;

    /* Its devices, oldest first. */
    struct device **devices;
    size_t device_count;
    size_t device_capacity;
    bool listening;            /* the backends have been told that a session wants hardware */
    bool is_reading_batteries; /* the host clears it when they have answered, or are too slow */
    bool seating_changed;      /* a device has changed players since the service last settled */

    /* The model of pad that is a raw joystick for now, since a client is mapping it. */
    struct raw_model {
        const void *owner; /* NULL if there is none */
        char guid[GUID_LENGTH + 1];
    } raw_model;

    /* The focus. */
    struct desktop_summary desktop;
    size_t desktop_holders;  /* how many clients need the desktops to be followed */
    const char *login_away;  /* why logind says that the user is not at the screen, or NULL */
    const char *away;        /* the same, by logind or by the desktop */
    bool is_following_focus; /* service_follow_focus() is running */
    bool focus_is_stale;     /* and has been called again meanwhile */

    /* The clients that want to hear of changes. */
    bool changed; /* its files, devices or games have changed since those clients were last told */
    size_t follower_count;
};

static inline const struct service_hooks *service_stage(const struct service *service)
{
    return &service->session_host.stage->service;
}

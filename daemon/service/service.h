/* Every session and every device, and which session hears which device. */
#pragma once

#include "focus.h"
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

struct service_host {
    /* Says whether any session wants hardware. Reports may arrive before it returns. */
    void (*listen)(void *data, bool listening);
    /* Says whether any session wants a headset. */
    void (*want_xr)(void *data, bool wanted);
    void (*offer_display)(void *data, const struct display_offer *offer);
    void *data;
};

/* Set the two hosts, the backends and the store of the user's files, and leave the rest zero. */
struct service {
    struct service_host host;
    struct session_host session_host;
    const struct focus_host *focus_host; /* may be NULL; its data is that of `host` */
    struct user_files user_files;
    void *stage_data;
    const struct method *const
        *methods[2];             /* tables of the core and of the stage, for connections */
    const char *const *backends; /* their names in order of dominance, ended by NULL */
    struct session *sessions[MAX_SESSIONS];
    size_t session_count;
    const struct session *arriving; /* it is listed, but is offered no device yet */
    struct device **devices;        /* oldest first */
    size_t device_count;
    size_t device_capacity;
    size_t turn; /* counts through the sessions, so that none waits for another's ticks */
    struct desktop_summary desktop;
    size_t desktop_holders;
    bool is_following_focus;
    bool owes_focus;        /* its facts have changed meanwhile */
    const char *login_away; /* why logind says that the user is not at the screen, or NULL */
    const char *away;       /* the same, by logind or by the desktop */
    bool follows_login;     /* the host can tell when the user is away */
    bool listening;
    bool seating_changed;
    size_t follower_count; /* of clients that want to hear of changes */
    bool changed;          /* in its files, devices or games, since those were last told */
};

static inline const struct service_hooks *service_stage(const struct service *service)
{
    return &service->session_host.stage->service;
}

/* Sessions and devices must have been removed. */
void service_finish(struct service *service);

/* Takes over a session that has all of its players, unless there are too many. */
bool service_add_session(struct service *service, struct session *session, nanoseconds now,
                         struct failure *failure);
bool service_has_room_for_session(const struct service *service, struct failure *failure);

/* While there is a reason, such as "locked", every session on a real clock is without focus. */
void service_set_away(struct service *service, const char *reason, nanoseconds now);

/* Call when the desktops have news. With `has_moved`, a window or the focus has changed hands. */
void service_set_desktop(struct service *service, const struct desktop_summary *desktop,
                         bool has_moved, nanoseconds now);

/* Whether a press or a movement of a backend's input would not reach the focused window. */
bool service_desktop_takes(const struct service *service, const struct device *device,
                           uint16_t index);

/* Gives a backend's device an id that it will have again when it returns. NULL on a failure. */
struct device *service_add_backend_device(struct service *service,
                                          const struct device_source *source,
                                          const struct device_info *info, nanoseconds now,
                                          struct failure *failure);

/* Takes over a client's device, unless its id is in use or the client has too many. */
bool service_add_client_device(struct service *service, struct device *device, nanoseconds now,
                               struct failure *failure);

void service_remove_device(struct service *service, struct device *device, nanoseconds now);

/* Ends the client's session and removes its devices. */
void service_remove_client(struct service *service, const void *owner, nanoseconds now);

/* Returns NULL unless that client supplies such a device. */
struct device *service_find_client_device(const struct service *service, const void *owner,
                                          const char *id);

/* Whether a session on a real clock hears the device, whichever client it belongs to. */
bool service_device_is_public(const struct service *service, const struct device *device);

/* Whether a game with focus binds or reads an input that the user works on purpose. */
bool service_device_is_used(const struct service *service, const struct device *device);

/* Returns the device on a node whose name is the longest start of this one, or NULL. */
const struct device *service_find_by_name(const struct service *service,
                                          const struct device_class *device_class,
                                          const char *name);

/* Gives a new session those that it hears. */
void service_offer_devices(struct service *service, struct session *session, nanoseconds now);

/* Lets the twins whose wholes have gone be heard by themselves again. */
void service_release_twins(struct service *service, nanoseconds now);

/* Follows a change in what a backend can read. */
void service_follow_dominance(struct service *service, nanoseconds now);

/* Runs the device's report through every session, and ends it. */
void service_report(struct service *service, struct device *device, nanoseconds now);

/* Whether some session hears the device just now, and unless the path is NULL, reads that. */
bool service_device_is_heard(const struct service *service, const struct device *device,
                             const char *path);

/* Returns the latest running game, of that app unless it is NULL; or NULL. */
struct session *service_find_game(const struct service *service, const char *app);

/* Returns what interactd.ini says, for the caller to destroy. */
struct device_rules *service_read_rules(struct service *service);

/* Starts to apply the user's files to every session, if any has changed. */
void service_follow_files(struct service *service, nanoseconds now);
bool service_is_rebinding(const struct service *service);

void service_follow_key_layout(struct service *service);

/* Call when the work in hand is done. It does what follows from that work, once for all of it. */
void service_settle(struct service *service, nanoseconds now);
void service_update_player_leds(struct service *service, nanoseconds now);
void service_update_exclusive(struct service *service);
void service_update_motors(struct service *service, nanoseconds now);
void service_update_outputs(struct service *service, nanoseconds now);

/* Stops every motor and force, and gives back every light, before the daemon ends. */
void service_rest(struct service *service, nanoseconds now);

nanoseconds service_next_tick(const struct service *service);

/* Does one player's part of what is due. Returns false if nothing is. */
bool service_tick(struct service *service, nanoseconds now);

/* Every session and every device, and which session hears which device. */
#pragma once

#include "session.h"

enum {
    MAX_SESSIONS = 64,
    MAX_CLIENT_DEVICES = 256,
};

struct service_host {
    /* Says whether any session wants hardware. Reports may arrive before it returns. */
    void (*listen)(void *data, bool listening);
    nanoseconds (*cpu_time)(void);
    void *data;
};

/* Set the host and the backends, and leave the rest zero. */
struct service {
    struct service_host host;
    const char *const *backends; /* their names in order of dominance, ended by NULL */
    struct session *sessions[MAX_SESSIONS];
    size_t session_count;
    struct device **devices; /* oldest first */
    size_t device_count;
    size_t device_capacity;
    bool listening;
};

/* Sessions and devices must have been removed. */
void service_finish(struct service *service);

/* Takes over a session that has all of its players, unless there are too many. */
bool service_add_session(struct service *service, struct session *session, nanoseconds now,
                         struct failure *failure);
bool service_has_room_for_session(const struct service *service, struct failure *failure);

void service_set_focus(struct service *service, struct session *session, bool focused,
                       nanoseconds now);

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

/* Follows a change in what a backend can read. */
void service_follow_dominance(struct service *service, nanoseconds now);

/* Runs the device's report through every session, and ends it. */
void service_report(struct service *service, struct device *device, nanoseconds now);

/* Whether a binding or a script of a running game reads the path. */
bool service_path_is_used(const struct service *service, const char *path);

nanoseconds service_next_tick(const struct service *service);
void service_tick(struct service *service, nanoseconds now);

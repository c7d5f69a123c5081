/* Keeps a session open for each listed game while it has a window, and one for the desktop. */
#pragma once

#include "service.h"

/* Makes an emulation of a new session, and starts to load it. */
typedef void emulation_starter(void *data, struct session *session, struct emulation emulation);

/* Set the first three, and leave the rest zero. */
struct listed_sessions {
    struct service *service;
    emulation_starter *start;
    void *data;

    struct session *opening; /* they load one at a time, and then go to the service; or NULL */
    bool holds_desktops;
};

/* It looks for windows only if the service says that those or the list have changed. */
void listed_sessions_settle(struct listed_sessions *listed, nanoseconds now);

/* Closes them all. */
void listed_sessions_finish(struct listed_sessions *listed, nanoseconds now);

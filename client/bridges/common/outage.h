/*
 * Keeps track of a time in which a bridge cannot use its server. Each cause is logged only once,
 * and the pauses between tries grow. The outage is over once a connection has lasted a while, so a
 * server that keeps dropping us does not fill the log either.
 */
#pragma once

#include "nanoseconds.h"
#include "problems.h"

/* All zeros is no trouble. */
struct outage {
    struct message_list told;
    char *untold;       /* good news that the log has had before, and gets again if it lasts */
    nanoseconds pause;  /* the last */
    nanoseconds ending; /* when it is over, if the connection holds; 0 without one */
};

/* Returns how long to pause: a quarter of a second at first, and half a minute at most. */
nanoseconds outage_note_failure(struct outage *outage, const char *cause);
void outage_note_success(struct outage *outage, const char *news, nanoseconds now);

/* Returns when outage_follow() has something to do, or NEVER. */
nanoseconds outage_due(const struct outage *outage);
void outage_follow(struct outage *outage, nanoseconds now);

void outage_finish(struct outage *outage);

/* The slow part of starting or rebinding one player, as a job. */
#pragma once

#include "player.h"

struct preparation {
    struct job job; /* the caller sets its `finish` */
    struct session *session;
    int number;
    struct player_context *context;
    const struct player *old;      /* to be rebound; NULL to start one in any case */
    struct named_text script;      /* borrowed until the job has finished */
    struct ini_file *service_file; /* a reference, or NULL */
    struct wiring wiring;          /* for `old`, unless there is a fresh player */

    struct player *fresh;
    struct failure failure; /* why a player could not be started */
    struct problems problems;
};

/* Takes over the layers. The caller fills in the rest of the first group, and starts the job. */
struct preparation *preparation_create(struct layers layers);

/* For job_dispose(). */
void preparation_destroy(void *data);

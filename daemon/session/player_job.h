/* The slow part of starting or rebinding one player, which a job does off the loop. */
#pragma once

#include "player.h"

struct player_job {
    struct job base; /* the caller sets its `finish` */
    struct session *session;
    int number;
    struct player_context *context;
    const struct player *old; /* to be rebound; NULL to start a new player in any case */
    struct stock_scripts stock;
    struct named_text script;      /* borrowed until the job has finished */
    struct ini_file *service_file; /* a reference to interactd.ini, or NULL */
    struct player_config config;   /* for `old`, unless there is a fresh player */

    /* The results. */
    struct player *fresh;   /* NULL if `old` can go on with its script */
    struct failure failure; /* why the fresh player could not be started */
    struct problems problems;
    struct bindings *bindings; /* prepared for `old`, unless a fresh player has started */
    struct {
        bool is_wanted;
        struct own_script *script; /* NULL if the file is gone */
    } own_swaps[OWN_SCRIPT_COUNT]; /* for `old`, unless a fresh player has started */
};

/* Takes over the layers. The caller fills in the rest of the first group, and starts the job. */
struct player_job *player_job_create(struct layers layers);

/* It takes a plain pointer, for job_dispose(). */
void player_job_destroy(void *data);

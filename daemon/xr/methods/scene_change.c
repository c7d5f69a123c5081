#include "scene_change.h"

#include "xr_session.h"

#include <stdlib.h>

/* It still has the scene if the session has ended meanwhile. */
static void destroy(void *data)
{
    struct scene_change *change = data;
    if (change->finish)
        change->finish(change);
    scene_destroy(change->scene);
    free(change);
}

static void follow(struct call *call, struct scene_change *change)
{
    session_catch_up(call->session, call->now);
    if (call->failure->code == FAILURE_NONE && change->follow)
        change->follow(change, call);
    xr_session_follow_scene(xr_session_of(call->session));
}

static void make_off_loop(struct job *job)
{
    struct scene_change *change = (struct scene_change *)job;
    change->make(change, change->scene, &change->failure);
}

static bool conclude(struct call *call)
{
    struct scene_change *change = (struct scene_change *)call->connection->errand;
    call->connection->errand = NULL;
    *call->failure = change->failure;
    change->scene = NULL;
    xr_session_take_scene_back(xr_session_of(call->session));
    follow(call, change);
    xr_session_catch_up_controls(xr_session_of(call->session));
    errand_release(&change->errand);
    return call->failure->code == FAILURE_NONE;
}

bool scene_change_run(struct call *call, struct scene_change *change, size_t node_count)
{
    change->scene =
        node_count > MAX_NODES_ON_LOOP ? xr_session_lend_scene(xr_session_of(call->session)) : NULL;
    if (change->scene) {
        call->connection->errand = &change->errand;
        call->connection->resume = conclude;
        errand_start(&change->errand, call->service->session_host.jobs, make_off_loop, destroy);
        return true;
    }
    bool made = change->make(change, xr_session_of(call->session)->scene, call->failure);
    if (made)
        follow(call, change);
    destroy(change);
    return made;
}

#include "scene_change.h"

#include "xr_session.h"

static void finish(struct call_job *job)
{
    struct scene_change *change = (struct scene_change *)job;
    if (change->finish)
        change->finish(change);
    /* It still has the scene only if the session has ended meanwhile. */
    scene_destroy(change->scene);
}

static void follow(struct call *call, struct scene_change *change)
{
    session_catch_up(call->session, call->now);
    if (call->failure->code == FAILURE_NONE && change->follow)
        change->follow(change, call);
    xr_session_follow_scene(xr_session_of(call->session));
}

static bool make_off_loop(struct call_job *job, struct failure *failure)
{
    struct scene_change *change = (struct scene_change *)job;
    return change->make(change, change->scene, failure);
}

static bool conclude(struct call_job *job, struct call *call)
{
    struct scene_change *change = (struct scene_change *)job;
    struct xr_session *xr = xr_session_of(call->session);
    change->scene = NULL;
    xr_session_take_scene_back(xr);
    follow(call, change);
    xr_session_catch_up_controls(xr);
    return call->failure->code == FAILURE_NONE;
}

bool scene_change_run(struct call *call, struct scene_change *change, size_t node_count)
{
    struct xr_session *xr = xr_session_of(call->session);
    change->job.work = make_off_loop;
    change->job.conclude = conclude;
    change->job.finish = finish;
    if (node_count > MAX_NODES_ON_LOOP)
        change->scene = xr_session_lend_scene(xr);
    if (change->scene)
        return call_run_job(call, &change->job);

    bool is_made = change->make(change, xr->scene, call->failure);
    if (is_made)
        follow(call, change);
    call_job_destroy(&change->job);
    return is_made;
}

#include "xr_session.h"

#include <assert.h>

#include "alloc.h"
#include "headset_demand.h"
#include "player_avatar.h"

static void tell_kept_value(void *session, const char *name, double value)
{
    session_emit(session, "control.kept",
                 (struct event_field[]){
                     text_field("action", name),
                     {"value", VALUE_AXIS, {{value}}},
                     {0},
                 });
}

void xr_session_init(struct session *session)
{
    struct player_context *context = &session->context;
    struct xr_session *xr = alloc_zeroed(1, sizeof *xr);
    xr->session = session;
    xr->scene = scene_create();
    struct control_keeper keeper = {tell_kept_value, session};
    xr->controls = controls_create(xr->scene, &context->watches, keeper);
    xr->controls_due = NEVER;
    scene_use_jobs(xr->scene, context->host->jobs);
    context->stage_data = xr;
    context->shared_tree = controls_tree(xr->controls);

    /* A client needs these to put the origin back after a reconnection. */
    watch_list_add(&context->watches, "/origin/local");
    watch_list_add(&context->watches, "/origin/floor_offset");
}

void xr_session_finish(struct session *session)
{
    struct xr_session *xr = xr_session_of(session);
    struct free_batch batch = {0};
    controls_discard(xr->controls, &batch);
    if (!xr->scene_is_lent)
        scene_discard(xr->scene, &batch);
    free_batch_finish(&batch);
    claims_finish(&xr->claims);
    free(xr);
}

static void plan_tick_of_controls(struct xr_session *xr)
{
    if (xr->controls_due == NEVER && controls_are_moving(xr->controls))
        xr->controls_due = session_next_grid_point(xr->session);
}

void xr_session_follow_controls(struct xr_session *xr)
{
    struct player_context *context = &xr->session->context;
    struct path_tree *tree = controls_tree(xr->controls);
    if (tree->written_count > 0)
        context->observer.changes(context->observer.data, context->time, 0, tree);
    path_tree_end_step(tree);
    plan_tick_of_controls(xr);
}

void xr_session_follow_scene(struct xr_session *xr)
{
    xr_session_follow_controls(xr);
    for (int number = 1; number <= xr->session->player_count; number++) {
        if (xr_player_at(xr->session, number)->avatar)
            session_ask_for_stage_step(xr->session, only_player(number));
    }
}

struct scene *xr_session_lend_scene(struct xr_session *xr)
{
    assert(!xr->scene_is_lent);
    /* A player that a job is starting may take over at any moment, and then its avatar must run. */
    if (xr->session->player_job)
        return NULL;
    xr->scene_is_lent = true;
    scene_use_jobs(xr->scene, NULL);
    return xr->scene;
}

void xr_session_take_scene_back(struct xr_session *xr)
{
    assert(xr->scene_is_lent);
    xr->scene_is_lent = false;
    scene_use_jobs(xr->scene, xr->session->context.host->jobs);
    session_start_next_job(xr->session);
}

bool xr_session_is_busy(const struct session *session)
{
    return xr_session_of(session)->scene_is_lent;
}

static void tell_detent(struct session *session, const struct detent *detent)
{
    static const enum hand_choice hands[] = {HAND_LEFT, HAND_RIGHT};
    session_emit(session, "control.step",
                 (struct event_field[]){
                     text_field("action", detent->name),
                     integer_field("step", detent->step),
                     {"value", VALUE_AXIS, {{detent->value}}},
                     {0},
                 });
    for (size_t side = 0; side < COUNT_OF(hands); side++) {
        for (player_set players = detent->holders.sides[side]; players; players &= players - 1)
            player_avatar_pulse(xr_player_at(session, first_player(players)), hands[side], "tick");
    }
}

nanoseconds xr_session_next_due(const struct session *session)
{
    const struct xr_session *xr = xr_session_of(session);
    if (xr->scene_is_lent)
        return NEVER;
    return xr->controls_due;
}

/*
 * The players who feel a detent have avatars, so they get a step after this, which plays their
 * pulses.
 */
void xr_session_advance(struct session *session)
{
    struct xr_session *xr = xr_session_of(session);
    xr->controls_due = NEVER;
    if (!controls_are_moving(xr->controls))
        return;
    const struct detent *detents;
    size_t count = controls_advance(xr->controls, session->context.time, &detents);
    if (controls_are_behind(xr->controls))
        xr->controls_due = session->context.time;
    xr_session_follow_scene(xr);
    for (size_t i = 0; i < count; i++)
        tell_detent(session, &detents[i]);
}

void xr_session_catch_up_controls(struct xr_session *xr)
{
    if (xr->controls_due <= xr->session->context.time)
        xr_session_advance(xr->session);
}

void xr_session_follow_watches(struct session *session)
{
    xr_session_follow_controls(xr_session_of(session));
}

void xr_session_follow_step(struct session *session, struct player *player)
{
    struct xr_session *xr = xr_session_of(session);
    plan_tick_of_controls(xr);
    if (!player->tree.has_new_use)
        return;
    player->tree.has_new_use = false;
    xr->headset_players &= ~only_player(player->number);
    if (!session->manual_clock && player_wants_headset(xr_player_of(player)))
        xr->headset_players |= only_player(player->number);
}

bool xr_session_path_lasts(const struct session *session, const struct path *path)
{
    return controls_path_lasts(xr_session_of(session)->controls, path);
}

enum value_type xr_session_type_of_absent_path(const char *name)
{
    if (path_has_prefix(name, "/node"))
        return VALUE_POSE;
    return VALUE_AXIS;
}

void xr_session_prepare_listing(struct path_tree *tree, const char *prefix)
{
    if (path_has_prefix(prefix, "/grasp"))
        path_tree_resolve(tree, prefix, NULL);
}

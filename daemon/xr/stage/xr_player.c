#include "xr_player.h"

#include "alloc.h"
#include "grasping.h"
#include "missed_steps.h"
#include "player_avatar.h"

void xr_player_init(struct player *player)
{
    struct xr_player *xr = alloc_zeroed(1, sizeof *xr);
    xr->player = player;
    xr->shared = player->context->stage_data;
    player->stage_data = xr;
}

static void expect_poses(struct xr_player *xr)
{
    if (!xr->rates)
        xr->rates = pose_rates_create(&xr->player->tree);
}

bool xr_player_start(struct player *player, struct failure *failure)
{
    struct xr_player *xr = xr_player_of(player);
    struct failure cause;
    if (xr->avatar && !avatar_connect(xr->avatar, &cause))
        return fail(failure, FAILURE_SCRIPT, "%s: %s", player->script_file, cause.message);
    grasping_follow_avatar(xr);
    if (!player_config_is_on(&player->config, SETTING_SIMULATE_XR))
        return true;
    expect_poses(xr);
    player->simulates_xr = true;
    xr->simulator = simulator_create(&player->tree, &player->actions, failure);
    return xr->simulator != NULL;
}

void xr_player_finish(struct player *player)
{
    struct xr_player *xr = xr_player_of(player);
    free(xr->rates);
    simulator_destroy(xr->simulator);
    avatar_destroy(xr->avatar);
    missed_steps_finish(&xr->missed);
    grasping_finish(xr);
    free(xr);
}

path_id xr_player_provide(struct player *player, const char *name)
{
    struct xr_player *xr = xr_player_of(player);
    if (strcmp(name, "/origin") == 0 || strcmp(name, "/torso") == 0 ||
        path_has_prefix(name, "/body") || path_has_prefix(name, "/keyboard"))
        player_avatar(xr);
    path_id id = path_tree_find(&player->tree, name, strlen(name));
    if (id != PATH_NONE)
        return id;
    return grasping_provide(xr, name);
}

/* True while the scene is lent, and after that until the missed steps have been made up. */
static bool avatar_must_wait(const struct xr_player *xr)
{
    return xr->avatar && (xr->shared->scene_is_lent || xr->missed.count > 0);
}

/* Poses have the host's time. With a manual clock, they have the session's. */
static void step_rates(struct xr_player *xr, bool is_after_remaps)
{
    if (!xr->rates)
        return;
    const struct session *session = xr->shared->session;
    struct rates_step step = {xr->player->context->time, xr->simulator != NULL, is_after_remaps};
    if (!session->manual_clock && session->start != NEVER)
        step.now += session->start;
    pose_rates_step(xr->rates, &xr->player->tree, step);
}

void xr_player_before_bindings(struct player *player)
{
    bare_hands_step(&xr_player_of(player)->bare_hands, &player->tree);
    step_rates(xr_player_of(player), false);
}

void xr_player_after_actions(struct player *player, double dt)
{
    struct xr_player *xr = xr_player_of(player);
    nanoseconds now = player->context->time;
    step_rates(xr, true);
    controls_follow_actions(xr->shared->controls, &player->tree, player->interrupted, now);
    if (avatar_must_wait(xr))
        xr->missed.interrupted |= player->interrupted;
    else if (xr->avatar)
        avatar_step(xr->avatar, now, player->interrupted, player->mounts.resting);
    if (xr->simulator && !player->mounts.resting)
        xr->has_simulated_inputs |= simulator_read(xr->simulator, dt);
}

void xr_player_before_publishing(struct player *player)
{
    struct xr_player *xr = xr_player_of(player);
    if (avatar_must_wait(xr))
        missed_steps_note(xr);
    else if (xr->grasping)
        grasping_step(xr);
}

void xr_player_after_publishing(struct player *player)
{
    struct xr_player *xr = xr_player_of(player);
    if (xr->avatar)
        player_avatar_emit(xr);
    if (xr->grasping)
        grasping_emit(xr);
}

static void write_simulated_inputs(struct xr_player *xr)
{
    if (xr->simulator)
        simulator_write(xr->simulator, xr->player->mounts.resting);
}

bool xr_player_write_inputs(struct player *player)
{
    struct xr_player *xr = xr_player_of(player);
    if (!xr->has_simulated_inputs)
        return false;
    xr->has_simulated_inputs = false;
    write_simulated_inputs(xr);
    return true;
}

void xr_player_step_alone(struct player *player)
{
    struct xr_player *xr = xr_player_of(player);
    if (!xr->avatar || xr->shared->scene_is_lent)
        return;
    missed_steps_make_up(xr);
    avatar_step(xr->avatar, player->context->time, false, player->mounts.resting);
    player_publish(player);
}

void xr_player_follow_device(struct player *player, const struct device *device)
{
    if (device->device_class->group != GROUP_XR)
        return;
    /* The simulator stands in for a headset, and so writes over what a real one says. */
    struct xr_player *xr = xr_player_of(player);
    write_simulated_inputs(xr);
    if (!device->whole)
        expect_poses(xr);

    bool is_hand = device->stage_data != NULL;
    if (is_hand)
        bare_hands_install(&xr->bare_hands, &player->tree);
}

bool xr_player_follow_rest(struct player *player)
{
    struct xr_player *xr = xr_player_of(player);
    xr->has_simulated_inputs = false;
    write_simulated_inputs(xr);
    return xr->simulator || xr->avatar;
}

void xr_player_follow_config(struct player *player, const struct player_config *old)
{
    grasping_follow_settings(xr_player_of(player), old);
    write_simulated_inputs(xr_player_of(player));
}

void xr_player_check_settings(const struct player *player, struct problems *problems)
{
    grasping_check_settings(xr_player_of(player), problems);
}

bool xr_player_needs_ticks(const struct player *player)
{
    const struct xr_player *xr = xr_player_of(player);
    if (xr->avatar && avatar_needs_ticks(xr->avatar))
        return true;
    if (xr->rates && pose_rates_need_ticks(xr->rates))
        return true;
    if (xr->grasping && grasping_needs_ticks(xr))
        return true;
    return xr->simulator && (xr->has_simulated_inputs || simulator_is_moving(xr->simulator));
}

void xr_player_begin_takeover(struct player *player, struct player *old)
{
    grasping_inherit(xr_player_of(player), xr_player_of(old));
    if (xr_player_of(old)->missed.count > 0)
        xr_player_step_alone(old);
}

void xr_player_end_takeover(struct player *player, struct player *old)
{
    struct xr_player *old_xr = xr_player_of(old);
    grasping_finish(old_xr);
    if (!old_xr->avatar)
        return;
    avatar_inherit(player_avatar(xr_player_of(player)), old_xr->avatar);
    grasping_follow_avatar(xr_player_of(player));
}

#include "stage.h"

static struct layers keep_layers(const struct layers *layers, const struct action_list *actions)
{
    return *layers;
}

static void accept_values(const struct setting_value *values, const struct store *store,
                          struct problems *problems)
{
}

static void ignore_service(struct service *service)
{
}

static void await_nothing(struct service *service, struct session *session)
{
}

static bool reads_nothing(const struct service *service)
{
    return false;
}

static void ignore_device(struct device *device)
{
}

static void ignore_report(const struct service *service, struct device *device)
{
}

static void ignore_session(struct session *session)
{
}

static nanoseconds never_due(const struct session *session)
{
    return NEVER;
}

static bool never_busy(const struct session *session)
{
    return false;
}

static void ignore_step(struct session *session, struct player *player)
{
}

static bool never_lasts(const struct session *session, const struct path *path)
{
    return false;
}

static enum value_type always_axis(const char *name)
{
    return VALUE_AXIS;
}

static void list_nothing(struct path_tree *tree, const char *prefix)
{
}

static void ignore_player(struct player *player)
{
}

static bool always_starts(struct player *player, struct failure *failure)
{
    return true;
}

static path_id provide_nothing(struct player *player, const char *name)
{
    return PATH_NONE;
}

static void ignore_actions(struct player *player, double dt)
{
}

static bool needs_no_step(struct player *player)
{
    return false;
}

static void ignore_players_device(struct player *player, const struct device *device)
{
}

static void ignore_config(struct player *player, const struct player_config *old)
{
}

static void accept_settings(const struct player *player, struct problems *problems)
{
}

static bool needs_no_ticks(const struct player *player)
{
    return false;
}

static void ignore_takeover(struct player *player, struct player *old)
{
}

const struct stage no_stage = {
    .files.add_default_bindings = keep_layers,
    .files.check_settings = accept_values,

    .service.await_files = await_nothing,
    .service.follow_files = ignore_service,
    .service.is_reading_files = reads_nothing,
    .service.settle = ignore_service,
    .service.finish = ignore_service,
    .service.add_device = ignore_device,
    .service.complete_report = ignore_report,

    .session.init = ignore_session,
    .session.finish = ignore_session,
    .session.next_due = never_due,
    .session.advance = ignore_session,
    .session.is_busy = never_busy,
    .session.follow_watches = ignore_session,
    .session.follow_step = ignore_step,
    .session.path_lasts = never_lasts,
    .session.type_of_absent_path = always_axis,
    .session.prepare_listing = list_nothing,

    .player.init = ignore_player,
    .player.start = always_starts,
    .player.finish = ignore_player,
    .player.provide = provide_nothing,
    .player.before_bindings = ignore_player,
    .player.after_actions = ignore_actions,
    .player.before_publishing = ignore_player,
    .player.after_publishing = ignore_player,
    .player.write_inputs = needs_no_step,
    .player.step_alone = ignore_player,
    .player.follow_device = ignore_players_device,
    .player.follow_rest = needs_no_step,
    .player.follow_config = ignore_config,
    .player.check_settings = accept_settings,
    .player.needs_ticks = needs_no_ticks,
    .player.begin_takeover = ignore_takeover,
    .player.end_takeover = ignore_takeover,
};

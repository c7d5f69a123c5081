#include "session.h"

#include "alloc.h"

static const nanoseconds TICK = 4 * MILLISECOND;

struct session *session_create(const struct session_options *options, struct failure *failure)
{
    struct session *session = alloc_zeroed(1, sizeof *session);
    session->app = alloc_text(options->app);
    session->owner = options->owner;
    session->manual_clock = options->manual_clock;
    session->tick_due = NEVER;
    session->assignment.mode = options->assign;
    session->assignment.player_count = options->player_count;
    session->context = (struct player_context){
        .observer = options->observer,
        .cpu_time = options->cpu_time,
        .repeatable = options->manual_clock,
        .focused = options->focused,
        .script_file = alloc_text(options->script.file),
        .script = alloc_text(options->script.text),
        .defaults = {.files = (const struct settings *const *)session->defaults},
    };
    watch_list_add(&session->context.watches, "/action");
    watch_list_add(&session->context.watches, "/active-dev");

    struct problems problems = {0};
    for (size_t i = 0; i < COUNT_OF(options->bindings); i++) {
        const struct named_text *bindings = &options->bindings[i];
        if (bindings->text)
            session->defaults[session->context.defaults.count++] =
                settings_parse(bindings->file, bindings->text, &problems);
    }
    if (!problems_check(&problems, failure)) {
        session_destroy(session);
        return NULL;
    }
    return session;
}

void session_destroy(struct session *session)
{
    for (int i = 0; i < session->player_count; i++)
        player_destroy(session->players[i]);
    for (size_t i = 0; i < COUNT_OF(session->defaults); i++)
        settings_destroy(session->defaults[i]);
    assignment_finish(&session->assignment);
    watch_list_finish(&session->context.watches);
    free(session->context.script_file);
    free(session->context.script);
    free(session->app);
    free(session);
}

bool session_start_player(struct session *session, struct failure *failure)
{
    struct player *player = player_create(session->player_count + 1, &session->context, failure);
    if (player)
        session->players[session->player_count++] = player;
    return player != NULL;
}

bool session_has_all_players(const struct session *session)
{
    return session->player_count == session->assignment.player_count;
}

nanoseconds session_time(const struct session *session, nanoseconds now)
{
    nanoseconds time = session->manual_clock ? 0 : now - session->start;
    return time > session->context.time ? time : session->context.time;
}

static void catch_up(struct session *session, nanoseconds now)
{
    session->context.time = session_time(session, now);
}

/* Call after a player's step. Ticks lie on a grid, so skipping some does not shift the others. */
static void plan_tick(struct session *session, const struct player *player)
{
    if (session->tick_due == NEVER && session->context.focused && player_needs_ticks(player))
        session->tick_due = (session->context.time / TICK + 1) * TICK;
}

void session_begin(struct session *session, nanoseconds now)
{
    session->start = now;
    for (int i = 0; i < session->player_count; i++)
        plan_tick(session, session->players[i]);
}

static void emit(const struct session *session, const char *name, const struct event_field *fields)
{
    const struct observer *observer = &session->context.observer;
    observer->event(observer->data, session->context.time, name, fields);
}

static void tell(const struct session *session, const struct device *device, enum device_news news)
{
    const struct observer *observer = &session->context.observer;
    observer->device(observer->data, session->context.time, device, news);
}

/* These two return whether it was the player's only device. */
static bool attach(struct session *session, const struct placement *placement, bool swallow)
{
    if (!placement->player)
        return false;
    struct player *player = session->players[placement->player - 1];
    player_add_device(player, placement->device, swallow);
    plan_tick(session, player);
    return player->mounts.count == 1;
}

static bool detach(struct session *session, const struct placement *placement)
{
    if (!placement->player)
        return false;
    struct player *player = session->players[placement->player - 1];
    player_remove_device(player, placement->device);
    plan_tick(session, player);
    return player->mounts.count == 0;
}

static void emit_presence(const struct session *session, const char *name,
                          const struct placement *placement)
{
    emit(session, name,
         (struct event_field[]){
             integer_field("player", placement->player),
             text_field("device", placement->device->id),
             {0},
         });
}

static void move(struct session *session, struct placement *placement, int player)
{
    if (placement->player == player)
        return;
    if (detach(session, placement))
        emit_presence(session, "player.left", placement);
    placement->player = player;
    if (attach(session, placement, true))
        emit_presence(session, "player.joined", placement);
}

void session_add_device(struct session *session, struct device *device, bool swallow,
                        nanoseconds now)
{
    catch_up(session, now);
    const struct placement *placement = assignment_add(&session->assignment, device);
    bool first = attach(session, placement, swallow);
    tell(session, device, DEVICE_ADDED);
    emit(session, "device.added",
         (struct event_field[]){
             text_field("device", device->id),
             text_field("class", device->device_class->name),
             text_field("name", device->name),
             integer_field("player", placement->player),
             {0},
         });
    if (first)
        emit_presence(session, "player.joined", placement);
}

void session_remove_device(struct session *session, const struct device *device, nanoseconds now)
{
    catch_up(session, now);
    struct placement *placement = assignment_find(&session->assignment, device);
    bool last = detach(session, placement);
    tell(session, device, DEVICE_REMOVED);
    emit(session, "device.removed", (struct event_field[]){text_field("device", device->id), {0}});
    if (last)
        emit_presence(session, "player.left", placement);
    assignment_remove(&session->assignment, placement);
}

static void join(struct session *session, struct placement *placement)
{
    struct assignment *assignment = &session->assignment;
    int player = assignment_slot_to_join(assignment, placement);
    if (!player)
        return;
    placement->chosen = false;
    move(session, placement, player);
    for (size_t i = 0; i < assignment->count; i++) {
        if (placement_follows(&assignment->placements[i], placement->device))
            move(session, &assignment->placements[i], player);
    }
}

void session_report(struct session *session, const struct device *device, nanoseconds now)
{
    struct placement *placement =
        session->context.focused ? assignment_find(&session->assignment, device) : NULL;
    if (!placement)
        return;
    catch_up(session, now);
    if (placement->player) {
        struct player *player = session->players[placement->player - 1];
        player_report(player, device);
        plan_tick(session, player);
    } else if (device->pressed) {
        join(session, placement);
    }
    tell(session, device, DEVICE_REPORTED);
}

struct placement *session_find_device(const struct session *session, const char *id)
{
    struct placement *found = NULL;
    for (size_t i = 0; i < session->assignment.count; i++) {
        struct placement *placement = &session->assignment.placements[i];
        if (strcmp(placement->device->id, id) == 0 &&
            (!found || placement->device->owner == session->owner))
            found = placement;
    }
    return found;
}

void session_assign(struct session *session, struct placement *placement, int player,
                    nanoseconds now)
{
    catch_up(session, now);
    placement->chosen = true;
    move(session, placement, player);
}

void session_set_focus(struct session *session, bool focused, nanoseconds now)
{
    if (session->context.focused == focused)
        return;
    catch_up(session, now);
    session->context.focused = focused;
    session->tick_due = NEVER;
    for (int i = 0; i < session->player_count; i++) {
        player_follow_focus(session->players[i]);
        plan_tick(session, session->players[i]);
    }
}

void session_follow_sets(struct session *session, struct player *player, nanoseconds now)
{
    catch_up(session, now);
    player_follow_sets(player);
    plan_tick(session, player);
}

void session_watch(struct session *session, const char *const *prefixes, size_t count,
                   nanoseconds now)
{
    catch_up(session, now);
    for (int i = 0; i < session->player_count; i++) {
        /* Metadata comes to be by being asked for. A prefix need not be a path at all. */
        for (size_t p = 0; p < count; p++)
            path_tree_resolve(&session->players[i]->tree, prefixes[p], NULL);
    }
    for (size_t p = 0; p < count; p++)
        watch_list_add(&session->context.watches, prefixes[p]);
    for (int i = 0; i < session->player_count; i++)
        player_follow_watches(session->players[i]);
}

static void run_tick(struct session *session)
{
    session->tick_due = NEVER;
    for (int i = 0; i < session->player_count; i++) {
        struct player *player = session->players[i];
        if (player_needs_ticks(player)) {
            player_step(player);
            plan_tick(session, player);
        }
    }
}

nanoseconds session_next_tick(const struct session *session)
{
    return session->manual_clock || session->tick_due == NEVER ? NEVER
                                                               : session->start + session->tick_due;
}

void session_tick(struct session *session, nanoseconds now)
{
    if (now < session_next_tick(session))
        return;
    catch_up(session, now);
    run_tick(session);
}

bool session_advance(struct session *session, nanoseconds target)
{
    bool due = session->tick_due <= target;
    session->context.time = due ? session->tick_due : target;
    if (due)
        run_tick(session);
    return due;
}

#include "emulator.h"

#include "alloc.h"
#include "emulation_choice.h"
#include "listed_sessions.h"
#include "log.h"
#include "needs.h"
#include "starting_points.h"
#include "virtual_desk.h"
#include "virtual_pads.h"

struct emulator {
    struct service *service;
    struct listed_sessions listed;
    bool plays_listed_games;
    uint64_t last_serial;

    /* The devices, and what has been asked of them. */
    struct virtual_devices *devices;
    int pad_count;
    bool wants_desk;
    bool has_failed;  /* to make some of those */
    bool tries_again; /* since the user may have mended the cause */

    /* The emulation that plays. */
    uint64_t playing; /* its serial, or 0 */
    bool is_typing;   /* it may press keys */
    bool is_pointing; /* it may work the mouse */
    struct pad_actions pad_actions;
    struct virtual_desk desk;
    struct rumble rumbles[MAX_VIRTUAL_PADS];
    uint64_t stale_rumbles; /* a bit for each */
};

static void write_pad(struct emulator *emulator, const struct player *player)
{
    struct virtual_pad_state state = pad_actions_read(&emulator->pad_actions, player);
    emulator->devices->write_pad(emulator->devices, player->number, &state);
}

static void write_pads(struct emulator *emulator, const struct session *session)
{
    static const struct virtual_pad_state at_rest;
    for (int number = 1; number <= emulator->pad_count; number++) {
        if (session && number <= session->player_count)
            write_pad(emulator, session_player(session, number));
        else
            emulator->devices->write_pad(emulator->devices, number, &at_rest);
    }
}

static void hand_over(struct emulator *emulator, const struct session *session, uint64_t serial)
{
    emulator->playing = serial;
    virtual_desk_release(&emulator->desk, emulator->devices);
    if (session)
        pad_actions_find(&emulator->pad_actions, &session_player(session, 1)->actions);
    write_pads(emulator, NULL);
    for (size_t i = 0; i < MAX_VIRTUAL_PADS; i++)
        emulator->rumbles[i].effect = 0;
    emulator->stale_rumbles = UINT64_MAX;
    emulator->tries_again |= session && emulator->has_failed;
}

/* Where keys may no longer go, they are let go and macros end, even if the pads play on. */
static void follow_permission(struct emulator *emulator, struct session *session)
{
    bool is_typing = session && emulation_may_type(emulator->service, session);
    bool is_pointing = is_typing || (session && session->emulation.kind == EMULATION_OF_DESKTOP);
    bool has_stopped = emulator->is_typing && !is_typing;
    emulator->is_typing = is_typing;
    emulator->is_pointing = is_pointing;
    if (!has_stopped)
        return;
    virtual_desk_release(&emulator->desk, emulator->devices);
    if (session)
        session_add_work(session, session_everybody(session), WORK_CANCEL);
}

/* Returns the emulation that plays, or NULL. The devices are at rest for any other. */
static struct session *follow_focus(struct emulator *emulator)
{
    struct session *session = emulator->service->playing_emulation;
    uint64_t serial = session ? session->emulation.serial : 0;
    if (serial != emulator->playing)
        hand_over(emulator, session, serial);
    follow_permission(emulator, session);
    return session;
}

static bool may_pass(const struct emulator *emulator, const struct action *action)
{
    if (action->stands_for_class->has_keys)
        return emulator->is_typing;
    return emulator->is_pointing;
}

/* Somebody who has no pad of their own, such as a player on the keyboard, gets one by playing. */
static void note_pad_use(struct session *session, const struct player *player,
                         const struct path *path)
{
    bool is_deliberate = fabs(path->value.numbers[0]) + fabs(path->value.numbers[1]) > 0.5;
    if (is_deliberate && session->emulation.pad_count < player->number)
        session->emulation.pad_count = player->number;
}

/* This is the end of each step, so that a report goes out in the callback that brought it in. */
static void take_step(void *data, const struct player *player)
{
    struct emulator *emulator = data;
    struct session *session = follow_focus(emulator);
    if (!session || &session->context != player->context)
        return;
    bool has_pad_changed = false;
    for (size_t i = 0; i < player->tree.written_count; i++) {
        const struct path *path = &player->tree.paths[player->tree.written[i]];
        if (path->kind != PATH_ACTION || !path_changed(path))
            continue;
        const struct action *action =
            action_list_at_path(&player->actions, player->tree.written[i]);
        if (action->stands_for && may_pass(emulator, action))
            virtual_desk_take(&emulator->desk, player->number, action, &path->value);
        if (action->is_virtual && !action->stands_for) {
            has_pad_changed = true;
            note_pad_use(session, player, path);
        }
    }
    virtual_desk_send(&emulator->desk, emulator->devices);
    if (has_pad_changed)
        write_pad(emulator, player);
}

void emulator_adopt(struct emulator *emulator, struct session *session, struct emulation emulation)
{
    const struct listed_game *game = game_list_find(&emulator->service->games, session->app);
    emulation.start = START_KEYBOARD;
    emulation.is_listed = game != NULL;
    if (game)
        emulation.start = (int)game->start;
    emulation.serial = ++emulator->last_serial;
    emulation.ends_at = NEVER;
    session->emulation = emulation;
    session->assignment.spreads_by_bound_keys = true;
    session->assignment.grows = !emulation.has_fixed_pads;
    needs_choose_desk_slot(session);
    session->context.sink = (struct step_sink){take_step, emulator};
    session_unwatch_all(session);
    emulator->service->is_escaped = false;

    struct game_texts texts;
    char *defaults = starting_point_texts((enum starting_point)emulation.start, &texts);
    session_load(session, &texts);
    free(defaults);
}

static void start_listed(void *emulator, struct session *session, struct emulation emulation)
{
    emulator_adopt(emulator, session, emulation);
}

static bool make_devices(struct emulator *emulator, struct failure *failure)
{
    struct virtual_devices *devices = emulator->devices;
    emulator->tries_again = false;
    if (!emulator->wants_desk)
        virtual_desk_release(&emulator->desk, devices);
    emulator->has_failed = !devices->set_pad_count(devices, emulator->pad_count, failure) ||
                           !devices->set_desk(devices, emulator->wants_desk, failure);
    for (int i = emulator->pad_count; i < MAX_VIRTUAL_PADS; i++)
        emulator->rumbles[i] = (struct rumble){0};
    write_pads(emulator, emulator->service->playing_emulation);
    emulator->service->changed = true;
    emulator->service->games_are_stale = true; /* the desktop may have got a virtual pad */
    return !emulator->has_failed;
}

/* Returns true if the emulations need other devices than those that were last asked for. */
static bool count_devices(struct emulator *emulator)
{
    const struct service *service = emulator->service;
    bool has_desk = emulator->is_typing && emulator->wants_desk && !emulator->has_failed;
    int pad_count = 0;
    bool wants_desk = false;
    for (size_t i = 0; i < service->session_count; i++) {
        struct session *session = service->sessions[i];
        if (!session_is_emulating(session))
            continue;
        needs_update(session, has_desk && session == service->playing_emulation);
        if (session->emulation.pad_count > pad_count)
            pad_count = session->emulation.pad_count;
        wants_desk |= session->emulation.needs_desk;
    }
    bool has_changed = pad_count != emulator->pad_count || wants_desk != emulator->wants_desk;
    emulator->pad_count = pad_count;
    emulator->wants_desk = wants_desk;
    return has_changed;
}

/* A real pad is taken from the game only while there is something to give it instead. */
static void follow_exclusivity(const struct emulator *emulator, struct session *session)
{
    bool is_exclusive = !emulator->has_failed;
    session->seating_changed |= session->exclusive != is_exclusive;
    session->exclusive = is_exclusive;
}

bool emulator_open_devices(struct emulator *emulator, struct failure *failure)
{
    follow_focus(emulator);
    count_devices(emulator);
    return make_devices(emulator, failure);
}

static void play_rumbles(struct emulator *emulator, struct session *session, nanoseconds now)
{
    /* Until the players have woken up, an effect would not play. */
    if (session->pending_players)
        return;
    uint64_t stale = emulator->stale_rumbles & session_everybody(session);
    emulator->stale_rumbles = 0;
    for (; stale; stale &= stale - 1)
        rumble_play(&emulator->rumbles[first_player(stale) - 1], session,
                    session_first_of(session, stale), now);
}

void emulator_settle(struct emulator *emulator, nanoseconds now)
{
    if (emulator->plays_listed_games)
        listed_sessions_settle(&emulator->listed, now);
    struct session *session = follow_focus(emulator);
    if (count_devices(emulator) || emulator->tries_again) {
        struct failure failure;
        if (!make_devices(emulator, &failure))
            log_line("%s", failure.message);
        count_devices(emulator);
    }
    if (!session)
        return;
    follow_exclusivity(emulator, session);
    play_rumbles(emulator, session, now);
}

const char *emulator_pad_node(const struct emulator *emulator, int number)
{
    return emulator->devices->pad_node(emulator->devices, number);
}

static void take_rumble(void *data, int number, double heavy, double light)
{
    struct emulator *emulator = data;
    emulator->rumbles[number - 1].heavy = heavy;
    emulator->rumbles[number - 1].light = light;
    emulator->stale_rumbles |= only_player(number);
}

static void take_reset(void *data)
{
    struct emulator *emulator = data;
    struct session *session = follow_focus(emulator);
    virtual_desk_release(&emulator->desk, emulator->devices);
    write_pads(emulator, session);
    if (session)
        session_add_work(session, session_everybody(session), WORK_CANCEL);
}

static void take_access_change(void *data)
{
    struct emulator *emulator = data;
    emulator->tries_again = emulator->has_failed;
}

struct virtual_listener emulator_listener(struct emulator *emulator)
{
    return (struct virtual_listener){take_rumble, take_reset, take_access_change, emulator};
}

void emulator_set_devices(struct emulator *emulator, struct virtual_devices *devices)
{
    emulator->devices = devices;
}

struct emulator *emulator_create(struct service *service, bool plays_listed_games)
{
    struct emulator *emulator = alloc_zeroed(1, sizeof *emulator);
    emulator->service = service;
    emulator->listed =
        (struct listed_sessions){.service = service, .start = start_listed, .data = emulator};
    emulator->plays_listed_games = plays_listed_games;
    service->games_due = NEVER;
    return emulator;
}

void emulator_destroy(struct emulator *emulator, nanoseconds now)
{
    listed_sessions_finish(&emulator->listed, now);
    virtual_desk_release(&emulator->desk, emulator->devices);
    free(emulator);
}

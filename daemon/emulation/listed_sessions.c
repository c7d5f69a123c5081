#include "listed_sessions.h"

#include "log.h"

enum {
    LISTED_PLAYERS = 8,
};

/* A game may be without a window for a while, as after its splash screen, and keeps its pads. */
static const nanoseconds LINGER = 10 * SECOND;

static void ignore_changes(void *data, nanoseconds time, int player, const struct path_tree *tree)
{
}

/* Mistakes in the user's files reach the log by themselves. */
static void ignore_event(void *data, nanoseconds time, const char *name,
                         const struct event_field *fields)
{
}

static void ignore_device(void *data, nanoseconds time, const struct device *device,
                          enum device_news news)
{
}

static void ignore_placement(void *data, nanoseconds time, const struct placement *placement)
{
}

static bool is_own(const struct session *session)
{
    return session->emulation.kind == EMULATION_OF_DESKTOP ||
           session->emulation.kind == EMULATION_OF_LISTED_GAME;
}

static bool is_desktop(const struct listed_game *game)
{
    return strcmp(game->app, DESKTOP_APP) == 0;
}

static void open_session(struct listed_sessions *listed, const struct listed_game *game)
{
    struct service *service = listed->service;
    struct session_options options = {
        .app = game->app,
        .player_count = is_desktop(game) ? 1 : LISTED_PLAYERS,
        .focused = true,
        .remembered = true,
        .observer = {.changes = ignore_changes,
                     .event = ignore_event,
                     .device = ignore_device,
                     .placed = ignore_placement},
        .host = &service->session_host,
        .user_files = &service->user_files,
    };
    struct emulation emulation = {
        .kind = is_desktop(game) ? EMULATION_OF_DESKTOP : EMULATION_OF_LISTED_GAME,
        .has_windows = !is_desktop(game),
    };
    listed->opening = session_create(&options);
    listed->start(listed->data, listed->opening, emulation);
}

/* It does nothing while the session is still loading. */
static void finish_opening(struct listed_sessions *listed, nanoseconds now)
{
    struct session *session = listed->opening;
    while (session->pending_players)
        session_do_pending_work(session, now);
    if (session_has_pending_work(session))
        return;
    listed->opening = NULL;
    struct failure failure = session->load_failure;
    if (session->load_state == LOAD_DONE) {
        session->emulation.is_ready = true;
        session_follow_files(session, now);
        if (service_add_session(listed->service, session, now, &failure)) {
            listed->service->games_are_stale = true;
            return;
        }
    }
    log_line("%s cannot be played: %s", session->app, failure.message);
    session_destroy(session);
}

/* Returns true if the session's game is no longer to be played as it was opened. */
static bool is_over(const struct service *service, struct session *session, nanoseconds now)
{
    struct emulation *emulation = &session->emulation;
    const struct listed_game *game = game_list_find(&service->games, session->app);
    if (!game || !game->is_on || (int)game->start != emulation->start)
        return true;
    if (!emulation->has_windows || place_has_window(session->facts.location.place))
        emulation->ends_at = NEVER;
    else if (emulation->ends_at == NEVER)
        emulation->ends_at = now + LINGER;
    return emulation->ends_at <= now;
}

static void close_sessions(struct service *service, nanoseconds now)
{
    service->games_due = NEVER;
    for (size_t i = service->session_count; i-- > 0;) {
        struct session *session = service->sessions[i];
        if (!is_own(session))
            continue;
        if (is_over(service, session, now))
            service_remove_client(service, session->owner, now);
        else
            service->games_due = nanoseconds_min(service->games_due, session->emulation.ends_at);
    }
}

static struct session *find_session(const struct service *service, const char *app)
{
    for (size_t i = 0; i < service->session_count; i++) {
        if (is_own(service->sessions[i]) && strcmp(service->sessions[i]->app, app) == 0)
            return service->sessions[i];
    }
    return NULL;
}

/*
 * The desktop's session keeps out of a listed game's window, even if that game is switched off. To
 * any other game it leaves the pads, unless the user has given it a virtual pad to offer instead.
 */
static void give_way(struct service *service, struct session *desktop, bool has_game_focus)
{
    bool leaves_pads = !has_game_focus && desktop->emulation.pad_count == 0 &&
                       service->host.reads_pads(service->host.data, service->desktop.pid);
    if (desktop->facts.claims_focus == !has_game_focus &&
        desktop->emulation.leaves_pads == leaves_pads)
        return;
    desktop->facts.claims_focus = !has_game_focus;
    desktop->emulation.leaves_pads = leaves_pads;
    service_follow_focus(service);
}

static void look_for_games(struct listed_sessions *listed)
{
    struct service *service = listed->service;
    bool has_game_focus = false;
    for (size_t i = 0; i < service->games.count; i++) {
        const struct listed_game *game = &service->games.games[i];
        enum place place = PLACE_UNKNOWN;
        if (!is_desktop(game))
            place = service_locate_game(service, game).place;
        has_game_focus |= place == PLACE_FOCUSED_WINDOW;
        bool is_running = is_desktop(game) || place_has_window(place);
        if (is_running && game->is_on && !listed->opening && !find_session(service, game->app))
            open_session(listed, game);
    }
    struct session *desktop = find_session(service, DESKTOP_APP);
    if (desktop)
        give_way(service, desktop, has_game_focus);
}

static void hold_desktops(struct listed_sessions *listed, bool holds)
{
    if (holds == listed->holds_desktops)
        return;
    listed->holds_desktops = holds;
    service_hold_desktops(listed->service, holds);
}

static bool has_game_on(const struct game_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->games[i].is_on)
            return true;
    }
    return false;
}

void listed_sessions_settle(struct listed_sessions *listed, nanoseconds now)
{
    struct service *service = listed->service;
    if (listed->opening)
        finish_opening(listed, now);
    if (!service->games_are_stale && now < service->games_due)
        return;
    hold_desktops(listed, has_game_on(&service->games));
    service->games_are_stale = false;
    close_sessions(service, now);
    /* A lock screen must be known of before the desktop's session can type. */
    if (!service->desktop.is_pending)
        look_for_games(listed);
}

void listed_sessions_finish(struct listed_sessions *listed, nanoseconds now)
{
    struct service *service = listed->service;
    if (listed->opening)
        session_destroy(listed->opening);
    for (size_t i = service->session_count; i-- > 0;) {
        if (is_own(service->sessions[i]))
            service_remove_client(service, service->sessions[i]->owner, now);
    }
    hold_desktops(listed, false);
}

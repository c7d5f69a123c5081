#include "focus.h"

#include <assert.h>

#include "device_pool.h"
#include "emulation_choice.h"
#include "focus_rule.h"

static bool keeps_pads(const struct session *session)
{
    for (int number = 1; number <= session->player_count; number++) {
        if (player_config_is_on(&session_player(session, number)->config, SETTING_BACKGROUND_PADS))
            return true;
    }
    return false;
}

/* For an emulation, this is what it would get if it were the only one. */
static unsigned own_grant(const struct session *session)
{
    if (session->paused)
        return 0;
    if (session->manual_clock)
        return focus_grant(&session->facts, false, false);
    return focus_grant(&session->facts, session->process.is_sandboxed, keeps_pads(session));
}

static unsigned granted_to(const struct service *service, const struct session *session)
{
    if (session->emulation.kind != EMULATION_NONE && session != service->playing_emulation)
        return 0;
    if (session->emulation.leaves_pads)
        return own_grant(session) & ~(unsigned)PADS_INPUT;
    return own_grant(session);
}

static unsigned kinds_of_capture(const struct capture *capture)
{
    const struct device_class *wanted = capture_class(capture);
    if (!wanted)
        return DESK_INPUT | PADS_INPUT | XR_INPUT;
    if (wanted->group == GROUP_DESK)
        return DESK_INPUT;
    if (wanted->group == GROUP_ROOM)
        return ROOM_INPUT;
    if (wanted->group == GROUP_XR)
        return XR_INPUT;
    return PADS_INPUT;
}

/* Returns the kinds of input on which the session waits for the user to press something. */
static unsigned captured_by(const struct session *session)
{
    if (session->manual_clock)
        return 0;
    unsigned kinds = 0;
    for (int number = 1; number <= session->player_count; number++) {
        const struct capture *capture = session_player(session, number)->capture;
        if (capture)
            kinds |= kinds_of_capture(capture);
    }
    /* A sandboxed game in the background must not be able to silence the others. */
    if (session->process.is_sandboxed && !focus_is_held(&session->facts))
        return 0;
    return kinds & own_grant(session);
}

static void set_listening(struct service *service, bool listening)
{
    if (service->listening != listening) {
        service->listening = listening;
        service->host.listen(service->host.data, listening);
    }
}

static void apply_rule(struct service *service)
{
    bool wants_hardware = false;
    unsigned captured = 0;
    service->playing_emulation = emulation_choose(service, own_grant);
    for (size_t i = 0; i < service->session_count; i++) {
        const struct session *session = service->sessions[i];
        if (!session->manual_clock && granted_to(service, session))
            wants_hardware = true;
        captured |= captured_by(session);
    }
    /* The backends catch up first, so that no session takes any of that for presses. */
    if (wants_hardware)
        set_listening(service, true);

    for (size_t i = 0; i < service->session_count; i++) {
        struct session *session = service->sessions[i];
        unsigned granted = granted_to(service, session);
        /* What one session is capturing, no other hears. */
        unsigned taken = 0;
        if (!session->manual_clock)
            taken = captured & ~captured_by(session);
        session->context.focus_is_stale = false;
        session_set_hearing(session, granted, granted & ~taken);
    }
    set_listening(service, wants_hardware);
}

/* A backend that starts to listen may bring news of the focus before it returns. */
void service_follow_focus(struct service *service)
{
    service->focus_is_stale = true;
    if (service->is_following_focus)
        return;
    service->is_following_focus = true;
    while (service->focus_is_stale) {
        service->focus_is_stale = false;
        apply_rule(service);
    }
    service->is_following_focus = false;
}

void service_hold_desktops(struct service *service, bool holds)
{
    assert(holds || service->desktop_holders > 0);
    bool followed = service->desktop_holders > 0;
    if (holds)
        service->desktop_holders++;
    else
        service->desktop_holders--;
    bool follows = service->desktop_holders > 0;
    if (follows != followed && service->focus_host)
        service->focus_host->follow(service->host.data, follows);
}

struct location service_locate_game(const struct service *service, const struct listed_game *game)
{
    if (!game || !service->focus_host)
        return (struct location){.place = PLACE_NO_WINDOW};
    return service->focus_host->locate_game(service->host.data, game);
}

static struct location find_location(const struct service *service, const struct session *session)
{
    enum emulation_kind kind = session->emulation.kind;
    if (kind == EMULATION_OF_LISTED_GAME)
        return service_locate_game(service, game_list_find(&service->games, session->app));
    if (kind == EMULATION_OF_DESKTOP || !service->focus_host || session->manual_clock)
        return (struct location){.is_on_display = true};
    return service->focus_host->locate(service->host.data, session->process, &session->facts);
}

/*
 * A game learns that its window has the focus again only in its next frame, and keys may come
 * sooner. So the desktop's word will do, unless it could be about a dialog of the game's.
 */
static void anticipate_claim(struct focus_facts *facts, const struct location *next)
{
    if (facts->claims_for_window && next->is_in_only_window && !facts->location.is_in_only_window)
        facts->claims_focus = true;
}

void service_locate(struct service *service, struct session *session, nanoseconds now)
{
    bool needed_window_devices = focus_needs_window_devices(session);
    bool needed_forwarded_pads = focus_needs_forwarded_pads(session);
    struct focus_facts *facts = &session->facts;
    bool was_off_display = facts->location.is_off_display;
    struct location location = find_location(service, session);
    anticipate_claim(facts, &location);
    facts->location = location;
    bool has_changed = needed_window_devices != focus_needs_window_devices(session) ||
                       was_off_display != facts->location.is_off_display;
    bool have_pads_changed = needed_forwarded_pads != focus_needs_forwarded_pads(session);
    bool is_open = session->start != NEVER;
    if ((facts->forwards_window && has_changed) || (is_open && have_pads_changed))
        service_follow_dominance(service, now);
}

static bool has_game_focus(const struct service *service)
{
    for (size_t i = 0; i < service->session_count; i++) {
        const struct location *location = &service->sessions[i]->facts.location;
        if (location->place == PLACE_FOCUSED_WINDOW && !location->is_shut_out)
            return true;
    }
    return false;
}

void service_recheck_focus(struct service *service, const struct device *device, nanoseconds now)
{
    if (!service->desktop.source || has_game_focus(service))
        return;
    service->focus_host->recheck(service->host.data);
    if (!device_is_of_desk(device))
        return;
    /* A job may have been put in the background, or its tmux may have been detached. */
    for (size_t i = 0; i < service->session_count; i++) {
        if (!place_has_window(service->sessions[i]->facts.location.place))
            service_locate(service, service->sessions[i], now);
    }
    service_follow_focus(service);
}

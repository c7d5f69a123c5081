#include "focus.h"

#include <assert.h>

#include "service.h"

/* A game that forwards a window is no job of a terminal, even if its window cannot be found. */
static bool is_where_keys_go(const struct focus_facts *facts)
{
    enum place place = facts->location.place;
    if (place == PLACE_TERMINAL_FOREGROUND)
        return !facts->forwards_window;
    return place == PLACE_FOCUSED_WINDOW || place == PLACE_UNKNOWN;
}

bool focus_is_held(const struct focus_facts *facts)
{
    return facts->claims_focus && is_where_keys_go(facts) && !facts->location.is_shut_out;
}

/* A sandboxed game is never taken for a program that has no window. */
static bool is_in_background(const struct focus_facts *facts, bool is_sandboxed)
{
    if (is_sandboxed)
        return !is_where_keys_go(facts);
    return facts->location.place == PLACE_UNFOCUSED_WINDOW;
}

static unsigned grant_desk(const struct focus_facts *facts, bool is_sandboxed)
{
    const struct location *location = &facts->location;
    if (facts->scope == SCOPE_NONE || location->may_hold_grab)
        return 0;
    if (facts->scope == SCOPE_ANYWHERE)
        return DESK_INPUT;
    if (is_in_background(facts, is_sandboxed))
        return 0;
    if (!is_where_keys_go(facts) || (is_sandboxed && !location->is_certain))
        return SHARED_DESK_INPUT;
    if (!location->is_on_display)
        return SHARED_DESK_INPUT | KERNEL_DESK_INPUT;
    return DESK_INPUT;
}

/* The desktop knows nothing of what a headset shows. */
static bool has_headset(const struct focus_facts *facts, bool is_sandboxed)
{
    if (facts->headset != HEADSET_UNSAID)
        return facts->headset == HEADSET_FOCUSED;
    return facts->claims_focus && (!is_sandboxed || is_where_keys_go(facts));
}

unsigned focus_grant(const struct focus_facts *facts, bool is_sandboxed, bool keeps_pads)
{
    unsigned kinds = 0;
    if (has_headset(facts, is_sandboxed))
        kinds |= XR_INPUT;
    /* What a client supplies itself can tell it nothing new. */
    if (facts->claims_focus)
        kinds |= OWN_INPUT;
    if (facts->location.is_shut_out)
        return kinds;
    if (keeps_pads || (facts->claims_focus && !is_in_background(facts, is_sandboxed)))
        kinds |= PADS_INPUT | ROOM_INPUT;
    if (facts->claims_focus)
        kinds |= grant_desk(facts, is_sandboxed);
    return kinds;
}

bool focus_needs_window_devices(const struct session *session)
{
    const struct location *location = &session->facts.location;
    if (session->process.is_sandboxed && !location->is_certain)
        return true;
    if (location->place == PLACE_UNKNOWN)
        return false;
    return !place_has_window(location->place) || location->may_hold_grab;
}

static bool keeps_pads(const struct session *session)
{
    for (int number = 1; number <= session->player_count; number++) {
        if (wiring_is_on(&session_player(session, number)->wiring, SETTING_BACKGROUND_PADS))
            return true;
    }
    return false;
}

static unsigned granted_to(const struct session *session)
{
    if (session->paused)
        return 0;
    if (session->manual_clock)
        return focus_grant(&session->facts, false, false);
    return focus_grant(&session->facts, session->process.is_sandboxed, keeps_pads(session));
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
    return wanted->group == GROUP_XR ? XR_INPUT : PADS_INPUT;
}

/* Returns the kinds of input on which the session waits for the user to press something. */
static unsigned captured_by(const struct session *session)
{
    unsigned kinds = 0;
    for (int number = 1; !session->manual_clock && number <= session->player_count; number++) {
        const struct capture *capture = session_player(session, number)->capture;
        if (capture)
            kinds |= kinds_of_capture(capture);
    }
    /* A sandboxed game in the background must not be able to silence the others. */
    if (session->process.is_sandboxed && !focus_is_held(&session->facts))
        return 0;
    return kinds & granted_to(session);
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
    for (size_t i = 0; i < service->session_count; i++) {
        const struct session *session = service->sessions[i];
        wants_hardware |= !session->manual_clock && granted_to(session);
        captured |= captured_by(session);
    }
    /* The backends catch up first, so that no session takes any of that for presses. */
    if (wants_hardware)
        set_listening(service, true);

    for (size_t i = 0; i < service->session_count; i++) {
        struct session *session = service->sessions[i];
        unsigned granted = granted_to(session);
        unsigned taken = session->manual_clock ? 0 : captured & ~captured_by(session);
        session->context.focus_is_stale = false;
        session_set_hearing(session, granted, granted & ~taken);
    }
    set_listening(service, wants_hardware);
}

/* A backend that starts to listen may bring news of the focus before it returns. */
void service_follow_focus(struct service *service)
{
    service->owes_focus = true;
    if (service->is_following_focus)
        return;
    service->is_following_focus = true;
    while (service->owes_focus) {
        service->owes_focus = false;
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

void service_locate(struct service *service, struct session *session, nanoseconds now)
{
    bool needed_window_devices = focus_needs_window_devices(session);
    struct focus_facts *facts = &session->facts;
    bool was_off_display = facts->location.is_off_display;
    if (service->focus_host && !session->manual_clock)
        facts->location = service->focus_host->locate(service->host.data, session->process, facts);
    else
        facts->location = (struct location){.is_on_display = true};
    bool has_changed = needed_window_devices != focus_needs_window_devices(session) ||
                       was_off_display != facts->location.is_off_display;
    if (facts->forwards_window && has_changed)
        service_follow_dominance(service, now);
}

static bool has_game_focus(const struct service *service)
{
    for (size_t i = 0; i < service->session_count; i++) {
        if (service->sessions[i]->facts.location.place == PLACE_FOCUSED_WINDOW)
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

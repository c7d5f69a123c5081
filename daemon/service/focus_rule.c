#include "focus_rule.h"

/*
 * True if the desktop sends keys to the client, or cannot tell. A game that forwards a window does
 * not count as a job of a terminal, even if its window cannot be found.
 */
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

/* Returns the kinds of keyboard and mouse input that a client which claims the focus gets. */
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

bool focus_needs_forwarded_pads(const struct session *session)
{
    enum place place = session->facts.location.place;
    return session->process.is_sandboxed && place != PLACE_UNKNOWN && !place_has_window(place);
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

#include "emulation_choice.h"

#include "alloc.h"
#include "focus_rule.h"

/* The highest plays. Of two that are equal, the later one does. */
enum standing {
    STANDING_NONE,
    STANDING_DESKTOP,
    STANDING_BACKGROUND, /* the user has let it keep the pads */
    STANDING_WITHOUT_WINDOW,
    STANDING_LISTED,
    STANDING_WRAPPED, /* `emulate` has started the game, which may be listed too */
};

/* True if the user is in a program that gets its input from the service by itself. */
static bool is_in_linked_program(const struct service *service)
{
    for (size_t i = 0; i < service->session_count; i++) {
        const struct session *session = service->sessions[i];
        if (session->emulation.kind != EMULATION_NONE || session->manual_clock)
            continue;
        enum place place = session->facts.location.place;
        if (place == PLACE_FOCUSED_WINDOW)
            return true;
        if (place == PLACE_UNKNOWN && session_is_game(session) && focus_is_held(&session->facts))
            return true;
    }
    return false;
}

static enum standing standing_of(const struct service *service, const struct session *session)
{
    enum emulation_kind kind = session->emulation.kind;
    enum place place = session->facts.location.place;
    if (kind == EMULATION_OF_CLIENT && place == PLACE_FOCUSED_WINDOW)
        return STANDING_WRAPPED;
    if (place == PLACE_UNFOCUSED_WINDOW)
        return STANDING_BACKGROUND;
    if (kind == EMULATION_OF_CLIENT)
        return STANDING_WITHOUT_WINDOW;
    if (is_in_linked_program(service))
        return STANDING_NONE;
    if (kind == EMULATION_OF_DESKTOP)
        return STANDING_DESKTOP;
    if (place == PLACE_FOCUSED_WINDOW)
        return STANDING_LISTED;
    return STANDING_NONE;
}

struct session *emulation_choose(const struct service *service,
                                 unsigned (*granted_to)(const struct session *session))
{
    struct session *chosen = NULL;
    enum standing best = STANDING_DESKTOP;
    for (size_t i = 0; i < service->session_count && !service->is_escaped; i++) {
        struct session *session = service->sessions[i];
        if (!session_is_emulating(session) || !(granted_to(session) & PADS_INPUT))
            continue;
        enum standing standing = standing_of(service, session);
        if (standing < best)
            continue;
        chosen = session;
        best = standing;
    }
    return chosen;
}

bool emulation_may_type(const struct service *service, const struct session *session)
{
    const struct location *location = &session->facts.location;
    /* Whatever has taken the keyboard may be a lock screen. */
    if (!session->emulation.has_windows)
        return service->desktop.state != FOCUS_GRABBED && service->desktop.state != FOCUS_LOCKED;
    if (location->may_hold_grab || location->is_shut_out)
        return false;
    /* Its terminal does not count, since the shell would run what the game has left unread. */
    return location->place == PLACE_FOCUSED_WINDOW || location->place == PLACE_UNKNOWN;
}

bool emulation_is_escape(const struct device *device)
{
    static const char *const keys[] = {"leftshift", "rightshift", "esc"};
    if (!device->pressed || !device->device_class->has_keys || !device_reaches_everyone(device))
        return false;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!device_is_down(device, keys[i]))
            return false;
    }
    return true;
}

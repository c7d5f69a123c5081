#include "hearing_rule.h"

#include <string.h>

#include "dominance.h"
#include "focus_rule.h"
#include "forwarded_pads.h"

static bool is_cursor(const struct device *device)
{
    return strcmp(device->device_class->name, "cursor") == 0;
}

/*
 * True if a backend reads the same input as a device that a client forwards from its window.
 * `counts_display` is false for a window whose input no X server sees.
 */
static bool has_rival(const struct service *service, const struct device *fallback,
                      bool counts_display)
{
    for (size_t i = 0; i < service->device_count; i++) {
        const struct device *device = service->devices[i];
        if (!device->source || device->whole || device->is_minor || device->dominated)
            continue;
        if (device->aggregate && !counts_display)
            continue;
        if (devices_overlap(device, fallback))
            return true;
    }
    return false;
}

/* True if a better source gives the same input, so that this device is not to be heard. */
static bool is_overruled(const struct service *service, const struct device *device)
{
    if (device->whole)
        return is_overruled(service, device->whole);
    if (device->dominated)
        return true;
    return device->fallback && !device_is_forwarded_pad(device) &&
           has_rival(service, device, !device->wayland);
}

static bool hears_own_window(const struct service *service, const struct session *session,
                             const struct device *device)
{
    if (focus_needs_window_devices(session))
        return true;
    bool is_off_display = device->wayland || session->facts.location.is_off_display;
    return !has_rival(service, device, !is_off_display && !is_cursor(device));
}

bool service_device_is_public(const struct service *service, const struct device *device)
{
    return device_reaches_everyone(device) && !is_overruled(service, device);
}

/*
 * True if the game's window takes the place of this device of the X server. Its cursor always does,
 * since a window knows its own picture, with its bars and its scale, better than the server.
 */
static bool window_replaces(const struct service *service, const struct session *session,
                            const struct device *aggregate)
{
    for (size_t i = 0; i < service->device_count; i++) {
        const struct device *device = service->devices[i];
        if (device->owner != session->owner || !device->fallback)
            continue;
        if (device->device_class == aggregate->device_class &&
            (is_cursor(device) || device->wayland))
            return true;
    }
    return false;
}

static bool is_forwarded_headset(const struct device *device, const struct session *session)
{
    return device->owner == session->owner && device->fallback &&
           device_group_of(device) == GROUP_XR;
}

/* True if the game forwards the same input from its own OpenXR session. */
static bool game_forwards_same(const struct service *service, const struct session *session,
                               const struct device *device)
{
    for (size_t i = 0; i < service->device_count; i++) {
        if (is_forwarded_headset(service->devices[i], session) &&
            devices_overlap(service->devices[i], device))
            return true;
    }
    return false;
}

/* True for a keyboard or a mouse on an event node, which a grab takes from the display server. */
static bool is_kernel_keyboard_or_mouse(const struct device *device)
{
    return device_input_kind(device, NULL) == KERNEL_DESK_INPUT && !is_cursor(device);
}

bool hearing_rule_admits(const struct service *service, const struct session *session,
                         const struct device *device)
{
    bool own = device->owner == session->owner;
    /* A manual clock hears only its own client, so that nothing else can change a replay. */
    if (session->manual_clock)
        return own;
    if (own && device->fallback && device_is_of_desk(device))
        return hears_own_window(service, session, device);
    if (forwarded_pads_silence(service, session, device))
        return false;
    /* Only its runtime knows who has the headset's focus, so a sandbox gets what that gives it. */
    if (session->process.is_sandboxed && session->facts.headset != HEADSET_UNSAID &&
        device_input_kind(device, session->owner) == XR_INPUT)
        return own;
    /* A game's own poses are for its display time, which a backend cannot know. */
    if (is_forwarded_headset(device, session))
        return true;
    if (device->source && device_group_of(device) == GROUP_XR &&
        game_forwards_same(service, session, device))
        return false;
    if (device->aggregate && window_replaces(service, session, device))
        return false;
    /* An emulation has even the dominated ones, to grab them. Until then they are muted. */
    if (session_is_emulating(session) && is_kernel_keyboard_or_mouse(device))
        return true;
    return (own || device_reaches_everyone(device)) && !is_overruled(service, device);
}

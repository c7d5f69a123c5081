#include "forwarded_pads.h"

#include <stdio.h>

#include "focus_rule.h"
#include "virtual_devices.h"

/* Real pads have these ids too. Ours move only while an emulation plays. */
static bool may_be_our_own(const struct service *service, const struct device *pad)
{
    char model[sizeof VIRTUAL_PAD_MODEL];
    snprintf(model, sizeof model, "0x%04x/0x%04x", pad->vendor, pad->product);
    return service->emulator && strcmp(model, VIRTUAL_PAD_MODEL) == 0;
}

void forwarded_pads_meet(const struct service *service, struct device *device)
{
    if (device_is_forwarded_pad(device))
        device->match.is_dormant = may_be_our_own(service, device);
}

static struct device *find_forwarded(const struct service *service, const struct session *session,
                                     const struct device *device)
{
    return pad_match_find_forwarded(service->devices, service->device_count, session->owner,
                                    device);
}

/* The engine may know the buttons of a pad for which the service has no mapping. */
static bool prefers_forwarded(const struct session *session, const struct device *match)
{
    return focus_needs_forwarded_pads(session) || match->mapping == MAPPING_MISSING;
}

bool forwarded_pads_silence(const struct service *service, const struct session *session,
                            const struct device *device)
{
    device = device_whole_or_self(device);
    if (device->match.device)
        return !prefers_forwarded(session, device->match.device);
    if (device->match.is_dormant)
        return true;
    return device->source && prefers_forwarded(session, device) &&
           find_forwarded(service, session, device);
}

void forwarded_pads_hand_over(const struct service *service, struct session *session,
                              const struct device *device)
{
    if (device->match.device) {
        assignment_hand_over(&session->assignment, device->match.device, device);
        return;
    }
    struct device *pad = find_forwarded(service, session, device);
    if (pad)
        pad->match.has_given_seat = assignment_hand_over(&session->assignment, pad, device);
}

static void follow_seats(const struct service *service, struct session *session)
{
    struct assignment *assignment = &session->assignment;
    for (size_t i = 0; i < assignment->count; i++) {
        struct placement *placement = &assignment->placements[i];
        const struct device *other_half = placement->device->match.device;
        if (!other_half)
            other_half = find_forwarded(service, session, placement->device);
        if (other_half == placement->other_half)
            continue;
        placement->other_half = other_half;
        if (!other_half)
            continue;
        /* The half that has just left is not waited for. */
        assignment_forget(assignment, other_half);
        seating_tell_placement(session, placement);
    }
}

void forwarded_pads_follow_seats(const struct service *service)
{
    for (size_t i = 0; i < service->session_count; i++) {
        if (!service->sessions[i]->manual_clock)
            follow_seats(service, service->sessions[i]);
    }
}

/* The two were seated by a wrong guess, so each has the other's player. */
static void swap_seats(const struct service *service, const struct device *pad,
                       const struct device *wrong, nanoseconds now)
{
    for (size_t i = 0; i < service->session_count; i++) {
        struct session *session = service->sessions[i];
        if (session->owner == pad->owner)
            session_swap_seats(session, pad->match.device, wrong, now);
    }
}

bool forwarded_pads_note_use(const struct service *service, struct device *pad, nanoseconds now)
{
    if (pad->match.is_dormant) {
        pad->match.is_dormant = service->playing_emulation && may_be_our_own(service, pad);
        return !pad->match.is_dormant;
    }
    if (!pad->pressed)
        return false;
    const struct device *wrong = pad_match_check(service->devices, service->device_count, pad);
    if (wrong && pad->match.has_given_seat)
        swap_seats(service, pad, wrong, now);
    return wrong != NULL;
}

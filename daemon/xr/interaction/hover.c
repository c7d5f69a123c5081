#include "hover.h"

#include "alloc.h"

struct avatar_event *hover_add_event(struct avatar *avatar, const struct interactor *interactor,
                                     const char *name, node_id id)
{
    avatar->events = array_reserve(avatar->events, &avatar->event_capacity, avatar->event_count + 1,
                                   sizeof *avatar->events);
    struct avatar_event *event = &avatar->events[avatar->event_count++];
    *event = (struct avatar_event){.name = name, .interactor = interactor->name, .id = id};
    return event;
}

void hover_pulse(const struct avatar *avatar, const struct interactor *interactor,
                 const char *pattern)
{
    if (interactor->now.hand != HAND_NONE)
        avatar->context.pulse(avatar->context.data, interactor->now.hand, pattern);
}

void hover_set(struct avatar *avatar, struct interactor *interactor, node_id id, int cap)
{
    if (id == interactor->hover && cap == interactor->hovered_cap)
        return;
    if (interactor->hover) {
        claims_remove(avatar->context.claims, (struct claim){interactor->hover, CLAIM_HOVER});
        hover_add_event(avatar, interactor, "hover.exit", interactor->hover);
    }
    if (id) {
        claims_add(avatar->context.claims, (struct claim){id, CLAIM_HOVER});
        hover_add_event(avatar, interactor, "hover.enter", id);
    }
    if (id || cap != NO_CAP)
        hover_pulse(avatar, interactor, "tick");
    if (interactor->cap_reach == REACH_DWELL)
        interactor->pressed_cap = NO_CAP;
    interactor->hover = id;
    interactor->hovered_cap = cap;
    interactor->hover_start = avatar->time;
    interactor->dwelt = false;
}

/* An interactor's modes, and the enters and exits of what it hovers over and selects. */
#include "interactor.h"

#include <stdio.h>

#include "alloc.h"
#include "hold.h"
#include "search.h"

static const char *const reach_names[] = {"ray", "grip", "poke", "dwell"};

static const float CAP_RELEASE = 0.005F; /* metres over a key, to which a fingertip must rise */
static const float CAP_DEPTH = 0.1F;     /* under it, past which it has gone through */

static struct avatar_event *add_event(struct avatar *avatar, const char *name,
                                      const struct interactor *interactor, node_id id)
{
    avatar->events = array_reserve(avatar->events, &avatar->event_capacity, avatar->event_count + 1,
                                   sizeof *avatar->events);
    struct avatar_event *event = &avatar->events[avatar->event_count++];
    *event = (struct avatar_event){.name = name, .interactor = interactor->name, .id = id};
    return event;
}

static void pulse(const struct avatar *avatar, const struct interactor *interactor,
                  const char *pattern)
{
    if (interactor->sources.hand != HAND_NONE)
        avatar->context.pulse(avatar->context.data, interactor->sources.hand, pattern);
}

static void set_hover(struct avatar *avatar, struct interactor *interactor, node_id id, int cap)
{
    if (id == interactor->hover && cap == interactor->hovered_cap)
        return;
    if (interactor->hover) {
        claims_remove(avatar->context.claims, (struct claim){interactor->hover, CLAIM_HOVER});
        add_event(avatar, "hover.exit", interactor, interactor->hover);
    }
    if (id) {
        claims_add(avatar->context.claims, (struct claim){id, CLAIM_HOVER});
        add_event(avatar, "hover.enter", interactor, id);
    }
    if (id || cap != NO_CAP)
        pulse(avatar, interactor, "tick");
    if (interactor->cap_reach == REACH_DWELL)
        interactor->pressed_cap = NO_CAP;
    interactor->hover = id;
    interactor->hovered_cap = cap;
    interactor->hover_start = avatar->time;
    interactor->dwelt = false;
}

/* A node is thrown only when the player lets go of it. Otherwise it gets no velocity. */
static void end_selection(struct avatar *avatar, struct interactor *interactor, bool thrown)
{
    struct hold *hold = &interactor->hold;
    struct avatar_event *event = add_event(avatar, "select.exit", interactor, hold->id);
    event->has_velocity = true;
    if (thrown && !hold->grip)
        event->velocity =
            origin_velocity(&avatar->origin, avatar->context.scene,
                            motion_velocity(&hold->motion, avatar->time), hold->pose.position);
    claims_remove(avatar->context.claims, (struct claim){hold->id, CLAIM_SELECT});
    grip_destroy(hold->grip, avatar->time);
    hold->grip = NULL;
    hold->id = 0;
}

static void type(struct avatar *avatar, struct interactor *interactor, int cap)
{
    const char *text = keyboard_press(avatar->keyboard, cap);
    if (!text)
        return;
    struct avatar_event *event = add_event(avatar, "text", interactor, 0);
    snprintf(event->text, sizeof event->text, "%s", text);
    event->cap = avatar->keyboard->layout.caps[cap].kind;
}

static void press(struct avatar *avatar, struct interactor *interactor, const struct target *target)
{
    set_hover(avatar, interactor, target->candidate, target->cap);
    pulse(avatar, interactor, "click");
    interactor->dwelt = true;
    interactor->awaited = 0;
    if (target->cap != NO_CAP) {
        interactor->pressed_cap = target->cap;
        interactor->cap_reach = target->reach;
        type(avatar, interactor, target->cap);
        return;
    }
    hold_begin(avatar, interactor, target);
    claims_add(avatar->context.claims, (struct claim){target->candidate, CLAIM_SELECT});
    struct avatar_event *event = add_event(avatar, "select.enter", interactor, target->candidate);
    event->by = reach_names[target->reach];
}

/* A teleport goes to the target of the last step, which is the one that the player saw. */
static void follow_teleport(struct avatar *avatar, struct interactor *interactor)
{
    const struct reading *now = &interactor->now;
    bool was_teleporting = interactor->teleporting;
    bool pressed = now->teleport && !interactor->before.teleport && !interactor->hold.id;
    bool wanted = was_teleporting ? now->teleport : pressed;
    interactor->teleporting = now->aims && wanted;
    if (was_teleporting && now->aims && !now->teleport && !avatar->interrupted &&
        interactor->hover) {
        struct avatar_event *event = add_event(avatar, "teleport", interactor, interactor->hover);
        event->has_point = true;
        event->point = interactor->target.hit.point;
        origin_teleport(&avatar->origin, avatar->head, event->point);
    }
    if (interactor->teleporting != was_teleporting)
        set_hover(avatar, interactor, 0, NO_CAP);
}

static bool still_presses_cap(const struct avatar *avatar, const struct interactor *interactor)
{
    const struct reading *now = &interactor->now;
    if (interactor->cap_reach == REACH_DWELL)
        return true; /* until the hover moves on */
    if (interactor->cap_reach == REACH_RAY)
        return now->select && now->aims;
    vec3s located =
        keyboard_locate(avatar->keyboard, point_within(avatar->room, now->fingertip.position));
    return now->points && located.z < CAP_RELEASE && located.z > -CAP_DEPTH &&
           keyboard_cap_at(avatar->keyboard, located) != NO_CAP;
}

void interactor_let_go(struct avatar *avatar, struct interactor *interactor)
{
    const struct reading *now = &interactor->now;
    const struct hold *hold = &interactor->hold;
    if (hold->id) {
        bool by_button = hold->reach == REACH_RAY || hold->reach == REACH_GRIP;
        bool pressed = now->select && !interactor->before.select;
        hold_steer(avatar, interactor);
        if (!hold_follow(avatar, interactor) || (!by_button && pressed))
            end_selection(avatar, interactor, false);
        else if (by_button && !now->select)
            end_selection(avatar, interactor, !avatar->interrupted);
    }
    if (interactor->pressed_cap != NO_CAP && !still_presses_cap(avatar, interactor))
        interactor->pressed_cap = NO_CAP;
    if (!now->select)
        interactor->awaited = 0;
    follow_teleport(avatar, interactor);
}

static bool has_room_to_select(const struct avatar *avatar, node_id id)
{
    return claims_have_room(avatar->context.claims, (struct claim){id, CLAIM_SELECT},
                            scene_find(avatar->context.scene, id, NULL));
}

/* A hand that closes on what another holds gets it when that one lets go. */
static void select_with_button(struct avatar *avatar, struct interactor *interactor)
{
    struct target *target = &interactor->target;
    if (target->reach == REACH_POKE && target->cap != NO_CAP)
        return;
    if (target->candidate && !has_room_to_select(avatar, target->candidate)) {
        struct target next;
        search_target(avatar, interactor, CLAIM_SELECT, &next);
        if (!interactor->awaited && next.candidate && next.reach == target->reach) {
            *target = next;
        } else {
            interactor->awaited = target->candidate;
            return;
        }
    }
    if (target->reach == REACH_POKE)
        target->reach = interactor->now.grips ? REACH_GRIP : REACH_RAY;
    bool has_hand = target->reach == REACH_GRIP || interactor->now.aims;
    if (has_hand && (target->candidate || target->cap != NO_CAP))
        press(avatar, interactor, target);
}

float interactor_dwell_progress(const struct avatar *avatar, const struct interactor *interactor)
{
    double time = keys_number(&interactor->keys, KEY_DWELL) *
                  (float)avatar->context.settings[SETTING_DWELL_TIMING].number;
    if (time == 0 || interactor->teleporting || !interactor_is_hovering(interactor))
        return 0;
    if (interactor->dwelt)
        return 1;
    return (float)fmin(to_seconds(avatar->time - interactor->hover_start) / time, 1);
}

static void select_what_it_has_found(struct avatar *avatar, struct interactor *interactor)
{
    struct target *target = &interactor->target;
    bool pressed = interactor->now.select && !interactor->before.select;
    if (interactor->awaited != target->candidate)
        interactor->awaited = 0;
    if (pressed || interactor->awaited) {
        select_with_button(avatar, interactor);
        return;
    }
    if (interactor->dwelt || interactor_dwell_progress(avatar, interactor) < 1)
        return;
    if (target->candidate && !has_room_to_select(avatar, target->candidate))
        return;
    target->reach = REACH_DWELL;
    press(avatar, interactor, target);
}

static void look_around(struct avatar *avatar, struct interactor *interactor)
{
    struct target *target = &interactor->target;
    bool is_free = !interactor->hold.id && interactor->pressed_cap == NO_CAP;
    if (is_free && search_poke(avatar, interactor, target)) {
        press(avatar, interactor, target);
        return;
    }
    search_target(avatar, interactor, CLAIM_HOVER, target);
    if (interactor->hold.id && interactor->hold.id != target->candidate)
        end_selection(avatar, interactor, false); /* the gaze has left it */
    set_hover(avatar, interactor, target->candidate, target->cap);
    if (is_free && !interactor->teleporting)
        select_what_it_has_found(avatar, interactor);
}

void interactor_take(struct avatar *avatar, struct interactor *interactor)
{
    const struct hold *hold = &interactor->hold;
    if (!hold->id || hold->reach == REACH_DWELL)
        look_around(avatar, interactor);
    if (hold->id && hold->reach != REACH_DWELL && hold_follow(avatar, interactor))
        hold_describe(avatar, interactor);
    if (interactor->now.activate && !interactor->before.activate && interactor->hover &&
        !interactor->teleporting)
        add_event(avatar, "activate", interactor, interactor->hover);
    if (avatar->keyboard) {
        keyboard_mark(avatar->keyboard, interactor->hovered_cap, CAP_HOVERED);
        keyboard_mark(avatar->keyboard, interactor->pressed_cap, CAP_PRESSED);
    }
}

void interactor_forget_keyboard(struct interactor *interactor)
{
    interactor->hovered_cap = NO_CAP;
    interactor->pressed_cap = NO_CAP;
}

bool interactor_needs_ticks(const struct interactor *interactor)
{
    const struct reading *now = &interactor->now;
    if (interactor->awaited)
        return true;
    if (interactor->hold.id && (now->move != 0 || now->rotate != 0))
        return true;
    return interactor_is_hovering(interactor) && !interactor->dwelt &&
           keys_number(&interactor->keys, KEY_DWELL) > 0;
}

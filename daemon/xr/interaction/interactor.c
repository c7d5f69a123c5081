/* Decides when an interactor takes, keeps, activates and lets go. */
#include "interactor.h"

#include "hold.h"
#include "hover.h"
#include "search.h"
#include "socket.h"
#include "stick.h"
#include "typing.h"

static const struct node_state *state_of(const struct avatar *avatar, node_id id)
{
    return scene_find(avatar->context.scene, id, NULL);
}

static bool has_room(const struct avatar *avatar, node_id id, enum claim_kind kind)
{
    return claims_have_room(avatar->context.claims, (struct claim){id, kind}, state_of(avatar, id));
}

static void press(struct avatar *avatar, struct interactor *interactor, const struct target *target,
                  enum button button)
{
    hover_set(avatar, interactor, target->candidate, target->cap);
    hover_pulse(avatar, interactor, "click");
    interactor->dwelt = true;
    interactor->awaited = 0;
    if (target->cap != NO_CAP)
        typing_press(avatar, interactor, target);
    else
        hold_begin(avatar, interactor, target, button);
}

/* A bare hand goes from a pinch to a fist and back without opening, so either keeps its hold. */
static enum hold_status follow_button(const struct avatar *avatar, struct interactor *interactor)
{
    const struct reading *now = &interactor->now;
    struct hold *hold = &interactor->hold;
    enum button other = hold->button == BUTTON_SELECT ? BUTTON_GRAB : BUTTON_SELECT;
    if (!now->buttons[hold->button] && now->is_bare_and_closed && now->buttons[other])
        hold->button = other;
    if (now->buttons[hold->button])
        return HOLD_LASTS;
    return avatar->interrupted ? HOLD_BROKEN : HOLD_RELEASED;
}

/* A hand that has poked or dwelt on something lets go of it in order to take it. */
static bool wants_to_take(const struct interactor *interactor)
{
    if (interactor->hold.kind == HOLD_PANEL && interactor->hold.reach == REACH_POKE)
        return false;
    return interactor_has_pressed(interactor, BUTTON_SELECT) ||
           (interactor->hold.reach == REACH_POKE &&
            interactor_has_pressed(interactor, BUTTON_GRAB));
}

static enum hold_status judge_hold(const struct avatar *avatar, struct interactor *interactor)
{
    hold_steer(avatar, interactor);
    enum hold_status status = hold_follow(avatar, interactor);
    if (status != HOLD_LASTS)
        return status;
    if (interactor->hold.button != BUTTON_NONE)
        return follow_button(avatar, interactor);
    return wants_to_take(interactor) ? HOLD_BROKEN : HOLD_LASTS;
}

void interactor_let_go(struct avatar *avatar, struct interactor *interactor)
{
    if (interactor->hold.id) {
        enum hold_status status = judge_hold(avatar, interactor);
        if (status != HOLD_LASTS)
            hold_end(avatar, interactor, status);
    }
    typing_follow(avatar, interactor);
    if (!interactor->now.buttons[interactor->awaiting_button])
        interactor->awaited = 0;
}

/* `grab` takes what a hand can close round: what it touches, and what will come to it. */
static bool can_grab(const struct avatar *avatar, const struct target *target)
{
    if (!target->candidate || target->kind == OBJECT_PANEL || target->kind == OBJECT_BUTTON)
        return false;
    const struct node_state *state = state_of(avatar, target->candidate);
    if (state->max_select == 0)
        return false;
    return target->reach != REACH_RAY || (state->pull && target->kind == OBJECT_PLAIN);
}

/* Returns how a button holds a node that was found in this way. */
static enum reach reach_by_button(const struct interactor *interactor, enum reach found)
{
    if (found == REACH_POKE)
        return interactor->now.grips ? REACH_GRIP : REACH_RAY;
    if (found == REACH_RAY && interactor->sources.is_gaze && interactor->now.grips)
        return REACH_GAZE;
    return found;
}

/* A hand that closes on what another holds gets it when that one lets go. */
static void select_with_button(struct avatar *avatar, struct interactor *interactor,
                               enum button button)
{
    struct target *target = &interactor->target;
    if (target->reach == REACH_POKE && target->cap != NO_CAP)
        return;
    if (target->candidate && !has_room(avatar, target->candidate, CLAIM_SELECT)) {
        struct target next;
        search_target(avatar, interactor, CLAIM_SELECT, &next);
        bool is_alike = next.reach == target->reach && !next.is_near_miss &&
                        (button == BUTTON_SELECT || can_grab(avatar, &next));
        if (interactor->awaited || !next.candidate || !is_alike) {
            interactor->awaited = target->candidate;
            interactor->awaiting_button = button;
            return;
        }
        *target = next;
    }
    if (target->candidate)
        target->reach = reach_by_button(interactor, target->reach);
    bool has_hand = target->reach == REACH_GRIP || interactor->now.aims;
    if (has_hand && (target->candidate || target->cap != NO_CAP))
        press(avatar, interactor, target, button);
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

static void select_by_dwelling(struct avatar *avatar, struct interactor *interactor)
{
    struct target *target = &interactor->target;
    if (interactor->dwelt || interactor_dwell_progress(avatar, interactor) < 1)
        return;
    if (target->kind == OBJECT_CLIMB)
        return;
    if (target->candidate && !has_room(avatar, target->candidate, CLAIM_SELECT))
        return;
    target->reach = REACH_DWELL;
    press(avatar, interactor, target, BUTTON_NONE);
}

/* Returns the button with which the player asks for the target, if any. */
static enum button asking_button(const struct avatar *avatar, const struct interactor *interactor)
{
    if (interactor_has_pressed(interactor, BUTTON_SELECT))
        return BUTTON_SELECT;
    if (interactor->awaited)
        return interactor->awaiting_button;
    if (interactor_has_pressed(interactor, BUTTON_GRAB) && can_grab(avatar, &interactor->target))
        return BUTTON_GRAB;
    return BUTTON_NONE;
}

/* Returns the button that has asked for something in this step, if any. */
static enum button look_around(struct avatar *avatar, struct interactor *interactor)
{
    struct target *target = &interactor->target;
    const struct hold *hold = &interactor->hold;
    bool is_free = !hold->id && interactor->pressed_cap == NO_CAP && !interactor->teleporting;
    if (is_free && search_poke(avatar, interactor, target)) {
        press(avatar, interactor, target, BUTTON_NONE);
        return BUTTON_NONE;
    }
    search_target(avatar, interactor, CLAIM_HOVER, target);
    if (hold->id && hold->reach == REACH_DWELL && hold->id != target->candidate)
        hold_end(avatar, interactor, HOLD_RELEASED);
    hover_set(avatar, interactor, target->candidate, target->cap);
    if (interactor->awaited != target->candidate)
        interactor->awaited = 0;
    if (!is_free)
        return BUTTON_NONE;

    enum button button = asking_button(avatar, interactor);
    if (button == BUTTON_NONE)
        select_by_dwelling(avatar, interactor);
    else
        select_with_button(avatar, interactor, button);
    return button;
}

/* The button that did not take a thing activates it. `grab` and `activate` are often one button. */
static void follow_activation(struct avatar *avatar, struct interactor *interactor,
                              enum button asking)
{
    const struct hold *hold = &interactor->hold;
    bool activates = interactor_has_pressed(interactor, BUTTON_ACTIVATE) && asking != BUTTON_GRAB;
    if (hold->button == BUTTON_GRAB && interactor_has_pressed(interactor, BUTTON_SELECT))
        activates = true;
    node_id id = hold->id;
    if (!id && !interactor->teleporting)
        id = interactor->hover;
    if (activates && id)
        hover_add_event(avatar, interactor, "activate", id);
}

void interactor_take(struct avatar *avatar, struct interactor *interactor)
{
    const struct hold *hold = &interactor->hold;
    enum button asking = BUTTON_NONE;
    if (!hold->id || hold->reach == REACH_DWELL || interactor->teleporting)
        asking = look_around(avatar, interactor);
    follow_activation(avatar, interactor, asking);
}

/* The origin may have moved since the hold was last followed, and another hand may have come. */
static void settle_hold(struct avatar *avatar, struct interactor *interactor)
{
    const struct hold *hold = &interactor->hold;
    enum hold_status status = hold_follow(avatar, interactor);
    if (status != HOLD_LASTS) {
        hold_end(avatar, interactor, status);
        search_target(avatar, interactor, CLAIM_HOVER, &interactor->target);
        hover_set(avatar, interactor, interactor->target.candidate, interactor->target.cap);
        return;
    }
    if (hold->kind == HOLD_CARRY)
        socket_offer(avatar, interactor);
    if (interactor->teleporting)
        return;
    hold_describe(avatar, interactor);
    /* Aiming a teleport has taken the hover away. */
    if (!interactor->hover && has_room(avatar, hold->id, CLAIM_HOVER))
        hover_set(avatar, interactor, hold->id, NO_CAP);
}

void interactor_settle(struct avatar *avatar, struct interactor *interactor)
{
    if (interactor->hold.id && interactor->hold.reach != REACH_DWELL)
        settle_hold(avatar, interactor);
    stick_follow(interactor);
    if (avatar->keyboard) {
        keyboard_mark(avatar->keyboard, interactor->hovered_cap, CAP_HOVERED);
        keyboard_mark(avatar->keyboard, interactor->pressed_cap, CAP_PRESSED);
    }
}

bool interactor_needs_ticks(const struct interactor *interactor)
{
    if (interactor->awaited || (interactor->hold.id && hold_needs_ticks(interactor)))
        return true;
    return interactor_is_hovering(interactor) && !interactor->dwelt &&
           keys_number(&interactor->keys, KEY_DWELL) > 0;
}

#include "typing.h"

#include <stdio.h>

#include "hover.h"

static const float CAP_RELEASE = 0.005F; /* metres over a key, to which a tip must rise */
static const float CAP_DEPTH = 0.1F;     /* under it, past which it has gone through */

void typing_press(struct avatar *avatar, struct interactor *interactor, const struct target *target)
{
    interactor->pressed_cap = target->cap;
    interactor->cap_reach = target->reach;
    const char *text = keyboard_press(avatar->keyboard, target->cap);
    if (!text)
        return;
    struct avatar_event *event = hover_add_event(avatar, interactor, "text", 0);
    snprintf(event->text, sizeof event->text, "%s", text);
    event->cap = avatar->keyboard->layout.caps[target->cap].kind;
}

static bool still_presses(const struct avatar *avatar, const struct interactor *interactor)
{
    const struct reading *now = &interactor->now;
    if (interactor->cap_reach == REACH_DWELL)
        return true; /* until the hover moves on */
    if (interactor->cap_reach == REACH_RAY)
        return now->buttons[BUTTON_SELECT] && now->aims;
    vec3s located =
        keyboard_locate(avatar->keyboard, point_within(avatar->room, now->fingertip.position));
    return now->pokes && located.z < CAP_RELEASE && located.z > -CAP_DEPTH &&
           keyboard_cap_at(avatar->keyboard, located) != NO_CAP;
}

void typing_follow(const struct avatar *avatar, struct interactor *interactor)
{
    if (interactor->pressed_cap != NO_CAP && !still_presses(avatar, interactor))
        interactor->pressed_cap = NO_CAP;
}

void typing_forget(struct interactor *interactor)
{
    interactor->hovered_cap = NO_CAP;
    interactor->pressed_cap = NO_CAP;
}

#include "teleport.h"

#include "hover.h"
#include "stick.h"

static const float LEAST_UPWARD = 0.86602F; /* the cosine of the steepest slope, 30 degrees */

static bool begins(const struct interactor *interactor)
{
    const struct hold *hold = &interactor->hold;
    if (!interactor_has_pressed(interactor, BUTTON_TELEPORT) || stick_is_busy(interactor))
        return false;
    return !hold->id || hold->kind == HOLD_CARRY || hold->reach == REACH_GRIP;
}

/* It goes to the target of the last step, which is the one that the player saw. */
static void land(struct avatar *avatar, const struct interactor *interactor)
{
    struct avatar_event *event = hover_add_event(avatar, interactor, "teleport", interactor->hover);
    event->has_point = true;
    event->point = interactor->target.hit.point;
    origin_teleport(&avatar->origin, avatar->head, event->point);
}

void teleport_follow(struct avatar *avatar, struct interactor *interactor)
{
    const struct reading *now = &interactor->now;
    bool is_down = now->buttons[BUTTON_TELEPORT];
    bool was_teleporting = interactor->teleporting;
    bool wanted = was_teleporting ? is_down : begins(interactor);
    interactor->teleporting = now->aims && wanted;
    if (was_teleporting && now->aims && !is_down && !avatar->interrupted && interactor->hover)
        land(avatar, interactor);
    if (interactor->teleporting != was_teleporting)
        hover_set(avatar, interactor, 0, NO_CAP);
}

bool teleport_can_land(const struct avatar *avatar, const struct interactor *interactor,
                       const struct object *object, const struct hit *hit)
{
    if (object->role != ROLE_TELEPORT || !object_is_visible(interactor, object))
        return false;
    vec3s up = glms_quat_rotatev(avatar->room.rotation, VECTOR(0, 1, 0));
    return glms_vec3_dot(hit->normal, up) >= LEAST_UPWARD;
}

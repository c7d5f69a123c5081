#include "teleport.h"

#include "climb.h"
#include "hover.h"
#include "solids.h"
#include "stick.h"

static const float LEAST_UPWARD = 0.86602F; /* the cosine of the steepest slope, 30 degrees */
static const float TALLEST_ANCHOR = 100;    /* metres */

/* A stick chooses the facing beyond the first of these, and is let go within the second. */
static const float STICK_AT_RIM = 0.7F;
static const float STICK_LET_GO = 0.4F;

static const float TWIST_GAIN = 3; /* so that a twist of 60 degrees faces backwards */

static bool begins(const struct interactor *interactor)
{
    const struct hold *hold = &interactor->hold;
    if (!interactor_has_pressed(interactor, BUTTON_TELEPORT) || stick_is_busy(interactor))
        return false;
    return !hold->id || hold->kind == HOLD_CARRY || hold->reach == REACH_GRIP;
}

static bool chooses_facing(const struct avatar *avatar)
{
    return strcmp(avatar->context.settings[SETTING_TELEPORT_FACING].text, "chosen") == 0;
}

static float stick_push(const struct reading *now)
{
    return hypotf(now->rotate, now->move);
}

/* A stick that is rolled round its rim leaves the direction that began the teleport. */
static bool goes_on(const struct avatar *avatar, const struct interactor *interactor)
{
    if (interactor->now.buttons[BUTTON_TELEPORT])
        return true;
    return interactor->facing.is_by_stick && !avatar->interrupted &&
           stick_push(&interactor->now) > STICK_LET_GO;
}

/* Returns the radians by which a hand is rolled, anticlockwise as its owner sees it. */
static float roll_of(struct pose hand)
{
    return atan2f(rotated(hand.rotation, VECTOR(1, 0, 0)).y,
                  rotated(hand.rotation, VECTOR(0, 1, 0)).y);
}

/* Eyes have no wrist, so a gaze takes the roll of its hand's grip. */
static float wrist_roll(const struct interactor *interactor)
{
    const struct reading *now = &interactor->now;
    if (interactor->sources.is_gaze && now->grips)
        return roll_of(now->grip);
    return roll_of(now->aim);
}

static void follow_facing(struct interactor *interactor)
{
    const struct reading *now = &interactor->now;
    struct facing *facing = &interactor->facing;
    if (stick_push(now) >= STICK_AT_RIM) {
        facing->is_by_stick = true;
        facing->turn = atan2f(-now->rotate, now->move);
    } else if (!facing->is_by_stick) {
        facing->turn = TWIST_GAIN * (wrist_roll(interactor) - facing->first_roll);
    }
}

/* It goes to the landing of the last step, which is the one that the player saw. */
static void land(struct avatar *avatar, const struct interactor *interactor)
{
    const struct landing *landing = &interactor->target.landing;
    climb_stop(avatar);
    struct avatar_event *event = hover_add_event(avatar, interactor, "teleport", interactor->hover);
    event->has_point = true;
    event->point = landing->pose.position;
    body_teleport(avatar, landing->pose.position);
    if (landing->turns)
        origin_face(&avatar->origin, avatar->head, landing->pose.rotation);
}

void teleport_follow(struct avatar *avatar, struct interactor *interactor)
{
    const struct reading *now = &interactor->now;
    bool was_teleporting = interactor->teleporting;
    bool wanted = was_teleporting ? goes_on(avatar, interactor) : begins(interactor);
    interactor->teleporting = now->aims && wanted;
    if (was_teleporting && now->aims && !wanted && !avatar->interrupted && interactor->hover)
        land(avatar, interactor);
    if (interactor->teleporting != was_teleporting) {
        hover_set(avatar, interactor, 0, NO_CAP);
        interactor->facing = (struct facing){.first_roll = wrist_roll(interactor)};
    }
    if (interactor->teleporting && chooses_facing(avatar))
        follow_facing(interactor);
}

/* Returns the top of an anchor over its position, or that position if it has no shape there. */
static vec3s top_of_anchor(const struct avatar *avatar, node_id id, vec3s up)
{
    struct scene *scene = avatar->context.scene;
    vec3s position = scene_pose_of(scene, id).position;
    struct object_filter anchor = {scene, id};
    struct scene_filter only_it = object_only(&anchor);
    struct hit hit;
    if (!scene_raycast(scene, glms_vec3_muladds(up, TALLEST_ANCHOR, position), glms_vec3_negate(up),
                       TALLEST_ANCHOR, &only_it, &hit))
        return position;
    return hit.point;
}

/* Gives the landing a heading, which is level in the player's room. */
static void face(const struct avatar *avatar, const struct interactor *interactor,
                 const struct object *object, struct landing *landing)
{
    versors in_room = pose_level(avatar->head).rotation;
    if (object->state->anchor == ANCHOR_FACING) {
        struct pose anchor = scene_pose_of(avatar->context.scene, object->id);
        in_room = pose_level(pose_within(pose_inverse(avatar->room), anchor)).rotation;
        landing->turns = true;
    } else if (chooses_facing(avatar)) {
        vec3s aim = rotated(interactor->now.aim.rotation, VECTOR(0, 0, -1));
        in_room = glms_quat(atan2f(-aim.x, -aim.z) + interactor->facing.turn, 0, 1, 0);
        landing->turns = true;
    }
    landing->pose.rotation = glms_quat_mul(avatar->room.rotation, in_room);
}

bool teleport_find_landing(const struct avatar *avatar, const struct interactor *interactor,
                           const struct object *object, const struct hit *hit,
                           struct landing *out_landing)
{
    if (object->role != ROLE_TELEPORT || !object_is_visible(interactor, object))
        return false;
    vec3s up = rotated(avatar->room.rotation, VECTOR(0, 1, 0));
    struct landing landing = {.pose.position = hit->point};
    if (object->state->anchor != ANCHOR_NONE)
        landing.pose.position = top_of_anchor(avatar, object->id, up);
    else if (glms_vec3_dot(hit->normal, up) < LEAST_UPWARD)
        return false;
    if (!solids_leave_room(avatar, landing.pose.position, up))
        return false;
    face(avatar, interactor, object, &landing);
    *out_landing = landing;
    return true;
}

#include "hold.h"

#include "carry.h"
#include "hand_intent.h"
#include "handling.h"
#include "hover.h"
#include "object.h"
#include "socket.h"
#include "surface.h"

static const char *const reach_names[] = {
    [REACH_RAY] = "ray",   [REACH_GAZE] = "ray",    [REACH_GRIP] = "grip",
    [REACH_POKE] = "poke", [REACH_DWELL] = "dwell",
};

static enum hold_kind kind_of(const struct hold *hold, const struct target *target)
{
    if (hold->grip)
        return HOLD_CONTROL;
    if (target->kind == OBJECT_PANEL)
        return HOLD_PANEL;
    if (target->kind == OBJECT_CLIMB)
        return HOLD_CLIMB;
    if (hold->button == BUTTON_NONE)
        return HOLD_TOUCH;
    return HOLD_CARRY;
}

static void take(const struct avatar *avatar, struct interactor *interactor,
                 const struct target *target, enum button button)
{
    const struct scene *scene = avatar->context.scene;
    struct hold *hold = &interactor->hold;
    struct pose node = scene_pose_of(scene, target->candidate);
    *hold = (struct hold){
        .id = target->candidate,
        .part = target->hit.id,
        .reach = target->reach,
        .button = button,
        .lost_since = NEVER,
        .anchor = scene_point_in(scene, target->candidate, target->hit.point),
        .normal = rotated(glms_quat_conjugate(node.rotation), target->hit.normal),
        .pose = node,
    };
    hold->first_anchor = hold->anchor;
    /* From here on, the hand acts as if it were at the point that was hit. */
    if (hold->reach == REACH_GAZE || (hold->reach == REACH_GRIP && target->kind == OBJECT_PANEL))
        hold->shift = glms_vec3_sub(point_within(pose_inverse(avatar->room), target->hit.point),
                                    interactor->now.grip.position);
    if (target->kind == OBJECT_BUTTON || target->kind == OBJECT_CONTROL)
        handling_begin(avatar, interactor, target);
    hold->kind = kind_of(hold, target);
}

void hold_begin(struct avatar *avatar, struct interactor *interactor, const struct target *target,
                enum button button)
{
    struct hold *hold = &interactor->hold;
    take(avatar, interactor, target, button);
    claims_add(avatar->context.claims, (struct claim){hold->id, CLAIM_SELECT});
    struct avatar_event *event = hover_add_event(avatar, interactor, "select.enter", hold->id);
    event->by = reach_names[target->reach];
    event->on_panel = hold->kind == HOLD_PANEL;
    event->local_hit = hold->anchor;
    if (hold->kind == HOLD_CARRY) {
        event->socket = socket_begin(avatar, hold);
        carry_begin(avatar, interactor, &target->hit);
    }
    if (hold->kind == HOLD_CLIMB) {
        vec3s hand = point_within(avatar->room, interactor->now.grip.position);
        hold->pin = scene_point_in(avatar->context.scene, hold->id, hand);
        hold->order = ++avatar->climb_count;
        hold->read_at = avatar->time;
        hold->head = avatar->head.position;
    }
}

static bool is_still_selectable(const struct avatar *avatar, const struct interactor *interactor)
{
    const struct hold *hold = &interactor->hold;
    struct object object;
    if (!object_find(avatar, hold->id, &object) || object.id != hold->id)
        return false;
    if ((object.kind == OBJECT_PANEL) != (hold->kind == HOLD_PANEL) ||
        (object.kind == OBJECT_CLIMB) != (hold->kind == HOLD_CLIMB))
        return false;
    return object_is_selectable(interactor, &object) && object.state->max_select > 0;
}

/* Only what a button keeps outlasts a gap. A cursor is not tracked: it has left the window. */
static bool has_hand(const struct avatar *avatar, struct interactor *interactor)
{
    struct hold *hold = &interactor->hold;
    if (hold_is_tracked(interactor)) {
        hold->lost_since = NEVER;
        return true;
    }
    if (!interactor->now.is_on || hold->button == BUTTON_NONE ||
        interactor->sources.paths[KEY_CURSOR] != PATH_NONE)
        return false;
    if (hold->lost_since == NEVER)
        hold->lost_since = avatar->time;
    return avatar->time - hold->lost_since <= LONGEST_GAP;
}

enum hold_status hold_follow(const struct avatar *avatar, struct interactor *interactor)
{
    struct hold *hold = &interactor->hold;
    if (!is_still_selectable(avatar, interactor) || !has_hand(avatar, interactor))
        return HOLD_BROKEN;
    if (hold->kind == HOLD_CARRY) {
        carry_follow(avatar, interactor);
        return HOLD_LASTS;
    }
    hold->pose = scene_pose_of(avatar->context.scene, hold->id);
    enum hold_status status = HOLD_LASTS;
    if (hold->reach == REACH_POKE)
        status = surface_judge_poke(avatar, interactor);
    if (status != HOLD_LASTS)
        return status;
    if (hold->kind == HOLD_CONTROL)
        return handling_follow(avatar, interactor) ? HOLD_LASTS : HOLD_BROKEN;
    if (hold->kind != HOLD_CLIMB && hold->reach != REACH_DWELL)
        surface_follow(avatar, interactor);
    return HOLD_LASTS;
}

/* The stick had its earlier position during the time that has passed, so that one counts. */
void hold_steer(const struct avatar *avatar, struct interactor *interactor)
{
    const struct hold *hold = &interactor->hold;
    if (!interactor->has_stick || hold->reach != REACH_RAY)
        return;
    if (hold->kind == HOLD_CONTROL)
        handling_steer(avatar, interactor);
    if (hold->kind == HOLD_CARRY)
        carry_steer(avatar, interactor);
}

/* Says what becomes of a thing: another hand keeps it, a socket catches it, or it is thrown. */
static void put_down(const struct avatar *avatar, struct interactor *interactor,
                     enum hold_status status, struct avatar_event *event)
{
    const struct hold *hold = &interactor->hold;
    if (status == HOLD_RELEASED)
        socket_offer(avatar, interactor);
    event->still_held = carry_end(avatar, interactor);
    if (event->still_held || status != HOLD_RELEASED)
        return;
    if (hold->socket) {
        claims_reserve(avatar->context.claims, hold->socket, hold->id, avatar->time);
        event->socket = hold->socket;
        event->has_pose = true;
        event->pose = hold->socket_pose;
        hover_pulse(avatar, interactor, "click");
    } else if (hold->lost_since == NEVER) {
        struct velocity in_room = motion_velocity(&hold->carry.motion, avatar->time);
        event->velocity =
            origin_velocity(&avatar->origin, avatar->context.scene, in_room, hold->pose.position);
    }
}

void hold_end(struct avatar *avatar, struct interactor *interactor, enum hold_status status)
{
    struct hold *hold = &interactor->hold;
    struct avatar_event *event = hover_add_event(avatar, interactor, "select.exit", hold->id);
    event->has_velocity = true;
    if (hold->kind == HOLD_CARRY)
        put_down(avatar, interactor, status, event);
    if (hold->kind == HOLD_PANEL) {
        event->on_panel = true;
        event->local_hit = hold->anchor;
        event->clicked = status == HOLD_RELEASED && !hold->is_dragging;
    }
    if (hold->kind == HOLD_CLIMB)
        avatar->climb_was_cut_off = avatar->interrupted || !interactor->now.grips;
    claims_remove(avatar->context.claims, (struct claim){hold->id, CLAIM_SELECT});
    grip_destroy(hold->grip, avatar->time);
    *hold = (struct hold){0};
}

void hold_describe(const struct avatar *avatar, struct interactor *interactor)
{
    const struct hold *hold = &interactor->hold;
    struct target *target = &interactor->target;
    if (hold->kind == HOLD_CARRY)
        target->hit.point =
            point_within(hold->pose, glms_vec3_scale(hold->carry.taken, hold->carry.size));
    else
        target->hit.point = scene_point_out(avatar->context.scene, hold->id, hold->anchor);
    target->hit.id = hold->part;
    target->hit.normal = rotated(hold->pose.rotation, hold->normal);
    target->candidate = hold->id;
    target->cap = NO_CAP;
    target->line[0] = point_within(avatar->room, hold_hand(interactor).position);
    target->line[1] = target->hit.point;
    target->line_count = 0;
    if (hold->reach == REACH_RAY)
        target->line_count = 2;
}

bool hold_needs_ticks(const struct interactor *interactor)
{
    const struct hold *hold = &interactor->hold;
    const struct reading *now = &interactor->now;
    if (hold->lost_since != NEVER || carry_is_gliding(hold))
        return true;
    return interactor->has_stick && (now->move != 0 || now->rotate != 0);
}

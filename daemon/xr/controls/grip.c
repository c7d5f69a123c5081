#include "grip.h"

#include <assert.h>

#include "alloc.h"
#include "channel_table.h"
#include "handles.h"

/* A share of the range. Below it, two controls on one handle stop correcting each other. */
static const double LEAST_PUSH = 1e-6;

/* Radians, a little less than half a turn. What turns further is a wheel, whatever its type. */
static const double WHEEL_SPAN = 3.1;

static const float GLANCING = 0.1F; /* a cosine, below which a face is a button's side */

/* From the point that a hand touches to the middle of its fist: back along Y, and up along Z. */
static const vec3s fist_offsets[] = {
    [CONTROL_BUTTON] = {{0.02F, -0.125F, -0.02F}},
    [CONTROL_SLIDER] = {{0.02F, -0.08F, 0.02F}},
    [CONTROL_KNOB] = {{0.015F, -0.08F, 0.02F}},
    [CONTROL_LEVER] = {{0, 0, 0}},
    [CONTROL_SHAFT] = {{0, 0, 0}},
    [CONTROL_PEDAL] = {{0, 0, 0}},
};

/* A grip's hold on one of its handle's controls. */
struct part {
    struct control *control;
    struct leverage leverage;
    bool presses;
    double pending_change; /* a change of the value that is still too small to push */
};

struct grip {
    struct controls *controls;
    node_id collider;
    node_id handle;
    vec3s taken; /* in the collider's space */
    struct hand_set holders;
    bool broken;
    struct part parts[MAX_SHARING];
    size_t part_count;
    LIST_ENTRY(grip) link;
};

bool controls_role_of(struct controls *controls, node_id id, const struct node_state *state,
                      enum role *out_role)
{
    struct linkage linkage;
    if (handles_find(controls, id, &linkage)) {
        *out_role = ROLE_INTERACTABLE;
        return true;
    }
    *out_role = state->role;
    return !scene_is_bare(controls->scene, id);
}

static vec3s mounted_point(const struct scene *scene, const struct node_state *mount, vec3s point)
{
    return point_within(pose_inverse(mount->pose), scene_point_in(scene, mount->parent, point));
}

static vec3s mounted_direction(const struct scene *scene, const struct node_state *mount,
                               vec3s direction)
{
    return glms_vec3_normalize(glms_quat_rotatev(glms_quat_conjugate(mount->pose.rotation),
                                                 scene_step_in(scene, mount->parent, direction)));
}

static bool hangs_from(const struct scene *scene, node_id id, node_id ancestor)
{
    while (id && id != ancestor)
        id = scene_find(scene, id, NULL)->parent;
    return id != 0;
}

enum poke_rule controls_judge_poke(struct controls *controls, const struct hit *hit, vec3s way)
{
    struct linkage linkage;
    if (!handles_find(controls, hit->id, &linkage) || linkage.count == 0)
        return POKE_BY_SIGHT;
    const struct control *control = linkage.controls[0];
    if (control->type != CONTROL_BUTTON)
        return POKE_TAKEN;
    const struct scene *scene = controls->scene;
    const struct node_state *mount = scene_find(scene, control->id, NULL);
    const struct animation *animation = &control->animation;
    vec3s inward = animation_way(animation, mounted_point(scene, mount, hit->point));
    if (animation->at_max < animation->at_min)
        inward = glms_vec3_negate(inward);
    bool from_front =
        glms_vec3_dot(mounted_direction(scene, mount, way), inward) > 0 &&
        glms_vec3_dot(mounted_direction(scene, mount, hit->normal), inward) < -GLANCING;
    return from_front ? POKE_TAKEN : POKE_REFUSED;
}

static struct mounted_hand mount_hand(const struct grip *grip, const struct control *control,
                                      struct pose hand)
{
    const struct scene *scene = grip->controls->scene;
    const struct node_state *mount = scene_find(scene, control->id, NULL);
    struct mounted_hand mounted = {.point = mounted_point(scene, mount, hand.position)};
    mat3s axes = glms_quat_mat3(hand.rotation);
    for (int i = 0; i < 3; i++)
        mounted.axes[i] = mounted_direction(scene, mount, axes.col[i]);
    mounted.taken = point_within(
        pose_inverse(animation_offset(&control->animation, control->amount)),
        mounted_point(scene, mount, scene_point_out(scene, grip->collider, grip->taken)));
    return mounted;
}

static void take_hold(struct grip *grip, struct control *control, const struct grip_start *start,
                      nanoseconds now)
{
    const struct scene *scene = grip->controls->scene;
    struct channel *channel = control->channels[0];
    struct part *part = &grip->parts[grip->part_count++];
    struct mounted_hand hand = mount_hand(grip, control, start->hand);
    vec3s normal =
        mounted_direction(scene, scene_find(scene, control->id, NULL), start->hit.normal);
    part->control = control;
    part->presses = control->type == CONTROL_BUTTON || start->contact == CONTACT_DWELL;
    leverage_init(&part->leverage, start->contact, control->type, &control->animation,
                  control->amount, &hand, normal);
    channel_grip(channel, now);
    for (int side = 0; side < 2; side++)
        channel->holders.sides[side] |= grip->holders.sides[side];
    if (part->presses)
        channel_grip_press(channel, now);
    else if (channel->moving)
        channel_push(channel, 0, now);
    channel_note(grip->controls, channel);
}

static bool works_channel(const struct grip *grip, const struct channel *channel)
{
    for (size_t i = 0; i < grip->part_count; i++) {
        if (grip->parts[i].control->channels[0] == channel)
            return true;
    }
    return false;
}

struct grip *grip_create(struct controls *controls, const struct grip_start *start, nanoseconds now)
{
    struct linkage linkage;
    if (!handles_find(controls, start->hit.id, &linkage))
        return NULL;
    struct grip *grip = alloc_zeroed(1, sizeof *grip);
    grip->controls = controls;
    grip->collider = start->hit.id;
    grip->handle = linkage.handle;
    grip->taken = scene_point_in(controls->scene, grip->collider, start->hit.point);
    grip->holders = start->holders;
    for (size_t i = 0; i < linkage.count; i++) {
        if (!works_channel(grip, linkage.controls[i]->channels[0]))
            take_hold(grip, linkage.controls[i], start, now);
    }
    LIST_INSERT_HEAD(&controls->grips, grip, link);
    return grip;
}

/* The last hand still feels a switch snap to where it was sent. */
static void let_go(struct grip *grip, nanoseconds now)
{
    for (size_t i = 0; i < grip->part_count; i++) {
        struct channel *channel = grip->parts[i].control->channels[0];
        for (int side = 0; side < 2 && channel->grips > 1; side++)
            channel->holders.sides[side] &= ~grip->holders.sides[side];
        channel_release(channel, now);
        channel_note(grip->controls, channel);
    }
    grip->part_count = 0;
    grip->broken = true;
}

void grip_destroy(struct grip *grip, nanoseconds now)
{
    if (!grip)
        return;
    let_go(grip, now);
    LIST_REMOVE(grip, link);
    free(grip);
}

void grips_break(struct controls *controls, const struct control *control, nanoseconds now)
{
    for (struct grip *grip = LIST_FIRST(&controls->grips); grip; grip = LIST_NEXT(grip, link)) {
        for (size_t i = 0; i < grip->part_count; i++) {
            if (grip->parts[i].control == control)
                let_go(grip, now);
        }
    }
}

void grips_finish(struct controls *controls)
{
    for (struct grip *grip = LIST_FIRST(&controls->grips), *next; grip; grip = next) {
        next = LIST_NEXT(grip, link);
        free(grip);
    }
}

/*
 * A hand slips round a wheel or a knob that is at its stop, and so turns it back at once. It leaves
 * a lever or a slider, and has to return to that. A stick of two axes counts as a lever.
 */
static bool slips_at_stop(const struct grip *grip, const struct control *control)
{
    const struct animation *animation = &control->animation;
    if (!animation->rotates)
        return false;
    if (control->type == CONTROL_KNOB || (control->type == CONTROL_SHAFT && grip->part_count == 1))
        return true;
    return fabs(animation->at_max - animation->at_min) > WHEEL_SPAN;
}

static void follow_part(struct grip *grip, struct part *part, struct pose hand, nanoseconds now)
{
    const struct control *control = part->control;
    double range = control->response.max - control->response.min;
    double span = control->animation.at_max - control->animation.at_min;
    struct mounted_hand mounted = mount_hand(grip, control, hand);
    if (!hangs_from(grip->controls->scene, grip->collider, control->id))
        mounted.taken = part->leverage.start.taken;
    double change = leverage_follow(&part->leverage, &mounted) / span * range;
    if (isfinite(change))
        part->pending_change += change;
    if (fabs(part->pending_change) < LEAST_PUSH * range)
        return;
    channel_push(control->channels[0], part->pending_change, now);
    if (slips_at_stop(grip, control))
        channel_slip(control->channels[0]);
    channel_note(grip->controls, control->channels[0]);
    part->pending_change = 0;
}

bool grip_follow(struct grip *grip, struct pose hand, nanoseconds now)
{
    if (!hangs_from(grip->controls->scene, grip->collider, grip->handle))
        let_go(grip, now);
    for (size_t i = 0; i < grip->part_count; i++) {
        if (!grip->parts[i].presses)
            follow_part(grip, &grip->parts[i], hand, now);
    }
    return !grip->broken;
}

void grip_nudge(struct grip *grip, double share, nanoseconds now)
{
    if (grip->part_count != 1 || grip->parts[0].presses || share == 0)
        return;
    struct channel *channel = grip->parts[0].control->channels[0];
    const struct response *response = &channel->response;
    double hand_target = channel->hand_target + share * (response->max - response->min);
    channel_push(channel,
                 fmin(fmax(hand_target, response->min), response->max) - channel->hand_target, now);
    channel_note(grip->controls, channel);
}

vec3s grip_without_travel(const struct grip *grip, vec3s point)
{
    if (grip->part_count == 0 || !grip->parts[0].presses)
        return point;
    const struct scene *scene = grip->controls->scene;
    const struct control *control = grip->parts[0].control;
    if (!hangs_from(scene, grip->collider, control->id))
        return point;
    const struct node_state *mount = scene_find(scene, control->id, NULL);
    struct pose travel = animation_offset(&control->animation,
                                          control->amount - grip->parts[0].leverage.start_amount);
    vec3s carried = point_within(travel, mounted_point(scene, mount, point));
    return scene_point_out(scene, mount->parent, point_within(mount->pose, carried));
}

const char *grip_describe(const struct grip *grip, struct pose *out_handle)
{
    if (grip->part_count == 0)
        return NULL;
    /* Under a mirror, a hand can keep to two of the axes. */
    const struct scene *scene = grip->controls->scene;
    vec3s fingers = scene_direction_out(scene, grip->handle, VECTOR(0, 1, 0));
    vec3s nails = scene_direction_out(scene, grip->handle, VECTOR(0, 0, 1));
    vec3s across = glms_vec3_crossn(fingers, nails);
    mat3s axes = {.col = {across, fingers, glms_vec3_cross(across, fingers)}};
    *out_handle = (struct pose){scene_point_out(scene, grip->handle, VECTOR(0, 0, 0)),
                                glms_quat_normalize(glms_mat3_quat(axes))};
    return control_type_names[grip->parts[0].control->type];
}

/*
 * OpenXR's grip has -Y along the fingers, and X toward the back of a right hand or the palm of a
 * left one.
 */
struct pose grip_hand_offset(const struct grip *grip, int side)
{
    assert(grip->part_count > 0);
    float sign = side ? 1 : -1;
    vec3s position = fist_offsets[grip->parts[0].control->type];
    position.x *= sign;
    return (struct pose){position, glms_quat_normalize((versors){{1, 0, sign, 0}})};
}

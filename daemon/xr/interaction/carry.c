#include "carry.h"

#include <assert.h>

#include "attach.h"
#include "object.h"

static const float MOVE_SPEED = 2;     /* metres a second */
static const float ROTATE_SPEED = 180; /* degrees a second */
static const nanoseconds GLIDE_TIME = 200 * MILLISECOND;

/* Metres. */
static const float NEAREST = 0.1F;        /* to the hand, that the stick can draw a thing */
static const float SHORTEST_SPAN = 0.03F; /* hands that are closer together give no direction */
static const float SUPPORT_REACH = 0.15F; /* from a second hand to its attach point */

/* The player's hands that carry one thing, by rank. */
struct team {
    struct interactor *hands[MAX_INTERACTORS];
    size_t count;
};

static struct team team_of(const struct avatar *avatar, node_id id,
                           const struct interactor *left_out)
{
    struct team team = {0};
    for (size_t i = 0; i < avatar->interactor_count; i++) {
        struct interactor *hand = avatar->interactors[i];
        if (hand == left_out || hand->hold.id != id || hand->hold.kind != HOLD_CARRY)
            continue;
        size_t place = team.count++;
        for (; place > 0 && team.hands[place - 1]->hold.carry.rank > hand->hold.carry.rank; place--)
            team.hands[place] = team.hands[place - 1];
        team.hands[place] = hand;
    }
    return team;
}

float carry_size_of(const struct node_state *state)
{
    return glms_vec3_max(glms_vec3_abs(state->scale));
}

vec3s carry_pivot(const struct interactor *interactor)
{
    return point_within(hold_hand(interactor), interactor->hold.carry.pivot);
}

static struct pose pivot_pose(const struct interactor *interactor)
{
    return (struct pose){carry_pivot(interactor), hold_hand(interactor).rotation};
}

/* Returns the point of the thing that a hand is on, while the thing has that offset from it. */
static vec3s point_under(const struct carry *carry)
{
    if (carry->attach)
        return carry->attach_point;
    return glms_vec3_divs(pose_inverse(carry->offset).position, carry->offset_size);
}

/* Returns the offset that puts a point of the thing at the pivot. */
static struct pose offset_for(vec3s point, versors rotation, float size)
{
    return (struct pose){rotated(rotation, glms_vec3_scale(point, -size)), rotation};
}

static void glide_to(const struct avatar *avatar, struct carry *carry, struct pose offset)
{
    carry->glide = carry->offset;
    carry->glide_end = avatar->time + GLIDE_TIME;
    carry->offset = offset;
}

/* A hand on a main attach point leads, even if it came later. */
static void choose_leader(struct team *team)
{
    for (size_t i = 1; i < team->count && !team->hands[0]->hold.carry.snaps; i++) {
        struct interactor *hand = team->hands[i];
        if (hand->hold.carry.snaps) {
            team->hands[i] = team->hands[0];
            team->hands[0] = hand;
        }
    }
}

/* After a hand has come or gone, each takes hold anew of the thing as it is, so it never jumps. */
static void regroup(const struct avatar *avatar, struct team *team, struct pose in_room, float size)
{
    assert(team->count > 0);
    choose_leader(team);
    for (size_t i = 0; i < team->count; i++) {
        struct carry *carry = &team->hands[i]->hold.carry;
        carry->rank = i;
        carry->offset = pose_within(pose_inverse(pivot_pose(team->hands[i])), in_room);
        carry->offset_size = size;
        carry->glide_end = 0;
        carry->is_pulled = false;
    }
    struct carry *leader = &team->hands[0]->hold.carry;
    if (leader->snaps)
        glide_to(avatar, leader, offset_for(leader->attach_point, leader->snapped, size));
    else
        leader->attach = 0; /* it has the thing as it is, which may be off its point */
    if (team->count > 1) {
        struct carry *second = &team->hands[1]->hold.carry;
        second->span = glms_vec3_sub(point_under(second), point_under(leader));
    }
}

/* An attach point's -Z goes where the hand aims, which differs from its grip's by the device. */
static versors aim_from_grip(const struct avatar *avatar, const struct interactor *interactor)
{
    const struct reading *now = &interactor->now;
    struct pose aim = now->grip;
    if (now->aims && !interactor->sources.is_gaze)
        aim = now->aim;
    else
        source_pose(avatar->context.tree, interactor->sources.hands[now->hand].aim, &aim);
    return glms_quat_mul(glms_quat_conjugate(now->grip.rotation), aim.rotation);
}

/* The hand is now on the collider at its attach point, whichever one it touched or pointed at. */
static void move_to_attach_point(const struct avatar *avatar, struct hold *hold)
{
    struct scene *scene = avatar->context.scene;
    struct object_filter object = {scene, hold->id};
    struct scene_filter filter = object_only(&object);
    struct hit hit;
    if (!scene_touch(scene, scene_pose_of(scene, hold->carry.attach).position, SUPPORT_REACH,
                     &filter, &hit))
        return;
    hold->part = hit.id;
    hold->anchor = scene_point_in(scene, hold->id, hit.point);
    hold->normal = rotated(glms_quat_conjugate(hold->pose.rotation), hit.normal);
    hold->carry.taken =
        glms_vec3_divs(point_within(pose_inverse(hold->pose), hit.point), hold->carry.size);
}

static void take_attach_point(const struct avatar *avatar, struct interactor *interactor,
                              const struct team *others, vec3s near)
{
    const struct scene *scene = avatar->context.scene;
    struct hold *hold = &interactor->hold;
    struct carry *carry = &hold->carry;
    struct attach_query query = {
        .thing = hold->id, .kinds = 1U << ATTACH_EITHER, .near = near, .radius = INFINITY};
    query.kinds |= 1U << (interactor->now.hand == HAND_LEFT ? ATTACH_LEFT : ATTACH_RIGHT);
    if (others->count > 0) {
        query.kinds |= 1U << ATTACH_SUPPORT;
        query.occupied = others->hands[0]->hold.carry.attach;
        query.radius = SUPPORT_REACH;
    }
    carry->attach = attach_find(scene, &query);
    if (!carry->attach)
        return;
    move_to_attach_point(avatar, hold);
    struct pose point = scene_pose_from(scene, hold->id, carry->attach);
    carry->attach_point =
        glms_vec3_divs(point.position, carry_size_of(scene_find(scene, hold->id, NULL)));
    carry->snaps = scene_find(scene, carry->attach, NULL)->attach != ATTACH_SUPPORT;
    carry->snapped =
        glms_quat_mul(aim_from_grip(avatar, interactor), glms_quat_conjugate(point.rotation));
}

/* Takes a thing that no other hand of the player has. */
static void begin_alone(const struct avatar *avatar, struct interactor *interactor, bool is_pulled)
{
    struct carry *carry = &interactor->hold.carry;
    struct team team = {{interactor}, 1};
    regroup(avatar, &team, pose_within(pose_inverse(avatar->room), interactor->hold.pose),
            carry->size);
    carry->is_pulled = is_pulled;
    if (!is_pulled)
        carry->glide_end = 0;
    else if (!carry->snaps)
        glide_to(avatar, carry, offset_for(carry->taken, carry->offset.rotation, carry->size));
}

static void join(const struct avatar *avatar, struct interactor *interactor, struct team *team)
{
    const struct carry *leader = &team->hands[0]->hold.carry;
    struct carry *carry = &interactor->hold.carry;
    carry->motion = leader->motion;
    team->hands[team->count++] = interactor;
    regroup(avatar, team, leader->in_room, leader->size);
    /* The swing onto an attach point is no throw. */
    for (size_t i = 0; carry->attach && i < team->count; i++)
        team->hands[i]->hold.carry.motion = (struct motion){0};
}

void carry_begin(const struct avatar *avatar, struct interactor *interactor, const struct hit *hit)
{
    struct hold *hold = &interactor->hold;
    struct carry *carry = &hold->carry;
    const struct node_state *state = scene_find(avatar->context.scene, hold->id, NULL);
    struct team others = team_of(avatar, hold->id, interactor);
    bool is_pulled =
        state->pull && hold->reach != REACH_GRIP && interactor->now.grips && others.count == 0;
    if (is_pulled) {
        hold->reach = REACH_GRIP;
        hold->shift = GLMS_VEC3_ZERO;
    }
    struct pose hand = pose_within(avatar->room, hold_hand(interactor));
    carry->size = carry_size_of(state);
    carry->taken = glms_vec3_divs(point_within(pose_inverse(hold->pose), hit->point), carry->size);
    if (hold->reach == REACH_RAY)
        carry->pivot = point_within(pose_inverse(hand), hit->point);
    if (hold->reach == REACH_GRIP)
        take_attach_point(avatar, interactor, &others, is_pulled ? hit->point : hand.position);

    if (others.count == 0)
        begin_alone(avatar, interactor, is_pulled);
    else
        join(avatar, interactor, &others);
    carry_follow(avatar, interactor);
}

bool carry_end(const struct avatar *avatar, struct interactor *interactor)
{
    const struct carry *carry = &interactor->hold.carry;
    struct team others = team_of(avatar, interactor->hold.id, interactor);
    if (others.count == 0)
        return false;
    regroup(avatar, &others, carry->in_room, carry->size);
    return true;
}

static struct pose offset_now(const struct avatar *avatar, const struct carry *carry)
{
    if (avatar->time >= carry->glide_end)
        return carry->offset;
    float left = (float)(to_seconds(carry->glide_end - avatar->time) / to_seconds(GLIDE_TIME));
    float share = glm_smoothstep(0, 1, 1 - left);
    return (struct pose){glms_vec3_lerp(carry->glide.position, carry->offset.position, share),
                         glms_quat_nlerp(carry->glide.rotation, carry->offset.rotation, share)};
}

/* A thing that is already past a limit can only come nearer to it. */
static float limit_size(const struct node_state *state, float wanted, float start)
{
    if (state->resize[1] == 0)
        return start;
    return glm_clamp(wanted, fminf(state->resize[0], start), fmaxf(state->resize[1], start));
}

/* Unlike cglm's, this stays exact for the smallest angles, at which a rifle is aimed. */
static versors shortest_swing(vec3s from, vec3s to)
{
    vec3s axis = glms_vec3_cross(from, to);
    float angle = atan2f(glms_vec3_norm(axis), glms_vec3_dot(from, to));
    if (glms_vec3_norm(axis) < 1e-6F)
        axis = glms_vec3_ortho(from);
    return glms_quat_normalize(glms_quatv(angle, axis));
}

/* Swings and stretches the thing about the leader's pivot, to bring it to the second hand. */
static void add_second_hand(const struct avatar *avatar, const struct team *team,
                            struct carry *carry)
{
    const struct hold *second = &team->hands[1]->hold;
    float start = second->carry.offset_size;
    vec3s pivot = carry_pivot(team->hands[0]);
    vec3s from = rotated(carry->in_room.rotation, second->carry.span);
    vec3s to = glms_vec3_sub(carry_pivot(team->hands[1]), pivot);
    if (glms_vec3_norm(from) * start < SHORTEST_SPAN)
        return;
    carry->size = limit_size(scene_find(avatar->context.scene, second->id, NULL),
                             glms_vec3_norm(to) / glms_vec3_norm(from), start);
    versors swing = GLMS_QUAT_IDENTITY;
    if (glms_vec3_norm(to) >= SHORTEST_SPAN)
        swing = shortest_swing(from, to);
    vec3s arm = rotated(swing, glms_vec3_sub(carry->in_room.position, pivot));
    carry->in_room.position = glms_vec3_muladds(arm, carry->size / start, pivot);
    carry->in_room.rotation = glms_quat_mul(swing, carry->in_room.rotation);
}

void carry_follow(const struct avatar *avatar, struct interactor *interactor)
{
    struct hold *hold = &interactor->hold;
    struct carry *carry = &hold->carry;
    struct team team = team_of(avatar, hold->id, NULL);
    assert(team.count > 0);
    const struct carry *leader = &team.hands[0]->hold.carry;
    carry->in_room = pose_within(pivot_pose(team.hands[0]), offset_now(avatar, leader));
    carry->size = leader->offset_size;
    if (team.count > 1)
        add_second_hand(avatar, &team, carry);
    hold->pose = pose_within(avatar->room, carry->in_room);

    if (avatar->time >= carry->glide_end)
        carry->glide_end = 0;
    /* The flight to the hand is no throw. */
    if (!carry->is_pulled || !carry_is_gliding(hold))
        motion_add(&carry->motion, carry->in_room, avatar->time);
}

void carry_steer(const struct avatar *avatar, struct interactor *interactor)
{
    struct carry *carry = &interactor->hold.carry;
    const struct reading *before = &interactor->before;
    if (before->move != 0) {
        float depth = -carry->pivot.z;
        float furthest = (float)keys_number(&interactor->keys, KEY_DISTANCE);
        float goal = glm_clamp(depth + before->move * MOVE_SPEED * avatar->dt,
                               fminf(depth, NEAREST), fmaxf(depth, furthest));
        /* A near miss is held beside the ray, and keeps its angle from that. */
        if (depth > NEAREST / 2)
            carry->pivot = glms_vec3_scale(carry->pivot, goal / depth);
        carry->pivot.z = -goal;
    }
    if (before->rotate != 0) {
        vec3s up = rotated(glms_quat_conjugate(interactor->now.aim.rotation), VECTOR(0, 1, 0));
        versors spin = glms_quatv(glm_rad(-before->rotate * ROTATE_SPEED * avatar->dt), up);
        carry->offset = pose_within((struct pose){.rotation = spin}, carry->offset);
        carry->offset.rotation = glms_quat_normalize(carry->offset.rotation);
    }
}

vec3s carry_scale(const struct avatar *avatar, const struct hold *hold)
{
    const struct node_state *state = scene_find(avatar->context.scene, hold->id, NULL);
    if (state->resize[1] == 0)
        return state->scale;
    return glms_vec3_scale(state->scale, hold->carry.size / carry_size_of(state));
}

bool carry_is_gliding(const struct hold *hold)
{
    return hold->carry.glide_end != 0;
}

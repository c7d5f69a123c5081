#include "search.h"

#include "line.h"

static const float FINGERTIP_REACH = 0.02F; /* metres within which a fingertip hovers over a node */
static const float KEYBOARD_REACH = 0.08F;  /* the same, over and under a key */
static const float SHORTEST = 1e-6F;        /* metres; a shorter segment has no direction */
static const float LEAST_UPWARD = 0.86602F; /* the cosine of the steepest slope, 30 degrees */

/* A cursor's ray leaves a camera, which is at its pose or else at the origin. */
static bool read_aim(const struct path_tree *tree, const struct interactor *interactor,
                     struct pose *out_aim)
{
    const struct sources *sources = &interactor->sources;
    path_id cursor = sources->paths[KEY_CURSOR];
    *out_aim = POSE_IDENTITY;
    bool tracked = source_pose(tree, sources->paths[KEY_POSE], out_aim);
    if (cursor == PATH_NONE)
        return tracked;

    float spread = tanf(glm_rad((float)keys_number(&interactor->keys, KEY_FOV) / 2));
    float right = (2 * source_level(tree, cursor, 0) - 1) * spread *
                  (float)keys_number(&interactor->keys, KEY_ASPECT);
    float up = (1 - 2 * source_level(tree, cursor, 1)) * spread;
    out_aim->rotation = glms_quat_mul(
        out_aim->rotation,
        rotation_from_degrees(glm_deg(atanf(-right)), glm_deg(atan2f(up, hypotf(right, 1))), 0));
    if (!tracked && sources->paths[KEY_POSE] != PATH_NONE)
        return false;
    return sources->cursor_active == PATH_NONE || source_is_down(tree, sources->cursor_active);
}

/* Buttons are read even while it is off, so that one which was down all along is not a press. */
void interactor_read(const struct avatar *avatar, struct interactor *interactor)
{
    const struct path_tree *tree = avatar->context.tree;
    const path_id *paths = interactor->sources.paths;
    struct reading *now = &interactor->now;
    bool on = !avatar->resting && keys_number(&interactor->keys, KEY_ENABLED) != 0;
    interactor->before = *now;
    now->aims = on && read_aim(tree, interactor, &now->aim);
    now->grips = on && source_pose(tree, paths[KEY_GRIP], &now->grip);
    now->points = on && source_pose(tree, paths[KEY_FINGERTIP], &now->fingertip);
    now->select = source_is_down(tree, paths[KEY_SELECT]);
    now->activate = source_is_down(tree, paths[KEY_ACTIVATE]);
    now->teleport = source_is_down(tree, paths[KEY_TELEPORT]);
    now->move = source_level(tree, paths[KEY_MOVE], 1);
    now->rotate = source_level(tree, paths[KEY_ROTATE], 0);
}

static bool has_role(const struct interactor *interactor, enum role role)
{
    return (unsigned)keys_number(&interactor->keys, KEY_ROLES) >> role & 1;
}

static bool accepts_role(const struct interactor *interactor, enum role role)
{
    enum role wanted = interactor->teleporting ? ROLE_TELEPORT : ROLE_INTERACTABLE;
    return role == wanted && has_role(interactor, role);
}

bool interactor_accepts(const struct avatar *avatar, const struct interactor *interactor,
                        node_id id, const struct node_state *state)
{
    if (!(state->layers & (uint32_t)keys_number(&interactor->keys, KEY_LAYERS)))
        return false;
    enum role role;
    if (!controls_role_of(avatar->context.controls, id, state, &role))
        return false;
    return accepts_role(interactor, role);
}

struct search {
    const struct avatar *avatar;
    const struct interactor *interactor;
    enum claim_kind claim;
};

static bool has_room(const struct search *search, node_id id, const struct node_state *state)
{
    const struct claims *claims = search->avatar->context.claims;
    bool keeps_hover = id == search->interactor->hover && state->max_hover > 0;
    if (!keeps_hover && !claims_have_room(claims, (struct claim){id, CLAIM_HOVER}, state))
        return false;
    if (search->claim == CLAIM_HOVER)
        return true;
    return claims_have_room(claims, (struct claim){id, CLAIM_SELECT}, state);
}

static bool is_candidate(void *data, node_id id, const struct node_state *state)
{
    const struct search *search = data;
    return interactor_accepts(search->avatar, search->interactor, id, state) &&
           has_room(search, id, state);
}

static bool stops_ray(void *data, node_id id, const struct node_state *state)
{
    const struct search *search = data;
    enum role role;
    if (!controls_role_of(search->avatar->context.controls, id, state, &role))
        return false;
    if (accepts_role(search->interactor, role))
        return has_room(search, id, state);
    return role == ROLE_OBSTACLE || has_role(search->interactor, role);
}

static struct scene_filter filter_of(struct search *search, bool for_ray)
{
    return (struct scene_filter){
        .layers = (uint32_t)keys_number(&search->interactor->keys, KEY_LAYERS),
        .accepts = for_ray ? stops_ray : is_candidate,
        .data = search,
        .stand_ins = true,
    };
}

static bool is_node(void *id, node_id other, const struct node_state *state)
{
    return other == *(const node_id *)id;
}

struct scene_filter filter_only(node_id *id)
{
    return (struct scene_filter){
        .layers = UINT32_MAX, .accepts = is_node, .data = id, .stand_ins = true};
}

static vec3s keyboard_normal(const struct keyboard *keyboard)
{
    return glms_quat_rotatev(keyboard->pose.rotation, VECTOR(0, 0, 1));
}

/* Returns whether a segment hits a node or the keyboard, and puts the nearer one in the target. */
static bool trace(struct avatar *avatar, vec3s from, vec3s to, const struct scene_filter *filter,
                  bool with_keyboard, struct target *target)
{
    float fraction;
    int cap;
    bool on_keyboard = with_keyboard && avatar->keyboard &&
                       keyboard_cross(avatar->keyboard, from, to, &fraction, &cap);
    vec3s span = glms_vec3_sub(to, from);
    float length = glms_vec3_norm(span);
    float reach = length;
    if (on_keyboard)
        reach = length * fraction;
    if (length > SHORTEST &&
        scene_raycast(avatar->context.scene, from, glms_vec3_divs(span, length), reach, filter,
                      &target->hit))
        return true;
    target->hit = (struct hit){.point = to};
    if (on_keyboard) {
        target->hit.point = glms_vec3_lerp(from, to, fraction);
        target->hit.normal = keyboard_normal(avatar->keyboard);
        target->cap = cap;
    }
    return on_keyboard;
}

static void search_line(struct avatar *avatar, struct search *search, struct target *target)
{
    const struct interactor *interactor = search->interactor;
    struct scene_filter filter = filter_of(search, true);
    size_t count = line_sample(avatar, interactor, target->line);
    size_t end = 1;
    for (;; end++) {
        bool hit = trace(avatar, target->line[end - 1], target->line[end], &filter,
                         !interactor->teleporting, target);
        if (hit || end + 1 >= count)
            break;
    }
    target->line[end] = target->hit.point;
    target->line_count = end + 1;

    node_id id = target->hit.id;
    vec3s up = glms_quat_rotatev(avatar->room.rotation, VECTOR(0, 1, 0));
    if (!id ||
        !interactor_accepts(avatar, interactor, id, scene_find(avatar->context.scene, id, NULL)))
        return;
    if (!interactor->teleporting || glms_vec3_dot(target->hit.normal, up) >= LEAST_UPWARD)
        target->candidate = id;
}

static bool touch_keyboard(const struct keyboard *keyboard, vec3s tip, struct target *target)
{
    vec3s located = keyboard_locate(keyboard, tip);
    target->cap = NO_CAP;
    if (fabsf(located.z) < KEYBOARD_REACH)
        target->cap = keyboard_cap_at(keyboard, located);
    target->hit.normal = keyboard_normal(keyboard);
    target->hit.point = glms_vec3_muladds(target->hit.normal, -located.z, tip);
    return target->cap != NO_CAP;
}

static bool search_touch(struct avatar *avatar, struct search *search, struct target *target)
{
    const struct reading *now = &search->interactor->now;
    struct scene *scene = avatar->context.scene;
    struct scene_filter filter = filter_of(search, false);
    float radius = (float)keys_number(&search->interactor->keys, KEY_RADIUS);
    vec3s tip = point_within(avatar->room, now->fingertip.position);
    target->reach = REACH_POKE;
    if (now->points && avatar->keyboard && touch_keyboard(avatar->keyboard, tip, target))
        return true;
    if (now->grips && scene_touch(scene, point_within(avatar->room, now->grip.position), radius,
                                  &filter, &target->hit))
        target->reach = REACH_GRIP;
    else if (!now->points || !scene_touch(scene, tip, FINGERTIP_REACH, &filter, &target->hit))
        return false;
    target->candidate = target->hit.id;
    return true;
}

static void clear(struct target *target, enum reach reach)
{
    target->hit = (struct hit){0};
    target->candidate = 0;
    target->cap = NO_CAP;
    target->reach = reach;
    target->line_count = 0;
}

void search_target(struct avatar *avatar, const struct interactor *interactor,
                   enum claim_kind claim, struct target *out_target)
{
    struct search search = {avatar, interactor, claim};
    clear(out_target, REACH_RAY);
    if (!interactor->teleporting && search_touch(avatar, &search, out_target))
        return;
    clear(out_target, REACH_RAY);
    if (interactor->now.aims)
        search_line(avatar, &search, out_target);
}

/* A node's front is the side that the head sees. A mesh is hit on the way out of it too. */
static bool comes_from_front(const struct avatar *avatar, vec3s from, struct hit *hit)
{
    vec3s head = point_within(avatar->room, avatar->head.position);
    vec3s sight = glms_vec3_sub(from, head);
    float length = glms_vec3_norm(sight);
    struct scene_filter only_it = filter_only(&hit->id);
    struct hit in_the_way;
    bool faces_head = glms_vec3_dot(hit->normal, glms_vec3_sub(head, hit->point)) > 0;
    if (!faces_head)
        return false;
    if (length < SHORTEST)
        return true;
    return !scene_raycast(avatar->context.scene, head, glms_vec3_divs(sight, length), length,
                          &only_it, &in_the_way);
}

bool search_poke(struct avatar *avatar, const struct interactor *interactor,
                 struct target *out_target)
{
    if (!interactor->now.points || !interactor->before.points || interactor->teleporting)
        return false;
    struct search search = {avatar, interactor, CLAIM_SELECT};
    struct scene_filter filter = filter_of(&search, false);
    clear(out_target, REACH_POKE);
    vec3s from = point_within(avatar->room, interactor->before.fingertip.position);
    vec3s to = point_within(avatar->room, interactor->now.fingertip.position);
    if (!trace(avatar, from, to, &filter, true, out_target))
        return false;
    out_target->candidate = out_target->hit.id;
    if (!out_target->candidate)
        return out_target->cap != NO_CAP;
    enum poke_rule rule =
        controls_judge_poke(avatar->context.controls, &out_target->hit, glms_vec3_sub(to, from));
    if (rule == POKE_BY_SIGHT)
        return comes_from_front(avatar, from, &out_target->hit);
    return rule == POKE_TAKEN;
}

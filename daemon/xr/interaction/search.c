#include "search.h"

#include "line.h"
#include "near_miss.h"
#include "object.h"
#include "teleport.h"
#include "walls.h"

/* Metres. */
static const float FINGERTIP_REACH = 0.02F; /* within which a fingertip hovers over a node */
static const float KEYBOARD_REACH = 0.08F;  /* the same, over and under a key */
static const float SHORTEST = 1e-6F;        /* a shorter segment has no direction */
static const float SKIN = 0.001F;

/* Sets of `enum object_kind`. */
enum {
    ALL_KINDS = 0xff,
    GRIPPED_KINDS = ALL_KINDS & ~(1 << OBJECT_PANEL),
    POINTED_KINDS = ALL_KINDS & ~(1 << OBJECT_CLIMB), /* by a ray or a fingertip */
    FORGIVEN_KINDS = 1 << OBJECT_PLAIN,

    /* A controller's tip goes into whatever its hand reaches for, and must not push that away. */
    TIPPED_KINDS = 1 << OBJECT_PANEL | 1 << OBJECT_BUTTON,
};

struct search {
    const struct avatar *avatar;
    const struct interactor *interactor;
    enum claim_kind claim;
    unsigned kinds; /* that can be candidates */
};

static bool has_room(const struct search *search, const struct object *object)
{
    const struct claims *claims = search->avatar->context.claims;
    const struct node_state *state = object->state;
    bool keeps_hover = object->id == search->interactor->hover && state->max_hover > 0;
    if (!keeps_hover && !claims_have_room(claims, (struct claim){object->id, CLAIM_HOVER}, state))
        return false;
    if (search->claim == CLAIM_HOVER)
        return true;
    return claims_have_room(claims, (struct claim){object->id, CLAIM_SELECT}, state);
}

static bool is_candidate(void *data, node_id id, const struct node_state *state)
{
    const struct search *search = data;
    struct object object;
    if (!object_find(search->avatar, id, &object) || !(search->kinds >> object.kind & 1))
        return false;
    return object_is_selectable(search->interactor, &object) && has_room(search, &object);
}

static bool stops_ray(void *data, node_id id, const struct node_state *state)
{
    const struct search *search = data;
    const struct interactor *interactor = search->interactor;
    struct object object;
    if (!object_find(search->avatar, id, &object))
        return false;
    if (interactor->teleporting && object_is_carried(search->avatar, id))
        return false;
    if (object.role == ROLE_OBSTACLE || object.role == ROLE_CLIMB)
        return true;
    if (!object_is_visible(interactor, &object))
        return false;
    bool is_sought = (object.role == ROLE_TELEPORT) == interactor->teleporting;
    return !is_sought || has_room(search, &object);
}

/* The filter borrows the search. */
static struct scene_filter filter_of(struct search *search,
                                     bool (*accepts)(void *, node_id, const struct node_state *))
{
    return (struct scene_filter){
        .layers = (uint32_t)keys_number(&search->interactor->keys, KEY_LAYERS),
        .accepts = accepts,
        .data = search,
        .stand_ins = true,
    };
}

/* Makes a candidate of what was hit, if the interactor has a use for that in its present mode. */
static void name_candidate(const struct search *search, struct target *target)
{
    const struct interactor *interactor = search->interactor;
    struct object object;
    if (!object_find(search->avatar, target->hit.id, &object))
        return;
    bool has_use = object_is_selectable(interactor, &object) && (search->kinds >> object.kind & 1);
    if (interactor->teleporting)
        has_use = teleport_find_landing(search->avatar, interactor, &object, &target->hit,
                                        &target->landing);
    if (!has_use)
        return;
    target->candidate = object.id;
    target->kind = object.kind;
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

static void forgive_miss(const struct search *search, const struct scene_filter *hiding,
                         struct target *target)
{
    struct search things = *search;
    things.kinds = FORGIVEN_KINDS;
    struct scene_filter wanted = filter_of(&things, is_candidate);
    if (!near_miss_find(search->avatar, search->interactor, &wanted, hiding, &target->hit))
        return;
    target->is_near_miss = true;
    target->line[1] = target->hit.point;
    name_candidate(search, target);
}

static void search_line(struct avatar *avatar, struct search *search, struct target *target)
{
    const struct interactor *interactor = search->interactor;
    struct scene_filter filter = filter_of(search, stops_ray);
    size_t count = line_sample(avatar, interactor, target->line);
    size_t end = 1;
    bool hit;
    for (;; end++) {
        hit = trace(avatar, target->line[end - 1], target->line[end], &filter,
                    !interactor->teleporting, target);
        if (hit || end + 1 >= count)
            break;
    }
    target->line[end] = target->hit.point;
    target->line_count = end + 1;
    name_candidate(search, target);

    bool is_straight = keys_number(&interactor->keys, KEY_LINE) != LINE_PROJECTILE;
    bool is_on_keyboard = hit && !target->hit.id;
    if (!target->candidate && !is_on_keyboard && is_straight && !interactor->teleporting)
        forgive_miss(search, &filter, target);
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

static bool touch_node(const struct search *search, unsigned kinds, vec3s centre, float radius,
                       struct target *target)
{
    struct search narrowed = *search;
    narrowed.kinds = kinds;
    struct scene_filter filter = filter_of(&narrowed, is_candidate);
    if (!scene_touch(search->avatar->context.scene, centre, radius, &filter, &target->hit) ||
        !walls_allow_touch(search->avatar, search->interactor, &target->hit))
        return false;
    name_candidate(&narrowed, target);
    return true;
}

/* A controller's tip hovers over nothing, since its ray shows where it would poke. */
static bool search_touch(struct avatar *avatar, const struct search *search, struct target *target)
{
    const struct reading *now = &search->interactor->now;
    float radius = (float)keys_number(&search->interactor->keys, KEY_RADIUS);
    vec3s tip = point_within(avatar->room, now->fingertip.position);
    vec3s grip = point_within(avatar->room, now->grip.position);
    bool has_finger = now->tip == TIP_FINGER;
    target->reach = REACH_POKE;
    if (has_finger && now->pokes && avatar->keyboard &&
        touch_keyboard(avatar->keyboard, tip, target))
        return true;
    if (now->grips && touch_node(search, GRIPPED_KINDS, grip, radius, target)) {
        target->reach = REACH_GRIP;
        return true;
    }
    return has_finger && touch_node(search, POINTED_KINDS, tip, FINGERTIP_REACH, target);
}

static void clear(struct target *target, enum reach reach)
{
    target->hit = (struct hit){0};
    target->candidate = 0;
    target->kind = OBJECT_PLAIN;
    target->is_near_miss = false;
    target->cap = NO_CAP;
    target->reach = reach;
    target->line_count = 0;
}

/* Only a hand can be put through a wall. A camera is where the game wants it. */
static bool has_ray(const struct avatar *avatar, const struct interactor *interactor)
{
    const struct sources *sources = &interactor->sources;
    if (!interactor->now.aims)
        return false;
    if (sources->hand == HAND_NONE || sources->is_gaze || sources->paths[KEY_CURSOR] != PATH_NONE)
        return true;
    return walls_allow_point(avatar, interactor,
                             point_within(avatar->room, interactor->now.aim.position));
}

void search_target(struct avatar *avatar, const struct interactor *interactor,
                   enum claim_kind claim, struct target *out_target)
{
    struct search search = {avatar, interactor, claim, POINTED_KINDS};
    clear(out_target, REACH_RAY);
    if (!interactor->teleporting && search_touch(avatar, &search, out_target))
        return;
    clear(out_target, REACH_RAY);
    if (has_ray(avatar, interactor))
        search_line(avatar, &search, out_target);
}

/* A node's front is the side that the head sees. A mesh is hit on the way out of it too. */
static bool comes_from_front(const struct avatar *avatar, vec3s from, const struct target *target)
{
    const struct hit *hit = &target->hit;
    vec3s head = point_within(avatar->room, avatar->head.position);
    vec3s sight = glms_vec3_sub(from, head);
    float length = glms_vec3_norm(sight);
    struct object_filter object = {avatar->context.scene, target->candidate};
    struct scene_filter only_it = object_only(&object);
    struct hit in_the_way;
    bool faces_head = glms_vec3_dot(hit->normal, glms_vec3_sub(head, hit->point)) > 0;
    if (!faces_head)
        return false;
    if (length < SHORTEST)
        return true;
    return !scene_raycast(avatar->context.scene, head, glms_vec3_divs(sight, length), length,
                          &only_it, &in_the_way);
}

static bool is_poke(const struct avatar *avatar, const struct interactor *interactor, vec3s from,
                    vec3s to, const struct target *target)
{
    const struct hit *hit = &target->hit;
    enum poke_rule rule =
        controls_judge_poke(avatar->context.controls, hit, glms_vec3_sub(to, from));
    if (rule == POKE_REFUSED || (rule == POKE_BY_SIGHT && !comes_from_front(avatar, from, target)))
        return false;
    return walls_allow_point(avatar, interactor, glms_vec3_muladds(hit->normal, SKIN, hit->point));
}

bool search_poke(struct avatar *avatar, const struct interactor *interactor,
                 struct target *out_target)
{
    const struct reading *now = &interactor->now;
    const struct reading *before = &interactor->before;
    if (!now->pokes || !before->pokes || now->tip != before->tip)
        return false;
    struct search search = {avatar, interactor, CLAIM_SELECT, POINTED_KINDS};
    if (now->tip == TIP_CONTROLLER)
        search.kinds = TIPPED_KINDS;
    struct scene_filter filter = filter_of(&search, is_candidate);
    clear(out_target, REACH_POKE);
    vec3s from = point_within(avatar->room, before->fingertip.position);
    vec3s to = point_within(avatar->room, now->fingertip.position);
    if (!trace(avatar, from, to, &filter, true, out_target))
        return false;
    name_candidate(&search, out_target);
    if (!out_target->candidate)
        return out_target->cap != NO_CAP;
    return is_poke(avatar, interactor, from, to, out_target);
}

#include "walls.h"

#include "alloc.h"
#include "object.h"

/* Metres. */
static const float SHOULDER_DROP = 0.2F;
static const float SHOULDER_WIDTH = 0.25F; /* to each side of the head */
static const float SKIN = 0.001F;

struct arm {
    const struct avatar *avatar;
    uint32_t layers;
    bool minds_controls;
    node_id touched; /* a collider that ends the way as well as the point does, or 0 */
};

static bool stops_arm(void *data, node_id id, const struct node_state *state)
{
    const struct arm *arm = data;
    struct object object;
    if (id == arm->touched)
        return true;
    if (!object_find(arm->avatar, id, &object))
        return false;
    if (object.kind == OBJECT_CONTROL)
        return arm->minds_controls;
    if (object.role == ROLE_INTERACTABLE || object.role == ROLE_PANEL)
        return false;
    return !object_is_carried(arm->avatar, id);
}

static bool is_clear(struct arm *arm, vec3s from, vec3s to)
{
    struct scene_filter filter = {.layers = arm->layers, .accepts = stops_arm, .data = arm};
    vec3s way = glms_vec3_sub(to, from);
    float length = glms_vec3_norm(way);
    struct hit hit;
    if (length < SKIN || !scene_raycast(arm->avatar->context.scene, from,
                                        glms_vec3_divs(way, length), length, &filter, &hit))
        return true;
    return hit.id == arm->touched;
}

static bool can_reach(const struct avatar *avatar, const struct interactor *interactor, vec3s point,
                      node_id touched)
{
    bool head_is_in_wall = avatar->body.fade == 1;
    if (head_is_in_wall)
        return false;
    struct arm arm = {.avatar = avatar,
                      .layers = (uint32_t)keys_number(&interactor->keys, KEY_LAYERS),
                      .minds_controls = interactor->teleporting,
                      .touched = touched};
    vec3s head = point_within(avatar->room, avatar->head.position);
    if (is_clear(&arm, head, point))
        return true;

    struct pose level = pose_level(avatar->head);
    vec3s above = point_within(pose_inverse(avatar->room), point);
    above.y = level.position.y - SHOULDER_DROP;
    const vec3s bends[] = {
        point_within(level, VECTOR(-SHOULDER_WIDTH, -SHOULDER_DROP, 0)),
        point_within(level, VECTOR(SHOULDER_WIDTH, -SHOULDER_DROP, 0)),
        point_within(level, VECTOR(0, -(level.position.y + avatar->origin.floor_offset) / 2, 0)),
        above,
    };
    for (size_t i = 0; i < COUNT_OF(bends); i++) {
        vec3s bend = point_within(avatar->room, bends[i]);
        if (is_clear(&arm, bend, point) && is_clear(&arm, head, bend))
            return true;
    }
    return false;
}

bool walls_allow_point(const struct avatar *avatar, const struct interactor *interactor,
                       vec3s point)
{
    return can_reach(avatar, interactor, point, 0);
}

/* It aims just under the surface, so that a thing which leans on a thin wall is behind it. */
bool walls_allow_touch(const struct avatar *avatar, const struct interactor *interactor,
                       const struct hit *hit)
{
    return can_reach(avatar, interactor, glms_vec3_muladds(hit->normal, -SKIN, hit->point),
                     hit->id);
}

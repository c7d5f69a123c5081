#include "solids.h"

#include "object.h"

enum {
    MAX_SLIDES = 3 /* one wall, the other wall of its corner, and the rest of the way */
};

/* Metres. */
static const float SHORTEST = 1e-6F;
static const float SKIN = 0.01F;
static const float ANKLE_HEIGHT = 0.1F;
static const float ANKLE_REACH = 0.15F; /* which is 11 cm around the foot, on the ground */
static const float LEAST_HEIGHT = 1.2F; /* a player who has ducked will sit or stand up again */

/* A slide veers off its wall by this share of its length, or rounding would let it creep in. */
static const float VEER = 0.005F;

static bool is_solid(void *data, node_id id, const struct node_state *state)
{
    const struct avatar *avatar = data;
    struct object object;
    if (!object_find(avatar, id, &object) || object.kind == OBJECT_PANEL)
        return false;
    if (object.role == ROLE_INTERACTABLE && object.kind == OBJECT_PLAIN)
        return false;
    return !object_is_carried(avatar, id);
}

struct scene_filter solids_filter(const struct avatar *avatar)
{
    return (struct scene_filter){
        .layers = avatar->body.options.layers, .accepts = is_solid, .data = (void *)avatar};
}

bool solids_cast(const struct avatar *avatar, vec3s from, vec3s direction, float distance,
                 struct hit *out_hit)
{
    struct scene_filter filter = solids_filter(avatar);
    return scene_raycast(avatar->context.scene, from, direction, distance, &filter, out_hit);
}

vec3s solids_slide(const struct avatar *avatar, struct column column, vec3s way, vec3s up)
{
    struct scene_filter filter = solids_filter(avatar);
    vec3s start = column.bottom;
    vec3s gone = GLMS_VEC3_ZERO;
    vec3s left = way;
    for (int i = 0; i < MAX_SLIDES && glms_vec3_dot(left, way) > 0; i++) {
        struct hit hit;
        column.bottom = glms_vec3_add(start, gone);
        if (!scene_sweep_column(avatar->context.scene, column, left, &filter, &hit))
            return glms_vec3_add(gone, left);
        gone = glms_vec3_muladds(left, hit.distance, gone);

        vec3s away = glms_vec3_normalize(flattened(hit.normal, up));
        left = flattened(glms_vec3_scale(left, 1 - hit.distance), away);
        float length = glms_vec3_norm(left);
        if (length < SHORTEST)
            break;
        left = glms_vec3_muladds(away, VEER * length, left);
    }
    return gone;
}

bool solids_bear_foot(const struct avatar *avatar, vec3s foot, vec3s up)
{
    struct scene_filter filter = solids_filter(avatar);
    vec3s ankle = glms_vec3_muladds(up, ANKLE_HEIGHT, foot);
    struct hit hit;
    if (!scene_touch(avatar->context.scene, ankle, ANKLE_REACH, &filter, &hit))
        return false;
    return glms_vec3_dot(glms_vec3_sub(hit.point, foot), up) < SKIN;
}

bool solids_leave_room(const struct avatar *avatar, vec3s ground, vec3s up)
{
    float height = fmaxf(avatar_eye_height(avatar), LEAST_HEIGHT);
    struct hit hit;
    if (solids_cast(avatar, glms_vec3_muladds(up, SKIN, ground), up, height, &hit))
        return false;
    struct scene_filter filter = solids_filter(avatar);
    vec3s head = glms_vec3_muladds(up, height, ground);
    if (!scene_touch(avatar->context.scene, head, HEAD_RADIUS, &filter, &hit))
        return true;
    return hit.distance == 0; /* the ray has not entered that solid, so it is all around them */
}

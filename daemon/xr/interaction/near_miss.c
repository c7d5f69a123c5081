#include "near_miss.h"

static const float FURTHEST = 10; /* metres */
static const float SKIN = 0.001F;

/* What is hovered over counts as this many times nearer to the ray, so that it does not flicker. */
static const float LOYALTY = 1.3F;

struct near_miss {
    struct scene *scene;
    const struct scene_filter *hiding;
    vec3s from;
    node_id hover;
    float angle; /* that a better one has to beat */
    struct hit best;
};

static bool is_hidden(const struct near_miss *miss, const struct hit *hit)
{
    vec3s direction = glms_vec3_normalize(glms_vec3_sub(hit->point, miss->from));
    struct hit in_the_way;
    if (hit->distance <= SKIN)
        return true;
    if (!scene_raycast(miss->scene, miss->from, direction, hit->distance - SKIN, miss->hiding,
                       &in_the_way))
        return false;
    return scene_whole_of(miss->scene, in_the_way.id) != scene_whole_of(miss->scene, hit->id);
}

static void consider(void *data, const struct hit *hit, float angle)
{
    struct near_miss *miss = data;
    if (scene_whole_of(miss->scene, hit->id) == miss->hover)
        angle /= LOYALTY;
    if (angle >= miss->angle || is_hidden(miss, hit))
        return;
    miss->angle = angle;
    miss->best = *hit;
}

/* A cursor is as exact as its player wants, so it has a cone only if it is given one. */
static float cone_angle(const struct interactor *interactor)
{
    const struct keys *keys = &interactor->keys;
    if (interactor->sources.paths[KEY_CURSOR] != PATH_NONE && !keys_have(keys, KEY_CONE))
        return 0;
    return glm_rad((float)keys_number(keys, KEY_CONE));
}

bool near_miss_find(const struct avatar *avatar, const struct interactor *interactor,
                    const struct scene_filter *wanted, const struct scene_filter *hiding,
                    struct hit *out_hit)
{
    struct pose aim = pose_within(avatar->room, interactor->now.aim);
    struct near_miss miss = {
        .scene = avatar->context.scene,
        .hiding = hiding,
        .from = aim.position,
        .hover = interactor->hover,
        .angle = cone_angle(interactor),
    };
    if (miss.angle == 0)
        return false;
    struct cone cone = {
        .from = aim.position,
        .direction = rotated(aim.rotation, VECTOR(0, 0, -1)),
        .length = fminf((float)keys_number(&interactor->keys, KEY_DISTANCE), FURTHEST),
        .angle = miss.angle,
    };
    if (interactor->hover)
        cone.angle *= LOYALTY;
    scene_visit_cone(miss.scene, cone, wanted, consider, &miss);
    if (!miss.best.id)
        return false;
    *out_hit = miss.best;
    return true;
}

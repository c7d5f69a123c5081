#include "near_miss.h"

static const float FURTHEST = 10; /* metres */
static const float SKIN = 0.001F;

/*
 * Times the length of a ray that is stopped, as by the table just before the thing that is meant.
 */
static const float OVERSHOOT = 1.5F;

/* What is hovered over counts as this many times nearer to the ray, so that it does not flicker. */
static const float LOYALTY = 1.3F;

/*
 * A room full of things behind a wall must not be gone through one by one. So from the second thing
 * that is hidden, each one shortens the cone to a share of its own distance.
 */
static const int MOST_HIDDEN = 2;
static const float RETREAT = 0.95F;

struct near_miss {
    struct scene *scene;
    const struct scene_filter *hiding;
    struct cone cone;
    node_id hover;
    float slope; /* that a better one has to beat */
    int hidden_count;
    struct hit best;
};

static bool is_hidden(const struct near_miss *miss, const struct hit *hit)
{
    vec3s direction = glms_vec3_normalize(glms_vec3_sub(hit->point, miss->cone.from));
    struct hit in_the_way;
    if (hit->distance <= SKIN)
        return true;
    if (!scene_raycast(miss->scene, miss->cone.from, direction, hit->distance - SKIN, miss->hiding,
                       &in_the_way))
        return false;
    return scene_whole_of(miss->scene, in_the_way.id) != scene_whole_of(miss->scene, hit->id);
}

static void narrow_to(struct near_miss *miss, float slope)
{
    miss->slope = slope;
    miss->cone.slope = slope;
    if (miss->hover)
        miss->cone.slope *= LOYALTY;
}

static void consider(void *data, const struct hit *hit, float slope)
{
    struct near_miss *miss = data;
    if (scene_whole_of(miss->scene, hit->id) == miss->hover)
        slope /= LOYALTY;
    if (slope >= miss->slope)
        return;
    if (is_hidden(miss, hit)) {
        if (++miss->hidden_count >= MOST_HIDDEN)
            miss->cone.length = fminf(miss->cone.length, hit->distance) * RETREAT;
        return;
    }
    miss->best = *hit;
    narrow_to(miss, slope);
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
                    struct hit *hit)
{
    float angle = cone_angle(interactor);
    if (angle == 0)
        return false;
    struct pose aim = pose_within(avatar->room, interactor->now.aim);
    struct near_miss miss = {
        .scene = avatar->context.scene,
        .hiding = hiding,
        .cone.from = aim.position,
        .cone.direction = rotated(aim.rotation, VECTOR(0, 0, -1)),
        .cone.length = fminf((float)keys_number(&interactor->keys, KEY_DISTANCE), FURTHEST),
        .hover = interactor->hover,
    };
    if (hit->id)
        miss.cone.length = fminf(miss.cone.length, hit->distance * OVERSHOOT);
    narrow_to(&miss, tanf(angle));
    scene_visit_cone(miss.scene, &miss.cone, wanted, consider, &miss);
    if (!miss.best.id)
        return false;
    *hit = miss.best;
    return true;
}

#include "stance.h"

#include "solids.h"

/* Metres. */
static const float LONGEST_STRIDE = 0.1F; /* between two looks at the ground */
static const float LEAST_RISE = 1e-4F;    /* less is only rounding */
static const float SKIN = 0.005F;

/* A rider falls no further than this onto what is not their vehicle, so a pilot stays aboard. */
static const float LONGEST_DISMOUNT = 3;

/* A lower head means a tracking space that has its zero at the eyes, so the floor is not known. */
static const float LOWEST_HEAD = 0.3F;

struct stance stance_of(struct avatar *avatar)
{
    struct pose room = origin_pose(&avatar->origin);
    struct stance stance = {
        .avatar = avatar,
        .rotation = room.rotation,
        .up = rotated(room.rotation, VECTOR(0, 1, 0)),
        .eyes = point_within(room, avatar->head.position),
        .height = avatar_eye_height(avatar),
    };
    stance.under_head = glms_vec3_muladds(stance.up, -stance.height, stance.eyes);
    return stance;
}

void stance_shift(struct stance *stance, vec3s by)
{
    origin_shift(&stance->avatar->origin, by);
    stance->under_head = glms_vec3_add(stance->under_head, by);
    stance->eyes = glms_vec3_add(stance->eyes, by);
}

vec3s stance_feet(const struct stance *stance)
{
    const struct body *body = &stance->avatar->body;
    return glms_vec3_muladds(stance->up, body->rise, glms_vec3_add(stance->under_head, body->lag));
}

bool stance_owns(const struct stance *stance, node_id ground)
{
    const struct avatar *avatar = stance->avatar;
    node_id parent = avatar->origin.parent;
    return ground && (!parent || scene_is_within(avatar->context.scene, ground, parent));
}

struct drop stance_drop(const struct stance *stance, vec3s feet)
{
    const struct body *body = &stance->avatar->body;
    struct drop none = {.depth = fmaxf(body->altitude + body->rise, 0), .normal = stance->up};
    float knee = body->options.step + SKIN;
    struct hit hit;
    if (stance->height < LOWEST_HEAD)
        return (struct drop){.normal = stance->up};
    if (!solids_cast(stance->avatar, glms_vec3_muladds(stance->up, knee, feet),
                     glms_vec3_negate(stance->up), MAX_COORDINATE, &hit))
        return none;
    float depth = hit.distance - knee;
    if (depth > LONGEST_DISMOUNT && !stance_owns(stance, hit.id))
        return none;
    return (struct drop){hit.id, depth, hit.normal};
}

bool stance_can_walk_up(const struct stance *stance, vec3s normal)
{
    float steepest = glm_rad(stance->avatar->body.options.slope);
    return glms_vec3_dot(normal, stance->up) >= cosf(steepest) - LEAST_RISE;
}

/* Feet do not rise on a slope that is too steep. It then soon meets the column, as a wall. */
void stance_stand(const struct stance *stance, vec3s feet)
{
    struct body *body = &stance->avatar->body;
    struct drop drop = stance_drop(stance, feet);
    bool is_too_deep = drop.depth > body->options.step + SKIN;
    if ((is_too_deep || !drop.ground) && solids_bear_foot(stance->avatar, feet, stance->up))
        return;
    if (is_too_deep) {
        body->state = BODY_FALLING;
        body->ground = 0;
        return;
    }
    if (drop.depth > LEAST_RISE ||
        (drop.depth < -LEAST_RISE && stance_can_walk_up(stance, drop.normal)))
        body->rise -= drop.depth;
    body->ground = drop.ground;
    if (!drop.ground)
        return;
    const struct scene *scene = stance->avatar->context.scene;
    body->spot = scene_point_in(scene, drop.ground, feet);
    body->spot_in_scene = scene_point_out(scene, drop.ground, body->spot);
}

/* It is as tall as the player is just now, so one who ducks gets under a beam. */
static struct column column_on(const struct stance *stance, vec3s feet)
{
    const struct body_options *options = &stance->avatar->body.options;
    float top = fmaxf(stance->height + HEAD_RADIUS - options->radius, options->radius + SKIN);
    float bottom = fminf(options->step + options->radius, top);
    return (struct column){.bottom = glms_vec3_muladds(stance->up, bottom, feet),
                           .to_top = glms_vec3_scale(stance->up, top - bottom),
                           .radius = options->radius};
}

vec3s stance_stride(const struct stance *stance, vec3s way)
{
    const struct body *body = &stance->avatar->body;
    float count = ceilf(glms_vec3_norm(way) / LONGEST_STRIDE);
    vec3s gone = GLMS_VEC3_ZERO;
    for (int i = 0; i < (int)count; i++) {
        vec3s feet = glms_vec3_add(stance_feet(stance), gone);
        vec3s stride = solids_slide(stance->avatar, column_on(stance, feet),
                                    glms_vec3_divs(way, count), stance->up);
        gone = glms_vec3_add(gone, stride);
        if (body->state == BODY_STANDING)
            stance_stand(stance, glms_vec3_add(feet, stride));
    }
    return gone;
}

#include "physics.h"

static const float GRAVITY = 6;         /* metres a second squared */
static const float BOUNCE = 0.4F;       /* what is left of the speed into a surface */
static const float SLIDE = 0.8F;        /* and of the speed along it, and the spin */
static const float SETTLE = 0.25F;      /* of the way to upright, at each touch */
static const float SLOWEST = 0.15F;     /* metres a second, below which it comes to rest */
static const float FLAT = 0.95F;        /* the least Y of a normal that it can rest on */
static const float SKIN = 0.001F;       /* metres */
static const float PLATFORM_TRAVEL = 1; /* metres, each way */
static const float PLATFORM_PERIOD = 8; /* seconds */

static void turn(struct body *body, float dt)
{
    float angle = glms_vec3_norm(body->spin) * dt;
    if (angle > 0)
        body->pose.rotation =
            glms_quat_normalize(glms_quat_mul(glms_quatv(angle, body->spin), body->pose.rotation));
}

/* Returns whether it is upright. */
static bool settle(struct body *body)
{
    versors now = body->pose.rotation;
    versors upright = glms_quat_normalize((versors){{0, now.y, 0, now.w}});
    body->pose.rotation = glms_quat_normalize(glms_quat_lerp(now, upright, SETTLE));
    return hypotf(now.x, now.z) < 0.005F;
}

static void bounce(struct body *body, const interact_hit *hit, float radius, float dt)
{
    vec3s normal = vector_from(hit->normal);
    vec3s surface = vector_from(hit->velocity);
    vec3s relative = glms_vec3_sub(body->velocity, surface);
    float into = fminf(glms_vec3_dot(relative, normal), 0);
    vec3s along = glms_vec3_scale(glms_vec3_muladds(normal, -into, relative), SLIDE);
    relative = glms_vec3_muladds(normal, -into * BOUNCE, along);
    body->velocity = glms_vec3_add(relative, surface);
    body->spin = glms_vec3_scale(body->spin, SLIDE);

    vec3s touching = glms_vec3_muladds(normal, radius + SKIN, vector_from(hit->point));
    body->pose.position =
        glms_vec3_muladds(glms_vec3_add(along, surface), (1 - hit->fraction) * dt, touching);
    if (normal.y > FLAT && settle(body) && glms_vec3_norm(relative) < SLOWEST &&
        hit->id != PLATFORM)
        body->state = BODY_RESTING;
}

/* A ray can push a thing through a wall before it lets go. */
static vec3s keep_indoors(vec3s position, float radius)
{
    float reach = ROOM_REACH - radius;
    return VECTOR(glm_clamp(position.x, -reach, reach),
                  glm_clamp(position.y, radius, ROOM_HEIGHT - radius),
                  glm_clamp(position.z, -reach, reach));
}

void physics_fall(struct body *body, float radius, interact_client *input, float dt)
{
    body->velocity.y -= GRAVITY * dt;
    vec3s from = keep_indoors(body->pose.position, radius + SKIN);
    body->pose.position = glms_vec3_muladds(body->velocity, dt, from);
    turn(body, dt);
    interact_hit hit;
    interact_scene_sweep(input, vector_to(from), vector_to(body->pose.position), radius,
                         LAYER_SOLID, &hit, NULL);
    if (hit.id)
        bounce(body, &hit, radius, dt);
}

void physics_step(struct room *room, interact_client *input, float dt)
{
    room->time = fmodf(room->time + dt, PLATFORM_PERIOD);
    room->bodies[PLATFORM].pose.position.z =
        things[PLATFORM].start.z +
        PLATFORM_TRAVEL * sinf(2 * GLM_PIf * room->time / PLATFORM_PERIOD);

    int64_t ids[THING_END] = {PLATFORM};
    interact_pose poses[THING_END] = {pose_to(room->bodies[PLATFORM].pose)};
    size_t count = 1;
    for (int id = FIRST_LOOSE; id < THING_END; id++) {
        struct body *body = &room->bodies[id];
        if (body->state == BODY_RESTING)
            continue;
        if (body->state == BODY_FALLING)
            physics_fall(body, things[id].size.y, input, dt);
        ids[count] = id;
        poses[count++] = pose_to(body->pose);
    }
    interact_scene_move(input, ids, poses, count, dt);
}

#include "body.h"

#include "solids.h"
#include "stance.h"

/* Metres. */
static const float LEAST_LAG = 0.001F;   /* a head that has moved less is not followed yet */
static const float LONGEST_MOVE = 0.5F;  /* of a head in one step; more is a jump of its tracking */
static const float LONGEST_LEAN = 0.75F; /* over a table, after which the body goes through it */
static const float LONGEST_PEEK = 0.4F;  /* over a drop, after which the body goes over the edge */
static const float DEEPEST_IN_WALL = 0.15F; /* that a head gets, before the player is pushed back */
static const float LEDGE_REACH = 0.5F;      /* ahead of a climber's head */
static const float LEDGE_CLEARANCE = 0.2F;  /* that a climber's eyes must be over a ledge */
static const float LEAST_CLIMB = 1e-5F;     /* less is only rounding */
static const float SKIN = 0.01F;

static const float RISING_SPEED = 2; /* metres a second, at which the view follows up a step */

void body_init(struct body *body)
{
    *body = (struct body){.options = {.is_enabled = true,
                                      .layers = UINT32_MAX,
                                      .radius = 0.2F,
                                      .step = 0.3F,
                                      .slope = 45,
                                      .gravity = 9.8F}};
}

void body_place(struct body *body)
{
    *body = (struct body){.options = body->options, .state = BODY_PLACED, .head = body->head};
}

/* Starts again under the head, after a move of the origin that was neither a walk nor a fall. */
static void restart(struct avatar *avatar, enum body_state state, vec3s moved)
{
    struct body *body = &avatar->body;
    float altitude = body->altitude + glms_vec3_dot(moved, origin_up(&avatar->origin));
    body_place(body);
    body->head = avatar->head.position;
    body->altitude = altitude;
    if (body->options.is_enabled || state == BODY_CLIMBING)
        body->state = state;
}

void body_teleport(struct avatar *avatar, vec3s point)
{
    restart(avatar, BODY_STANDING,
            glms_vec3_sub(point, origin_under(&avatar->origin, avatar->head)));
    origin_teleport(&avatar->origin, avatar->head, point);
}

/* The legs dangle, so that a climber can pull themselves over an edge. */
static vec3s limit_climb(struct avatar *avatar, vec3s way)
{
    struct stance stance = stance_of(avatar);
    struct drop drop = stance_drop(&stance, stance.under_head);
    float sinking = -glms_vec3_dot(way, stance.up);
    if (drop.ground && drop.depth > -SKIN && sinking > drop.depth)
        way = glms_vec3_muladds(stance.up, sinking - drop.depth, way);
    struct column head = {.bottom = stance.eyes, .radius = HEAD_RADIUS};
    return solids_slide(avatar, head, way, GLMS_VEC3_ZERO);
}

void body_climb(struct avatar *avatar, vec3s way)
{
    if (glms_vec3_norm(way) < LEAST_CLIMB)
        way = GLMS_VEC3_ZERO;
    else if (avatar->body.options.is_enabled)
        way = limit_climb(avatar, way);
    origin_shift(&avatar->origin, way);
    restart(avatar, BODY_CLIMBING, way);
}

/* Gets onto ground that is this far ahead of the head, and above the feet. */
static bool get_onto_ledge(const struct stance *stance, vec3s ahead, float distance)
{
    struct avatar *avatar = stance->avatar;
    struct hit hit;
    if (distance > 0 && solids_cast(avatar, stance->eyes, ahead, distance, &hit))
        return false;
    vec3s over = glms_vec3_muladds(ahead, distance, stance->eyes);
    if (!solids_cast(avatar, over, glms_vec3_negate(stance->up), stance->height, &hit))
        return false;
    if (hit.distance < LEDGE_CLEARANCE || !stance_can_walk_up(stance, hit.normal) ||
        !solids_leave_room(avatar, hit.point, stance->up))
        return false;
    origin_shift(&avatar->origin, glms_vec3_scale(ahead, distance));
    avatar->body.rise = stance->height - hit.distance;
    avatar->body.state = BODY_STANDING;
    return true;
}

void body_let_go(struct avatar *avatar, bool hangs)
{
    struct body *body = &avatar->body;
    restart(avatar, hangs ? BODY_PLACED : BODY_STANDING, GLMS_VEC3_ZERO);
    if (body->state == BODY_PLACED)
        return;
    struct stance stance = stance_of(avatar);
    vec3s ahead = origin_heading(&avatar->origin, avatar->head, 0, 1);
    if (get_onto_ledge(&stance, ahead, 0))
        return;
    if (stance_drop(&stance, stance.under_head).depth > body->options.step)
        get_onto_ledge(&stance, ahead, LEDGE_REACH);
}

/* Only scene.move carries a player. A node that was given a new pose has jumped from under them. */
static void go_with_ground(struct avatar *avatar)
{
    struct body *body = &avatar->body;
    const struct scene *scene = avatar->context.scene;
    if (!body->ground || avatar->origin.parent || !scene_find(scene, body->ground, NULL))
        return;
    vec3s spot = scene_point_out(scene, body->ground, body->spot);
    vec3s moved = glms_vec3_sub(spot, body->spot_in_scene);
    body->spot_in_scene = spot;
    if (glms_vec3_eq(moved, 0) || glms_vec3_eq(scene_velocity_at(scene, body->ground, spot), 0))
        return;
    origin_shift(&avatar->origin, moved);
    body->altitude += glms_vec3_dot(moved, origin_up(&avatar->origin));
}

/* For a body that could not get under the head. A rider is never pushed out of their seat. */
static void judge_lag(struct stance *stance)
{
    struct avatar *avatar = stance->avatar;
    struct body *body = &avatar->body;
    float lag = glms_vec3_norm(body->lag);
    vec3s to_head = glms_vec3_divs(body->lag, -lag);
    struct hit wall;
    if (!solids_cast(avatar, glms_vec3_add(stance->eyes, body->lag), to_head, lag + HEAD_RADIUS,
                     &wall)) {
        if (lag > LONGEST_LEAN)
            body->lag = GLMS_VEC3_ZERO;
        return;
    }
    float depth = lag - wall.distance;
    body->fade = fminf(1 + depth / HEAD_RADIUS, 1);
    if (depth <= DEEPEST_IN_WALL || avatar->origin.parent)
        return;
    vec3s push = glms_vec3_scale(to_head, DEEPEST_IN_WALL - depth);
    body->lag = glms_vec3_sub(body->lag, push);
    stance_shift(stance, push);
}

/* A player who was put on the ground follows it when they walk with their own legs, too. */
static void wake_if_on_ground(const struct stance *stance)
{
    struct drop drop = stance_drop(stance, stance_feet(stance));
    if (fabsf(drop.depth) < SKIN && stance_owns(stance, drop.ground))
        stance->avatar->body.state = BODY_STANDING;
}

static bool peeks_over_edge(const struct stance *stance)
{
    const struct body *body = &stance->avatar->body;
    if (body->state != BODY_STANDING || glms_vec3_norm(body->lag) > LONGEST_PEEK)
        return false;
    vec3s goal = glms_vec3_sub(stance_feet(stance), body->lag);
    return stance_drop(stance, goal).depth > body->options.step;
}

/* Returns how far the body has gone. */
static float follow_head(struct stance *stance)
{
    struct avatar *avatar = stance->avatar;
    struct body *body = &avatar->body;
    vec3s moved = rotated(stance->rotation, glms_vec3_sub(avatar->head.position, body->head));
    body->head = avatar->head.position;
    body->lag = flattened(glms_vec3_sub(body->lag, moved), stance->up);
    body->fade = 0;
    if (glms_vec3_norm(flattened(moved, stance->up)) > LONGEST_MOVE)
        body->lag = GLMS_VEC3_ZERO;
    if (glms_vec3_norm(body->lag) < LEAST_LAG)
        return 0;

    if (body->state == BODY_PLACED)
        wake_if_on_ground(stance);
    vec3s gone = GLMS_VEC3_ZERO;
    if (!peeks_over_edge(stance))
        gone = stance_stride(stance, glms_vec3_negate(body->lag));
    body->lag = glms_vec3_add(body->lag, gone);
    if (glms_vec3_norm(body->lag) >= LEAST_LAG)
        judge_lag(stance);
    return glms_vec3_norm(gone);
}

/* The seat comes along, so that recentring later does not put the player under the ground. */
static void lift(struct stance *stance, float metres)
{
    struct avatar *avatar = stance->avatar;
    if (metres == 0)
        return;
    origin_bring_seat(&avatar->origin, avatar->head);
    stance_shift(stance, glms_vec3_scale(stance->up, metres));
    avatar->body.altitude += metres;
}

static void fall(struct stance *stance, float dt)
{
    struct body *body = &stance->avatar->body;
    float gain = body->options.gravity * dt;
    float distance = (body->fall_speed + gain / 2) * dt;
    float depth = stance_drop(stance, stance_feet(stance)).depth;
    body->fall_speed += gain;
    lift(stance, -glm_clamp(depth, 0, distance));
    if (depth > distance)
        return;
    body->fall_speed = 0;
    body->state = BODY_STANDING;
}

/* The view keeps up with a slope at any pace, and takes a moment over a step. */
static void ease_view(struct stance *stance, float dt, float gone)
{
    struct body *body = &stance->avatar->body;
    float most = fmaxf(RISING_SPEED * dt, gone);
    float metres = glm_clamp(body->rise, -most, most);
    body->rise -= metres;
    lift(stance, metres);
}

/* Returns how far the player has walked. */
static float move_among_solids(struct avatar *avatar, vec3s walk)
{
    struct body *body = &avatar->body;
    go_with_ground(avatar);
    struct stance stance = stance_of(avatar);
    if (body->state == BODY_FALLING)
        fall(&stance, avatar->dt);
    float followed = follow_head(&stance);

    float walked = 0;
    if (!glms_vec3_eq(walk, 0)) {
        if (body->state == BODY_PLACED)
            body->state = BODY_STANDING;
        walk = stance_stride(&stance, walk);
        stance_shift(&stance, walk);
        walked = glms_vec3_norm(walk);
    } else if (body->state == BODY_STANDING) {
        stance_stand(&stance, stance_feet(&stance));
    }
    ease_view(&stance, avatar->dt, followed + walked);

    /* The road under a car must not take hold of its driver. */
    bool rides = avatar->origin.parent != 0;
    if (rides && body->state == BODY_STANDING && !stance_owns(&stance, body->ground)) {
        body->state = BODY_PLACED;
        body->ground = 0;
    }
    return walked;
}

void body_step(struct avatar *avatar, vec3s walk)
{
    struct body *body = &avatar->body;
    if (body->state == BODY_CLIMBING)
        return;
    float walked = glms_vec3_norm(walk);
    if (body->options.is_enabled)
        walked = move_among_solids(avatar, walk);
    else
        origin_shift(&avatar->origin, walk);
    body->head = avatar->head.position;
    if (avatar->dt > 0)
        body->speed = hypotf(walked / avatar->dt, body->fall_speed);
}

bool body_needs_ticks(const struct body *body)
{
    return body->rise != 0 || (body->state == BODY_FALLING && body->options.gravity > 0);
}

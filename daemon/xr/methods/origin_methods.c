/* Where a player is, and the body that walls stop. */
#include "player_avatar.h"
#include "space_parameters.h"
#include "xr_method_tables.h"
#include "xr_session.h"

/* Metres. A move that goes less up or down leaves the player on their ground. */
static const float LEAST_LIFT = 1e-4F;

static struct avatar *avatar_of(struct call *call)
{
    return player_avatar(xr_player_of(call_player(call)));
}

static bool follow(struct call *call)
{
    session_ask_for_stage_step(call->session, only_player(call_player(call)->number));
    return true;
}

static bool origin_set(struct call *call)
{
    struct parameters *parameters = call->parameters;
    const struct scene *scene = xr_session_of(call->session)->scene;
    struct pose pose = {0};
    float floor_offset = 0;
    node_id parent = 0;
    bool has_pose = parameters_has(parameters, "pose");
    bool has_floor = parameters_has(parameters, "floor");
    bool has_offset = parameters_has(parameters, "floor_offset");
    if (has_pose && has_floor)
        return fail(call->failure, FAILURE_INVALID, "give \"pose\" or \"floor\", not both");
    if (!parameters_pose(parameters, "pose", &pose) ||
        !parameters_pose(parameters, "floor", &pose) ||
        !parameters_between(parameters, "floor_offset", -100, 100, "metres", &floor_offset) ||
        !parameters_node(parameters, "parent", &parent))
        return false;
    if (parent > 0 && !scene_find(scene, parent, call->failure))
        return false;

    struct origin *origin = &avatar_of(call)->origin;
    if (parameters_has(parameters, "parent"))
        origin_ride(origin, scene, parent);
    if (has_offset)
        origin->floor_offset = floor_offset;
    if (has_floor || (has_pose && has_offset))
        origin_place_floor(origin, pose);
    else if (has_pose)
        origin_place(origin, pose);
    if (has_pose || has_floor)
        body_place(&avatar_of(call)->body);
    return follow(call);
}

static bool origin_move(struct call *call)
{
    vec3s by = GLMS_VEC3_ZERO;
    float turn = 0;
    if (!parameters_vector(call->parameters, "by", &by) ||
        !parameters_between(call->parameters, "turn", -360, 360, "degrees", &turn))
        return false;
    struct avatar *avatar = avatar_of(call);
    origin_follow(&avatar->origin, avatar->context.scene);
    origin_shift(&avatar->origin, by);
    if (turn != 0)
        origin_turn(&avatar->origin, avatar->head, turn);
    if (fabsf(glms_vec3_dot(by, origin_up(&avatar->origin))) > LEAST_LIFT)
        body_place(&avatar->body);
    return follow(call);
}

static bool origin_recenter_method(struct call *call)
{
    struct player *player = call_player(call);
    float height = 0;
    if (!parameters_between(call->parameters, "height", 0, 100, "metres", &height))
        return false;
    struct avatar *avatar = avatar_of(call);
    if (!source_pose(&player->tree, avatar->head_path, &avatar->head))
        return fail(call->failure, FAILURE_INVALID, "the head of player %d is not tracked",
                    player->number);
    origin_recenter(&avatar->origin, avatar->head);
    if (parameters_has(call->parameters, "height"))
        avatar->origin.floor_offset = height - avatar->head.position.y;
    body_place(&avatar->body);
    return follow(call);
}

static bool body_set(struct call *call)
{
    struct parameters *parameters = call->parameters;
    struct body *body = &avatar_of(call)->body;
    struct body_options options = body->options;
    if (parameters_has(parameters, "enabled"))
        options.is_enabled = parameters_bool(parameters, "enabled");
    if (!parameters_unsigned(parameters, "layers", &options.layers) ||
        !parameters_between(parameters, "radius", 0.1, 1, "metres", &options.radius) ||
        !parameters_between(parameters, "step", 0.1, 1, "metres", &options.step) ||
        !parameters_between(parameters, "slope", 0, 60, "degrees", &options.slope) ||
        !parameters_between(parameters, "gravity", 0, 100, "m/s²", &options.gravity))
        return false;
    body->options = options;
    if (!options.is_enabled && body->state != BODY_CLIMBING)
        body_place(body);
    return follow(call);
}

const struct method origin_methods[] = {
    {"origin.set", origin_set},
    {"origin.move", origin_move},
    {"origin.recenter", origin_recenter_method},
    {"body.set", body_set},
    {0},
};

/* Adding, changing and removing one node. */
#include "alloc.h"
#include "scene_change.h"
#include "space_parameters.h"
#include "xr_method_tables.h"
#include "xr_session.h"

static const float SMALLEST_SCALE = 1e-6F;

static const char *const shape_keys[] = {
    [SHAPE_BOX] = "box",
    [SHAPE_SPHERE] = "sphere",
    [SHAPE_CAPSULE] = "capsule",
    [SHAPE_MESH] = "mesh",
};

static bool read_size(const msgpack_object *object, struct shape *shape, struct failure *failure)
{
    const char *key = shape_keys[shape->kind];
    if (shape->kind == SHAPE_SPHERE)
        return read_coordinate(object, key, shape->size.raw, failure);
    size_t count = shape->kind == SHAPE_BOX ? 3 : 2;
    return read_coordinates(object, key, count, shape->size.raw, failure);
}

static bool read_shape(const msgpack_object *object, struct shape *shape, struct failure *failure)
{
    const char *key = shape_keys[shape->kind];
    if (shape->kind == SHAPE_MESH)
        return read_id(object, key, &shape->mesh, failure);
    if (!read_size(object, shape, failure))
        return false;
    if (glms_vec3_min(shape->size) < 0)
        return fail(failure, FAILURE_INVALID, "\"%s\" must not be negative", key);
    if (shape->kind != SHAPE_BOX && shape->size.x == 0)
        return fail(failure, FAILURE_INVALID, "\"%s\" needs a radius of more than 0", key);
    return true;
}

static bool take_shape(struct parameters *parameters, struct shape *out_shape)
{
    *out_shape = (struct shape){.kind = SHAPE_NONE};
    for (enum shape_kind kind = SHAPE_BOX; kind <= SHAPE_MESH; kind++) {
        const msgpack_object *object = parameters_object(parameters, shape_keys[kind]);
        if (!object)
            continue;
        if (out_shape->kind != SHAPE_NONE)
            return fail(parameters->failure, FAILURE_INVALID,
                        "a node has one shape, not both \"%s\" and \"%s\"",
                        shape_keys[out_shape->kind], shape_keys[kind]);
        out_shape->kind = kind;
        if (!read_shape(object, out_shape, parameters->failure))
            return false;
    }
    return true;
}

/* A scale is three numbers, or one for all three. */
static bool take_scale(struct parameters *parameters, vec3s *out_scale)
{
    const msgpack_object *object = parameters_object(parameters, "scale");
    if (!object)
        return true;
    if (object->type == MSGPACK_OBJECT_ARRAY) {
        if (!read_coordinates(object, "scale", 3, out_scale->raw, parameters->failure))
            return false;
    } else {
        if (!read_coordinate(object, "scale", &out_scale->x, parameters->failure))
            return false;
        *out_scale = glms_vec3_broadcast(out_scale->x);
    }
    if (glms_vec3_min(glms_vec3_abs(*out_scale)) < SMALLEST_SCALE)
        return fail(parameters->failure, FAILURE_INVALID,
                    "\"scale\" must not be zero, or within %g of it", SMALLEST_SCALE);
    return true;
}

static bool take_resize(struct parameters *parameters, float out_limits[2])
{
    const msgpack_object *object = parameters_object(parameters, "resize");
    if (!object)
        return true;
    if (!read_coordinates(object, "resize", 2, out_limits, parameters->failure))
        return false;
    bool is_off = out_limits[0] == 0 && out_limits[1] == 0;
    if (!is_off && (out_limits[0] < SMALLEST_SCALE || out_limits[0] > out_limits[1]))
        return fail(parameters->failure, FAILURE_INVALID,
                    "\"resize\" must be the least scale and then the most, both over 0, "
                    "or [0, 0] for none");
    return true;
}

/* The keys that say how hands hold the node, and what it catches. */
static bool take_holding(struct parameters *parameters, struct node_state *state)
{
    if (parameters_has(parameters, "whole"))
        state->whole = parameters_bool(parameters, "whole");
    if (parameters_has(parameters, "pull"))
        state->pull = parameters_bool(parameters, "pull");
    if (parameters_has(parameters, "attach"))
        state->attach = parameters_choice(parameters, "attach", attach_names);
    return take_resize(parameters, state->resize) &&
           parameters_length(parameters, "socket", &state->socket) &&
           parameters_unsigned(parameters, "accepts", &state->accepts);
}

/* What is not given stays as it is. */
static bool take_state(struct parameters *parameters, struct node_state *state)
{
    const char *name = parameters_text(parameters, "name");
    if (name)
        state->name = *name ? name : NULL;
    if (parameters_has(parameters, "kinematic"))
        state->kinematic = parameters_bool(parameters, "kinematic");
    if (parameters_has(parameters, "role"))
        state->role = parameters_choice(parameters, "role", role_names);
    if (parameters_has(parameters, "anchor"))
        state->anchor = parameters_choice(parameters, "anchor", anchor_names);
    return parameters_pose(parameters, "pose", &state->pose) &&
           take_scale(parameters, &state->scale) &&
           parameters_node(parameters, "parent", &state->parent) &&
           parameters_unsigned(parameters, "layers", &state->layers) &&
           parameters_unsigned(parameters, "max_hover", &state->max_hover) &&
           parameters_unsigned(parameters, "max_select", &state->max_select) &&
           take_holding(parameters, state);
}

static bool read_description(const msgpack_object *map, msgpack_zone *zone,
                             struct description *out_description, struct failure *failure)
{
    static const struct parameter rows[] = {
        {"type", PARAMETER_TEXT, .limit = MAX_CONTROL_STRING},
        {"action", PARAMETER_TEXT, .limit = MAX_CONTROL_STRING},
        {"animation", PARAMETER_TEXT, .limit = MAX_CONTROL_STRING},
        {0},
    };
    struct parameters parameters;
    if (!parameters_read(&parameters, rows, map, 0, zone, failure))
        return false;
    struct control_strings strings = {
        .type = parameters_text(&parameters, "type"),
        .action = parameters_text(&parameters, "action"),
        .animation = parameters_text(&parameters, "animation"),
    };
    return description_read(strings, out_description, failure);
}

/* A control's mistakes are the artist's, who knows the node by its name. */
static bool reject_control(struct failure *failure, node_id id, const char *name,
                           const struct failure *cause)
{
    fail(failure, cause->code, "the control of node %lld", (long long)id);
    if (name)
        failure_append(failure, " (\"%s\")", name);
    failure_append(failure, ": %s", cause->message);
    return false;
}

/* An empty map takes a node's control away. */
static bool take_control(struct call *call, node_id id, const char *name,
                         struct description *out_description, struct control_change *out_change)
{
    const msgpack_object *map = parameters_object(call->parameters, "control");
    bool makes_one = map && map->via.map.size > 0;
    *out_change = (struct control_change){map != NULL, makes_one ? out_description : NULL};
    struct failure cause = {0};
    if (makes_one && !read_description(map, call->parameters->zone, out_description, &cause))
        return reject_control(call->failure, id, name, &cause);
    if (!controls_check_node(xr_session_of(call->session)->controls, id, name, *out_change, &cause))
        return reject_control(call->failure, id, name, &cause);
    return true;
}

/* A new control can give the session's paths other ids. */
static void follow_node(struct call *call, node_id id, struct control_change change)
{
    struct xr_session *xr = xr_session_of(call->session);
    outbox_release_trees(&call->connection->outbox);
    controls_follow_node(xr->controls, id, change, call->session->context.time);
}

static bool add_node(struct call *call)
{
    struct xr_session *xr = xr_session_of(call->session);
    node_id id = 0;
    struct shape shape;
    struct node_state state = NODE_STATE_DEFAULTS;
    if (!parameters_id(call->parameters, "id", &id) || !take_shape(call->parameters, &shape) ||
        !take_state(call->parameters, &state))
        return false;
    struct description description;
    struct control_change change;
    if (!take_control(call, id, state.name, &description, &change))
        return false;
    if (!scene_add(xr->scene, id, shape, &state, call->failure))
        return false;
    session_catch_up(call->session, call->now);
    follow_node(call, id, change);
    xr_session_follow_scene(xr);
    return true;
}

struct update {
    struct scene_change change;
    node_id id;
    struct node_state state;
    char name[MAX_NAME + 1];
    struct description description;
    struct control_change control;
};

static bool make_update(struct scene_change *change, struct scene *scene, struct failure *failure)
{
    const struct update *update = (struct update *)change;
    return scene_update(scene, update->id, &update->state, failure);
}

static void follow_update(struct scene_change *change, struct call *call)
{
    const struct update *update = (struct update *)change;
    follow_node(call, update->id, update->control);
}

static bool update_node(struct call *call)
{
    struct scene *scene = xr_session_of(call->session)->scene;
    node_id id = 0;
    if (!parameters_id(call->parameters, "id", &id))
        return false;
    const struct node_state *present = scene_find(scene, id, call->failure);
    if (!present)
        return false;
    struct node_state state = *present;
    struct shape shape;
    if (!take_state(call->parameters, &state) || !take_shape(call->parameters, &shape))
        return false;
    if (shape.kind != SHAPE_NONE)
        return fail(call->failure, FAILURE_INVALID,
                    "a node's shape cannot change; remove the node and add it again");
    struct update *update = alloc_zeroed(1, sizeof *update);
    if (!take_control(call, id, state.name, &update->description, &update->control)) {
        free(update);
        return false;
    }
    update->change = (struct scene_change){.make = make_update, .follow = follow_update};
    update->id = id;
    update->state = state;
    if (state.name) {
        snprintf(update->name, sizeof update->name, "%s", state.name);
        update->state.name = update->name;
    }
    return scene_change_run(call, &update->change, scene_family_size(scene, id));
}

struct removal {
    struct scene_change change;
    node_id id;
};

static bool make_removal(struct scene_change *change, struct scene *scene, struct failure *failure)
{
    return scene_remove(scene, ((struct removal *)change)->id, failure);
}

static bool remove_node(struct call *call)
{
    struct xr_session *xr = xr_session_of(call->session);
    node_id id = 0;
    if (!parameters_id(call->parameters, "id", &id) || !scene_find(xr->scene, id, call->failure))
        return false;
    session_catch_up(call->session, call->now);
    controls_remove_node(xr->controls, id, call->session->context.time);
    struct removal *removal = alloc_zeroed(1, sizeof *removal);
    *removal = (struct removal){{.make = make_removal}, id};
    return scene_change_run(call, &removal->change, scene_family_size(xr->scene, id));
}

const struct method scene_methods[] = {
    {"scene.add", add_node},
    {"scene.update", update_node},
    {"scene.remove", remove_node},
    {0},
};

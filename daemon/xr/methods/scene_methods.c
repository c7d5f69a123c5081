/* Adding, changing and removing one node. */
#include "alloc.h"
#include "scene_change.h"
#include "space_parameters.h"
#include "xr_session.h"

static const float SMALLEST_SCALE = 1e-6F;

static const char *const shape_keys[] = {
    [SHAPE_BOX] = "box",
    [SHAPE_SPHERE] = "sphere",
    [SHAPE_CAPSULE] = "capsule",
    [SHAPE_MESH] = "mesh",
};

static node_id take_id(struct parameters *parameters)
{
    parameters_require(parameters, "id");
    const msgpack_object *object = parameters_object(parameters, "id");
    node_id id = 0;
    return object && read_id(object, "id", &id, parameters->failure) ? id : 0;
}

static bool read_shape(const msgpack_object *object, struct shape *shape, struct failure *failure)
{
    const char *key = shape_keys[shape->kind];
    if (shape->kind == SHAPE_MESH)
        return read_id(object, key, &shape->mesh, failure);
    float *size = shape->size.raw;
    bool valid = shape->kind == SHAPE_SPHERE ? read_coordinate(object, key, size, failure)
                 : shape->kind == SHAPE_BOX  ? read_coordinates(object, key, 3, size, failure)
                                             : read_coordinates(object, key, 2, size, failure);
    if (valid && glms_vec3_min(shape->size) < 0)
        return fail(failure, FAILURE_INVALID, "\"%s\" must not be negative", key);
    if (valid && shape->kind != SHAPE_BOX && size[0] == 0)
        return fail(failure, FAILURE_INVALID, "\"%s\" needs a radius of more than 0", key);
    return valid;
}

static struct shape take_shape(struct parameters *parameters)
{
    struct shape shape = {0};
    for (enum shape_kind kind = SHAPE_BOX; kind <= SHAPE_MESH; kind++) {
        const msgpack_object *object = parameters_object(parameters, shape_keys[kind]);
        if (object && shape.kind != SHAPE_NONE) {
            fail(parameters->failure, FAILURE_INVALID,
                 "a node has one shape, not both \"%s\" and \"%s\"", shape_keys[shape.kind],
                 shape_keys[kind]);
        } else if (object) {
            shape.kind = kind;
            read_shape(object, &shape, parameters->failure);
        }
    }
    return shape;
}

static bool read_scale(const msgpack_object *object, vec3s *out_scale, struct failure *failure)
{
    bool even = object->type != MSGPACK_OBJECT_ARRAY;
    if (!(even ? read_coordinate(object, "scale", out_scale->raw, failure)
               : read_coordinates(object, "scale", 3, out_scale->raw, failure)))
        return false;
    if (even)
        *out_scale = glms_vec3_broadcast(out_scale->x);
    return glms_vec3_min(glms_vec3_abs(*out_scale)) >= SMALLEST_SCALE ||
           fail(failure, FAILURE_INVALID, "\"scale\" must not be zero, or within %g of it",
                SMALLEST_SCALE);
}

/* What is not given stays as it is. */
static void take_state(struct parameters *parameters, struct node_state *state)
{
    parameters_pose(parameters, "pose", &state->pose);
    const msgpack_object *scale = parameters_object(parameters, "scale");
    if (scale)
        read_scale(scale, &state->scale, parameters->failure);
    state->parent = parameters_node(parameters, "parent", state->parent);
    const char *name = parameters_text(parameters, "name", MAX_NAME);
    if (name)
        state->name = *name ? name : NULL;
    state->kinematic = parameters_bool(parameters, "kinematic", state->kinematic);
    state->layers = parameters_unsigned(parameters, "layers", state->layers);
    const msgpack_object *given = object_get(parameters->map, "role");
    enum role role = parameters_choice(parameters, "role", role_names);
    if (given && given->type != MSGPACK_OBJECT_NIL)
        state->role = role;
    state->max_hover = parameters_unsigned(parameters, "max_hover", state->max_hover);
    state->max_select = parameters_unsigned(parameters, "max_select", state->max_select);
}

static bool read_description(const msgpack_object_map *map, msgpack_zone *zone,
                             struct description *out_description, struct failure *failure)
{
    msgpack_object object = {MSGPACK_OBJECT_MAP, {.map = *map}};
    struct parameters parameters;
    parameters_init(&parameters, &object, zone, failure);
    struct control_strings strings;
    strings.type = parameters_text(&parameters, "type", MAX_CONTROL_STRING);
    strings.action = parameters_text(&parameters, "action", MAX_CONTROL_STRING);
    strings.animation = parameters_text(&parameters, "animation", MAX_CONTROL_STRING);
    return parameters_check(&parameters) && description_read(strings, out_description, failure);
}

/* A control's mistakes are the artist's, who knows the node by its name. */
static bool take_control(struct call *call, node_id id, const char *name,
                         struct description *out_description, struct control_change *out_change)
{
    struct failure cause = {0};
    const msgpack_object_map *map = parameters_map(call->parameters, "control", MAX_PARAMETERS);
    if (!parameters_check(call->parameters))
        return false;
    bool makes_one = map && map->size > 0;
    *out_change = (struct control_change){map != NULL, makes_one ? out_description : NULL};
    if ((!makes_one || read_description(map, call->parameters->zone, out_description, &cause)) &&
        controls_check_node(xr_session_of(call->session)->controls, id, name, *out_change, &cause))
        return true;
    fail(call->failure, cause.code, "the control of node %lld", (long long)id);
    if (name)
        failure_append(call->failure, " (\"%s\")", name);
    failure_append(call->failure, ": %s", cause.message);
    return false;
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
    node_id id = take_id(call->parameters);
    struct shape shape = take_shape(call->parameters);
    struct node_state state = NODE_STATE_DEFAULTS;
    take_state(call->parameters, &state);
    struct description description;
    struct control_change change;
    if (!take_control(call, id, state.name, &description, &change) ||
        !scene_add(xr_session_of(call->session)->scene, id, shape, &state, call->failure))
        return false;
    session_catch_up(call->session, call->now);
    follow_node(call, id, change);
    xr_session_follow_scene(xr_session_of(call->session));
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
    node_id id = take_id(call->parameters);
    const struct node_state *present = id ? scene_find(scene, id, call->failure) : NULL;
    struct node_state state = present ? *present : NODE_STATE_DEFAULTS;
    take_state(call->parameters, &state);
    if (take_shape(call->parameters).kind != SHAPE_NONE)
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
    node_id id = take_id(call->parameters);
    if (!parameters_check(call->parameters) || !scene_find(xr->scene, id, call->failure))
        return false;
    session_catch_up(call->session, call->now);
    controls_remove_node(xr->controls, id, call->session->context.time);
    struct removal *removal = alloc_zeroed(1, sizeof *removal);
    *removal = (struct removal){{.make = make_removal}, id};
    return scene_change_run(call, &removal->change, scene_family_size(xr->scene, id));
}

const struct method scene_methods[] = {
    {"scene.add", add_node, NEEDS_SESSION},
    {"scene.update", update_node, NEEDS_SESSION},
    {"scene.remove", remove_node, NEEDS_SESSION},
    {0},
};

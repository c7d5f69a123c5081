/* Adding, changing and removing one node, and asking the scene what is there. */
#include "call.h"
#include "space_parameters.h"

static const float SMALLEST_SCALE = 1e-6F;
static const float LONGEST_RAY = 4.0F * MAX_COORDINATE; /* more than from corner to corner */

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

static bool add_node(struct call *call)
{
    node_id id = take_id(call->parameters);
    struct shape shape = take_shape(call->parameters);
    struct node_state state = NODE_STATE_DEFAULTS;
    take_state(call->parameters, &state);
    if (!parameters_check(call->parameters) ||
        !scene_add(call->session->context.scene, id, shape, &state, call->failure))
        return false;
    session_follow_scene(call->session);
    return true;
}

static bool update_node(struct call *call)
{
    struct scene *scene = call->session->context.scene;
    node_id id = take_id(call->parameters);
    const struct node_state *present = id ? scene_find(scene, id, call->failure) : NULL;
    struct node_state state = present ? *present : NODE_STATE_DEFAULTS;
    take_state(call->parameters, &state);
    if (take_shape(call->parameters).kind != SHAPE_NONE)
        return fail(call->failure, FAILURE_INVALID,
                    "a node's shape cannot change; remove the node and add it again");
    if (!parameters_check(call->parameters) || !scene_update(scene, id, &state, call->failure))
        return false;
    session_follow_scene(call->session);
    return true;
}

static bool remove_node(struct call *call)
{
    node_id id = take_id(call->parameters);
    if (!parameters_check(call->parameters) ||
        !scene_remove(call->session->context.scene, id, call->failure))
        return false;
    session_follow_scene(call->session);
    return true;
}

static void write_vector(struct writer *result, const char *key, vec3s vector)
{
    writer_value(result, key, VALUE_VEC3,
                 &(union value){.numbers = {vector.x, vector.y, vector.z}});
}

static void write_hit(struct writer *result, const struct hit *hit, const char *distance_key)
{
    writer_begin_map(result, NULL);
    writer_integer(result, "id", hit->id);
    writer_number(result, distance_key, hit->distance);
    write_vector(result, "point", hit->point);
    write_vector(result, "normal", hit->normal);
    write_vector(result, "velocity", hit->velocity);
    writer_end(result);
}

static struct scene_filter take_filter(struct parameters *parameters)
{
    return (struct scene_filter){.layers = parameters_unsigned(parameters, "layers", UINT32_MAX)};
}

static bool cast_ray(struct call *call)
{
    vec3s from = {0};
    vec3s direction = {0};
    parameters_require(call->parameters, "from");
    parameters_require(call->parameters, "direction");
    parameters_vector(call->parameters, "from", &from);
    parameters_direction(call->parameters, "direction", &direction);
    double distance = parameters_number(call->parameters, "distance", LONGEST_RAY);
    struct scene_filter filter = take_filter(call->parameters);
    if (!parameters_check(call->parameters))
        return false;
    if (distance < 0)
        return fail(call->failure, FAILURE_INVALID, "\"distance\" must not be negative");

    struct hit hit;
    if (scene_raycast(call->session->context.scene, from, direction,
                      (float)fmin(distance, LONGEST_RAY), &filter, &hit))
        write_hit(call->result, &hit, "distance");
    return true;
}

static bool sweep_sphere(struct call *call)
{
    vec3s from = {0};
    vec3s to = {0};
    float radius = 0;
    parameters_require(call->parameters, "from");
    parameters_require(call->parameters, "to");
    parameters_require(call->parameters, "radius");
    parameters_vector(call->parameters, "from", &from);
    parameters_vector(call->parameters, "to", &to);
    parameters_length(call->parameters, "radius", &radius);
    struct scene_filter filter = take_filter(call->parameters);
    if (!parameters_check(call->parameters))
        return false;

    struct hit hit;
    if (scene_sweep(call->session->context.scene, from, to, radius, &filter, &hit))
        write_hit(call->result, &hit, "fraction");
    return true;
}

const struct method scene_methods[] = {
    {"scene.add", add_node, NEEDS_SESSION},       {"scene.update", update_node, NEEDS_SESSION},
    {"scene.remove", remove_node, NEEDS_SESSION}, {"scene.raycast", cast_ray, NEEDS_SESSION},
    {"scene.sweep", sweep_sphere, NEEDS_SESSION}, {0},
};

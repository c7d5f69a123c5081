/* Asking the scene what is there. */
#include "call.h"
#include "space_parameters.h"
#include "xr_session.h"

static const float LONGEST_RAY = 4.0F * MAX_COORDINATE; /* more than from corner to corner */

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
    if (scene_raycast(xr_session_of(call->session)->scene, from, direction,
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
    if (scene_sweep(xr_session_of(call->session)->scene, from, to, radius, &filter, &hit))
        write_hit(call->result, &hit, "fraction");
    return true;
}

const struct method query_methods[] = {
    {"scene.raycast", cast_ray, NEEDS_SESSION},
    {"scene.sweep", sweep_sphere, NEEDS_SESSION},
    {0},
};

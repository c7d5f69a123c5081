/* Asking the scene what is there. */
#include "space_parameters.h"
#include "xr_method_tables.h"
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

static bool read_filter(struct parameters *parameters, struct scene_filter *out_filter)
{
    *out_filter = (struct scene_filter){.layers = UINT32_MAX};
    return parameters_unsigned(parameters, "layers", &out_filter->layers);
}

static bool cast_ray(struct call *call)
{
    struct parameters *parameters = call->parameters;
    vec3s from = {0};
    vec3s direction = {0};
    struct scene_filter filter;
    if (!parameters_vector(parameters, "from", &from) ||
        !parameters_direction(parameters, "direction", &direction) ||
        !read_filter(parameters, &filter))
        return false;
    double distance = LONGEST_RAY;
    if (parameters_has(parameters, "distance"))
        distance = fmin(parameters_number(parameters, "distance"), LONGEST_RAY);
    if (distance < 0)
        return fail(call->failure, FAILURE_INVALID, "\"distance\" must not be negative");

    struct scene *scene = xr_session_of(call->session)->scene;
    struct hit hit;
    if (scene_raycast(scene, from, direction, (float)distance, &filter, &hit))
        write_hit(call->result, &hit, "distance");
    return true;
}

static bool sweep_sphere(struct call *call)
{
    struct parameters *parameters = call->parameters;
    vec3s from = {0};
    vec3s to = {0};
    float radius = 0;
    struct scene_filter filter;
    if (!parameters_vector(parameters, "from", &from) ||
        !parameters_vector(parameters, "to", &to) ||
        !parameters_length(parameters, "radius", &radius) || !read_filter(parameters, &filter))
        return false;

    struct hit hit;
    if (scene_sweep(xr_session_of(call->session)->scene, from, to, radius, &filter, &hit))
        write_hit(call->result, &hit, "fraction");
    return true;
}

const struct method query_methods[] = {
    {"scene.raycast", cast_ray},
    {"scene.sweep", sweep_sphere},
    {0},
};

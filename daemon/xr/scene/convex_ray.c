#include "convex.h"

static bool box_raycast(struct vector size, const struct ray *ray, struct ray_hit *out_hit)
{
    struct vector rate = {1 / ray->step.x, 1 / ray->step.y, 1 / ray->step.z};
    struct vector far = {copysign(size.x, rate.x), copysign(size.y, rate.y),
                         copysign(size.z, rate.z)};
    struct vector in = {(-far.x - ray->from.x) * rate.x, (-far.y - ray->from.y) * rate.y,
                        (-far.z - ray->from.z) * rate.z};
    struct vector out = {(far.x - ray->from.x) * rate.x, (far.y - ray->from.y) * rate.y,
                         (far.z - ray->from.z) * rate.z};

    /* A ray in the plane of a face gives a NaN, which this order passes over. */
    double enters = greater(in.x, greater(in.y, greater(in.z, -INFINITY)));
    double leaves = lesser(out.x, lesser(out.y, lesser(out.z, INFINITY)));
    if (enters < 0 || enters > leaves)
        return false;
    *out_hit = (struct ray_hit){.steps = enters};
    if (enters == in.x)
        out_hit->normal.x = -far.x;
    else if (enters == in.y)
        out_hit->normal.y = -far.y;
    else
        out_hit->normal.z = -far.z;
    return true;
}

/* Measures from the closest approach, which keeps a small and distant sphere accurate. */
static bool sphere_raycast(double radius, struct vector from, struct vector step,
                           struct ray_hit *out_hit)
{
    double pace = dot(step, step);
    double closest = -dot(from, step) / pace;
    struct vector miss = along(from, step, closest);
    double depth = radius * radius - dot(miss, miss);
    if (!(closest > 0 && depth >= 0))
        return false;
    out_hit->steps = greater(closest - sqrt(depth / pace), 0);
    out_hit->normal = along(from, step, out_hit->steps);
    return true;
}

static bool capsule_raycast(double radius, double half_height, const struct ray *ray,
                            struct ray_hit *out_hit)
{
    struct vector from = ray->from;
    struct vector flat = {from.x, 0, from.z};
    struct vector offset = {from.x, from.y - clamped(from.y, half_height), from.z};
    if (dot(offset, offset) < radius * radius)
        return false;
    double height = from.y;
    if (half_height > 0 && dot(flat, flat) >= radius * radius) {
        if (!sphere_raycast(radius, flat, (struct vector){ray->step.x, 0, ray->step.z}, out_hit))
            return false;
        height += ray->step.y * out_hit->steps;
        if (fabs(height) <= half_height)
            return true;
    }
    from.y -= copysign(half_height, height);
    return sphere_raycast(radius, from, ray->step, out_hit);
}

bool solid_raycast(const struct shape *shape, const struct ray *ray, struct ray_hit *out_hit)
{
    if (shape->kind == SHAPE_BOX)
        return box_raycast(widened(shape->size), ray, out_hit);
    return capsule_raycast(shape->size.x, half_height_of(shape), ray, out_hit);
}

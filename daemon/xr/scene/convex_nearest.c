/* Uneven scale does not keep distances, so these are all measured in the scene's space. */
#include "convex.h"

enum {
    MAX_NEWTON_STEPS = 32
};

#define NEWTON_TOLERANCE 1e-12

/* Below this share of the coordinates, the direction between two points is only rounding. */
#define NEGLIGIBLE 1e-13

static struct contact nearer(struct contact a, struct contact b)
{
    return a.distance < b.distance ? a : b;
}

static struct contact edge_nearest(struct vector from, struct vector to, struct vector point,
                                   struct vector face_normal)
{
    struct vector edge = minus(to, from);
    double fraction = lesser(greater(dot(minus(point, from), edge) / dot(edge, edge), 0), 1);
    struct vector nearest = along(from, edge, fraction);
    struct vector offset = minus(point, nearest);
    double distance = length_of(offset);
    if (distance > largest_part(point) * NEGLIGIBLE)
        return (struct contact){distance, nearest, times(offset, 1 / distance)};
    return (struct contact){distance, nearest, face_normal};
}

/* The corners go round a flat convex outline, anticlockwise when seen from `up`. */
static struct contact face_nearest(const struct vector *corners, int count, struct vector up,
                                   struct vector point)
{
    struct vector normal = unit(up);
    double height = dot(minus(point, corners[0]), normal);
    normal = times(normal, copysign(1, height));
    struct contact best = {.distance = INFINITY};
    for (int i = 0; i < count; i++) {
        struct vector from = corners[i];
        struct vector to = corners[i + 1 < count ? i + 1 : 0];
        if (dot(cross(minus(to, from), minus(point, from)), up) <= 0)
            best = nearer(edge_nearest(from, to, point, normal), best);
    }
    if (best.distance < INFINITY)
        return best;
    return (struct contact){fabs(height), along(point, normal, -fabs(height)), normal};
}

struct contact triangle_nearest(const struct triangle *triangle, struct vector point)
{
    struct vector corners[] = {triangle->a, triangle->b, triangle->c};
    struct vector first = minus(triangle->b, triangle->a);
    struct vector second = minus(triangle->c, triangle->a);
    struct vector up = cross(first, second);
    if (largest_part(up) < largest_part(first) * largest_part(second) * NEWTON_TOLERANCE)
        up = (struct vector){0};
    return face_nearest(corners, 3, up, point);
}

static struct contact side_nearest(struct vector centre, struct vector u, struct vector v,
                                   struct vector point)
{
    struct vector corners[] = {minus(minus(centre, u), v), minus(plus(centre, u), v),
                               plus(plus(centre, u), v), plus(minus(centre, u), v)};
    return face_nearest(corners, 4, cross(u, v), point);
}

static struct contact box_nearest(vec3s size, const struct frame *frame, struct vector point)
{
    const struct matrix *axes = &frame->affine.axes;
    struct vector arms[] = {times(axes->x, size.x), times(axes->y, size.y), times(axes->z, size.z)};
    struct vector normals[] = {frame->dual.x, frame->dual.y, frame->dual.z};
    struct vector offset = minus(point, frame->affine.origin);
    struct contact outside = {.distance = INFINITY};
    struct contact inside = {.distance = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        double side = copysign(1, dot(offset, normals[axis]));
        struct vector normal = times(unit(normals[axis]), side);
        struct vector centre = along(frame->affine.origin, arms[axis], side);
        double depth = dot(minus(centre, point), normal);
        if (depth >= 0) {
            inside = nearer((struct contact){depth, along(point, normal, depth), normal}, inside);
            continue;
        }
        outside = nearer(side_nearest(centre, arms[(axis + 1) % 3], arms[(axis + 2) % 3], point),
                         outside);
    }
    if (outside.distance < INFINITY)
        return outside;
    inside.distance = 0;
    return inside;
}

/*
 * The x of this length for which axes * x is nearest to the target, which lies outside. It solves
 * (gram + shift) x = axes' * target, and Newton's method on 1 / |x| climbs to the right shift.
 */
static struct vector ellipsoid_nearest(const struct matrix *axes, double radius,
                                       struct vector target)
{
    struct matrix shifted = matrix_gram(axes);
    struct vector pull = matrix_apply_transposed(axes, target);
    struct vector x = {0};
    for (int i = 0; i < MAX_NEWTON_STEPS; i++) {
        struct matrix inverse = matrix_dual(&shifted);
        x = matrix_apply(&inverse, pull);
        double excess = length_of(x) / radius - 1;
        if (!(excess > NEWTON_TOLERANCE))
            break;
        double shift = excess * dot(x, x) / dot(x, matrix_apply(&inverse, x));
        shifted.x.x += shift;
        shifted.y.y += shift;
        shifted.z.z += shift;
    }
    return times(unit(x), radius);
}

static struct vector across(struct vector v, struct vector axis)
{
    return along(v, axis, -dot(v, axis) / dot(axis, axis));
}

/* A point of a capsule, in its own space. */
struct capsule_point {
    double height;       /* on the axis */
    struct vector spoke; /* from there to the surface */
};

/* Seen along its axis, the wall is an ellipse. Past either end of it, the cap is nearer. */
static struct capsule_point capsule_nearest_outside(double radius, double half_height,
                                                    const struct matrix *axes, struct vector target)
{
    double height = 0;
    if (half_height > 0) {
        struct matrix flat = {across(axes->x, axes->y), axes->y, across(axes->z, axes->y)};
        struct matrix dual = matrix_dual(&flat);
        struct vector seen = across(target, axes->y);
        struct vector spoke = matrix_apply_transposed(&dual, seen);
        if (length_of(spoke) > radius)
            spoke = ellipsoid_nearest(&flat, radius, seen);
        height = dot(minus(target, matrix_apply(axes, spoke)), axes->y) / dot(axes->y, axes->y);
        if (fabs(height) <= half_height)
            return (struct capsule_point){height, spoke};
        height = copysign(half_height, height);
    }
    return (struct capsule_point){height,
                                  ellipsoid_nearest(axes, radius, along(target, axes->y, -height))};
}

static struct contact capsule_nearest(double radius, double half_height, const struct frame *frame,
                                      struct vector point)
{
    struct vector local = frame_point_in(frame, point);
    struct capsule_point on = {clamped(local.y, half_height), local};
    on.spoke.y -= on.height;
    double offset = length_of(on.spoke);
    if (offset > radius)
        on = capsule_nearest_outside(radius, half_height, &frame->affine.axes,
                                     minus(point, frame->affine.origin));
    else if (offset > 0)
        on.spoke = times(on.spoke, radius / offset);
    else
        on.spoke = (struct vector){radius, 0, 0};
    struct vector nearest =
        affine_apply(&frame->affine, plus(on.spoke, (struct vector){0, on.height, 0}));
    double distance = 0;
    if (offset > radius)
        distance = length_of(minus(point, nearest));
    return (struct contact){distance, nearest, frame_normal_out(frame, on.spoke)};
}

struct contact solid_nearest(const struct shape *shape, const struct frame *frame,
                             struct vector point)
{
    if (shape->kind == SHAPE_BOX)
        return box_nearest(shape->size, frame, point);
    return capsule_nearest(shape->size.x, half_height_of(shape), frame, point);
}

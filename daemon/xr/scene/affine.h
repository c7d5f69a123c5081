/*
 * Vectors, matrices and transforms in doubles. Floats would lose too much along a chain of nodes
 * with uneven scales.
 */
#pragma once

#include <math.h>

#include "pose.h"

/* Metres. Whatever reaches further is left out, so that areas and squares still fit a float. */
#define HORIZON 1e15

struct vector {
    double x, y, z;
};

struct matrix {
    struct vector x, y, z; /* columns */
};

struct affine {
    struct matrix axes;
    struct vector origin;
};

/* A step is a metre of the scene's, even where the ray is in a collider's own space. */
struct ray {
    struct vector from;
    struct vector step;
};

/* Unlike fmin() and fmax(), these need no call. Given a NaN, they return the second. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamped(double value, double limit)
{
    return lesser(greater(value, -limit), limit);
}

static inline struct vector widened(vec3s v)
{
    return (struct vector){v.x, v.y, v.z};
}

/* Converts to floats, which are always finite. */
static inline vec3s narrowed(struct vector v)
{
    return VECTOR((float)clamped(v.x, HORIZON), (float)clamped(v.y, HORIZON),
                  (float)clamped(v.z, HORIZON));
}

static inline struct vector plus(struct vector a, struct vector b)
{
    return (struct vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline struct vector minus(struct vector a, struct vector b)
{
    return (struct vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline struct vector times(struct vector v, double factor)
{
    return (struct vector){v.x * factor, v.y * factor, v.z * factor};
}

static inline struct vector along(struct vector from, struct vector step, double steps)
{
    return plus(from, times(step, steps));
}

static inline struct vector between(struct vector from, struct vector to, double fraction)
{
    return along(from, minus(to, from), fraction);
}

static inline struct vector absolute(struct vector v)
{
    return (struct vector){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline double largest_part(struct vector v)
{
    return greater(greater(fabs(v.x), fabs(v.y)), fabs(v.z));
}

static inline double dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline struct vector cross(struct vector a, struct vector b)
{
    return (struct vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double length_of(struct vector v)
{
    return sqrt(dot(v, v));
}

/* Scales a vector to length 1. One that has no direction becomes +Y. */
static inline struct vector unit(struct vector v)
{
    double length = length_of(v);
    if (length > 0 && length < INFINITY)
        return times(v, 1 / length);
    return (struct vector){0, 1, 0};
}

static inline struct vector matrix_apply(const struct matrix *m, struct vector v)
{
    return along(along(times(m->x, v.x), m->y, v.y), m->z, v.z);
}

static inline struct vector matrix_apply_transposed(const struct matrix *m, struct vector v)
{
    return (struct vector){dot(m->x, v), dot(m->y, v), dot(m->z, v)};
}

static inline struct matrix matrix_transposed(const struct matrix *m)
{
    return (struct matrix){
        {m->x.x, m->y.x, m->z.x}, {m->x.y, m->y.y, m->z.y}, {m->x.z, m->y.z, m->z.z}};
}

static inline struct matrix matrix_product(const struct matrix *a, const struct matrix *b)
{
    return (struct matrix){matrix_apply(a, b->x), matrix_apply(a, b->y), matrix_apply(a, b->z)};
}

/* The dot products of the columns with each other. */
static inline struct matrix matrix_gram(const struct matrix *m)
{
    struct matrix transposed = matrix_transposed(m);
    return matrix_product(&transposed, m);
}

static inline double matrix_determinant(const struct matrix *m)
{
    return dot(m->x, cross(m->y, m->z));
}

/* The inverse, transposed. It carries normals out, and its transpose carries points in. */
static inline struct matrix matrix_dual(const struct matrix *m)
{
    double factor = 1 / matrix_determinant(m);
    return (struct matrix){times(cross(m->y, m->z), factor), times(cross(m->z, m->x), factor),
                           times(cross(m->x, m->y), factor)};
}

static inline struct vector affine_apply(const struct affine *a, struct vector point)
{
    return plus(a->origin, matrix_apply(&a->axes, point));
}

static inline struct affine affine_within(const struct affine *parent, const struct affine *child)
{
    return (struct affine){matrix_product(&parent->axes, &child->axes),
                           affine_apply(parent, child->origin)};
}

static inline struct affine affine_from_pose(const struct pose *pose, vec3s scale)
{
    double x = pose->rotation.x;
    double y = pose->rotation.y;
    double z = pose->rotation.z;
    double w = pose->rotation.w;
    double s = 2 / (x * x + y * y + z * z + w * w);
    struct vector right = {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)};
    struct vector up = {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)};
    struct vector back = {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)};
    return (struct affine){{times(right, scale.x), times(up, scale.y), times(back, scale.z)},
                           widened(pose->position)};
}

/* A transform from a collider's own space to the scene's, with the way back. */
struct frame {
    struct affine affine;
    struct matrix dual;
};

static inline struct frame frame_from_affine(const struct affine *affine)
{
    return (struct frame){*affine, matrix_dual(&affine->axes)};
}

static inline struct vector frame_step_in(const struct frame *frame, struct vector step)
{
    return matrix_apply_transposed(&frame->dual, step);
}

static inline struct vector frame_point_in(const struct frame *frame, struct vector point)
{
    return frame_step_in(frame, minus(point, frame->affine.origin));
}

static inline struct vector frame_normal_out(const struct frame *frame, struct vector normal)
{
    return unit(matrix_apply(&frame->dual, normal));
}

/* The half extents, in the collider's space, of a sphere in the scene's. */
static inline struct vector frame_radius_in(const struct frame *frame, double radius)
{
    const struct matrix *dual = &frame->dual;
    return times((struct vector){length_of(dual->x), length_of(dual->y), length_of(dual->z)},
                 radius);
}

/*
 * What to multiply each axis by, for a length in the collider's space to be one in the scene's.
 * Under shear it comes out too short, but by Gershgorin's theorem never too long.
 */
static inline struct vector frame_weights(const struct frame *frame)
{
    struct matrix gram = matrix_gram(&frame->dual);
    struct vector sums = plus(plus(absolute(gram.x), absolute(gram.y)), absolute(gram.z));
    return (struct vector){1 / sqrt(sums.x), 1 / sqrt(sums.y), 1 / sqrt(sums.z)};
}

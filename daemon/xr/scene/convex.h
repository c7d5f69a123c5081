/* Nearest points and ray hits for boxes, spheres, capsules and triangles, under any transform. */
#pragma once

#include "affine.h"
#include "scene.h"

/* A point of a surface, and its distance from the query, in the scene's space. */
struct contact {
    double distance;
    struct vector point;
    struct vector normal;
};

struct triangle {
    struct vector a, b, c;
};

/* For a triangle that has no area, this gives the nearest point of its edges. */
struct contact triangle_nearest(const struct triangle *triangle, struct vector point);

/* A solid is a box, a sphere or a capsule. From inside, the distance is 0. */
struct contact solid_nearest(const struct shape *shape, const struct frame *frame,
                             struct vector point);

struct ray_hit {
    double steps;
    struct vector normal; /* of any length */
};

/* Returns false for a ray that starts inside. */
bool solid_raycast(const struct shape *shape, const struct ray *ray, struct ray_hit *out_hit);

/* A sphere counts as a capsule whose half height is 0. */
static inline double half_height_of(const struct shape *shape)
{
    if (shape->kind == SHAPE_CAPSULE)
        return shape->size.y;
    return 0;
}

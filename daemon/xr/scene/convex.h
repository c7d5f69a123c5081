/* Boxes, spheres, capsules and single triangles, under any transform. */
#pragma once

#include "affine.h"
#include "scene.h"

/* In the scene's space. */
struct contact {
    double distance;
    struct vector point;
    struct vector normal;
};

struct triangle {
    struct vector a, b, c;
};

/* Of one that has no area, the nearest point of its edges. */
struct contact triangle_nearest(const struct triangle *triangle, struct vector point);

/* A solid is a box, a sphere or a capsule. From inside, the distance is 0. */
struct contact solid_nearest(const struct shape *shape, const struct frame *frame,
                             struct vector point);

/* In a collider's own space, where a step is a metre of the scene's. */
struct ray {
    struct vector from;
    struct vector step;
};

struct ray_hit {
    double steps;
    struct vector normal; /* of any length */
};

/* Returns false for a ray that starts inside. */
bool solid_raycast(const struct shape *shape, const struct ray *ray, struct ray_hit *out_hit);

/* A sphere is a capsule with none. */
static inline double half_height_of(const struct shape *shape)
{
    return shape->kind == SHAPE_CAPSULE ? shape->size.y : 0;
}

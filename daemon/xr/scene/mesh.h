/* A triangle mesh, with a tree of its own that never changes. */
#pragma once

#include "branch.h"
#include "convex.h"

/* The items of that tree: a triangle in each lane. Spare lanes repeat the last. */
struct pack {
    lanes corners[3][3]; /* by corner, then axis */
};

struct mesh_block;

struct mesh {
    struct branch *root;
    struct bounds bounds;
    size_t triangle_count;
    size_t users; /* its id and its nodes, which the scene counts */
    struct mesh_block *blocks;
};

static inline struct forest mesh_forest(const struct mesh *mesh)
{
    return (struct forest){{mesh->root}};
}

/* The normal faces the ray. */
bool mesh_raycast(const struct mesh *mesh, const struct ray *ray, double reach,
                  struct ray_hit *out_hit);

/* The distance is infinite if nothing is within reach. */
struct contact mesh_nearest(const struct mesh *mesh, const struct frame *frame, struct vector point,
                            double reach);

/*
 * Returns the distance, but no more than the reach. Of what lies past `exact` it may leave out this
 * share, which spares it the many triangles that are almost as near as the nearest.
 */
#define MESH_SLACK 0.3
double mesh_clearance(const struct mesh *mesh, const struct frame *frame, struct vector point,
                      double exact, double reach);

struct triangle pack_triangle(const struct pack *pack, int lane, const struct affine *affine);

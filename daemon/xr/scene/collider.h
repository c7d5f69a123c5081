/*
 * Measures distances to one node's collider, at a pose that the caller chooses. Grasps use this to
 * fit fingers to what a hand holds.
 */
#pragma once

#include "affine.h"
#include "scene.h"

/* It borrows the mesh, and so measures only until the scene changes. */
struct collider {
    struct shape shape;
    const struct mesh *mesh;
    struct frame frame;
    double reach;  /* of its shape from its origin, before any scale */
    bool is_plain; /* a solid whose scale leaves its nearest points where they were */
};

/* Returns false for a node that is gone, or is never hit. It keeps the scale that it has. */
bool scene_collider_of(const struct scene *scene, node_id id, struct pose pose,
                       struct collider *out_collider);

/*
 * Returns the distance, but no more than the reach. Inside a solid shape, it is 0. Past `exact`, a
 * mesh may seem nearer than it is, though never as near as that.
 */
float collider_distance(const struct collider *collider, vec3s point, float exact, float reach);

/* Returns no more than its distance from the origin of the space that it was put in. */
double collider_least_distance(const struct collider *collider);

/* Takes one node's collider at two times. True if no point of it has moved further than this. */
bool colliders_agree(const struct collider *a, const struct collider *b, float metres);

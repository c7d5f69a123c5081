/*
 * An attach point is a node that says where a hand or a socket goes on a thing. It is a child of
 * the thing, or any part of a whole.
 */
#pragma once

#include "scene.h"

struct attach_query {
    node_id thing;
    unsigned kinds;   /* a bit for each `enum attach` that will do */
    node_id occupied; /* one that will not, or 0 */
    vec3s near;       /* in the scene */
    float radius;
};

/* Returns the nearest attach point that fits, or 0. */
node_id attach_find(const struct scene *scene, const struct attach_query *query);

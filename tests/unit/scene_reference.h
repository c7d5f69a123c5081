/* Geometry the slow way, in doubles, sharing neither code nor method with the scene's. */
#pragma once

#include "scene.h"

typedef struct {
    double at[3];
} triple;

/* A node as the tests remember it. */
struct body {
    node_id id; /* 0 if there is none */
    struct shape shape;
    struct node_state state;
    struct pose start; /* before the last move */
    const struct body *parent;
};

struct soup {
    float vertices[3 * 1024];
    uint32_t triangles[3 * 2048];
    size_t vertex_count;
    size_t triangle_count;
};

/* A body at one time of the last move, from 0 to 1. */
struct placed {
    struct shape shape;
    const struct soup *soup;
    triple origin;
    triple axes[3];
};

triple triple_from(vec3s v);
triple triple_along(triple from, triple step, double steps);
double triple_dot(triple a, triple b);
double triple_distance(triple a, triple b);

struct placed reference_place(const struct body *body, const struct soup *soup, double time);
triple reference_point_out(const struct placed *placed, triple point);
triple reference_point_in(const struct placed *placed, triple point);

/* These return infinity when there is nothing within reach. */
double reference_ray(const struct placed *placed, triple from, triple direction, double reach);
double reference_distance(const struct placed *placed, triple point, double reach);

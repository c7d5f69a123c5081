/* A triangle soup: all the triangles of one node of the file, before they are cut into meshes. */
#pragma once

#include "loader.h"

struct vertex {
    vec3s position; /* in the node's own space; if the soup is skinned, in the root's frame */

    size_t carrier; /* the source that moves it most */
    float weight;   /* of that one */
    float total;    /* of all weights */
    bool mirrored;  /* by that one */

    const struct mesh *mesh; /* the last that it was put in */
    uint32_t index;          /* there */
};

struct triangle {
    uint32_t corners[3];
    uint32_t color;
    uint32_t carrier;
    uint32_t order; /* in the file */
};

struct soup {
    size_t source;
    bool is_skinned;
    struct vertex *vertices;
    struct triangle *triangles; /* those of one carrier are together */
    size_t vertex_count;
    size_t triangle_count;
    size_t taken; /* triangles */
};

/*
 * Set `source` and leave the rest zero. Points and lines are left out. Finish it even on failure.
 */
bool soup_gather(struct loader *loader, struct soup *soup);
void soup_finish(struct soup *soup);

/* Makes the model a mesh of the next triangles: as many of one carrier as a call can hold. */
struct mesh *soup_take(struct loader *loader, struct soup *soup, mat4s frame_from_soup);

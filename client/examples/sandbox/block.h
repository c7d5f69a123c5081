/* Upright boxes, of which the door, the stairs and the ladder are built. */
#pragma once

#include <interact_scene.h>

#include "canvas.h"

struct block {
    vec3s centre;
    vec3s size; /* half extents */
    uint32_t color;
};

/* The node has the keys besides the shape and the pose, which this sets. */
void block_add(const struct block *block, interact_client *input, int64_t id, interact_node *node);

/* Draws it within a frame, at the canvas's present depth. */
void block_draw(const struct block *block, struct canvas *canvas, struct pose frame);

/* Draws one that is in the scene's own space, sorted by the distance to its top. */
void block_draw_alone(const struct block *block, struct canvas *canvas);

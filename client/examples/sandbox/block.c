#include "block.h"

#include "shapes.h"

void block_add(const struct block *block, interact_client *input, int64_t id, interact_node *node)
{
    interact_node_set_box(node, vector_to(block->size));
    interact_node_set_pose(node, pose_to(pose_at(block->centre)));
    interact_scene_add(input, id, node);
}

void block_draw(const struct block *block, struct canvas *canvas, struct pose frame)
{
    shape_box(canvas, pose_within(frame, pose_at(block->centre)), block->size,
              color_from(block->color));
}

void block_draw_alone(const struct block *block, struct canvas *canvas)
{
    vec3s top = block->centre;
    top.y += block->size.y;
    canvas_set_depth(canvas, canvas_distance(canvas, top));
    block_draw(block, canvas, pose_at(GLMS_VEC3_ZERO));
}

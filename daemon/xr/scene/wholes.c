/* Nodes whose descendants' colliders count as their own, and the boxes around nodes. */
#include "scene_node.h"

static bool stands_alone(const struct node *node)
{
    enum role role = node->state.role;
    return node->state.whole || role == ROLE_PANEL || role == ROLE_TELEPORT || role == ROLE_CLIMB;
}

node_id scene_whole_of(const struct scene *scene, node_id id)
{
    const struct node *node = scene_node(scene, id, NULL);
    while (node && !stands_alone(node))
        node = node->parent;
    if (node && node->state.whole)
        return node->id;
    return id;
}

static struct vector corner_of(const struct node *node, struct bounds box, int index)
{
    lane_truths is_high = (lane_truths){index & 1, index & 2, index & 4, 0} != 0;
    return affine_apply(&node->world, vector_from_lanes(lanes_pick(is_high, box.high, box.low)));
}

/* Grows a box, which is in the frame's space, around a node and the parts under it. */
static struct bounds add_parts(const struct node *node, const struct frame *frame,
                               struct bounds box)
{
    if (node->tree && !node->is_stand_in) {
        struct bounds shape = node_shape_bounds(node);
        for (int i = 0; i < 8; i++) {
            lanes corner = lanes_from_vector(frame_point_in(frame, corner_of(node, shape, i)));
            box = bounds_union(box, (struct bounds){corner, corner});
        }
    }
    for (const struct node *child = node->first_child; child; child = child->next) {
        if (!stands_alone(child))
            box = add_parts(child, frame, box);
    }
    return box;
}

static struct bounds bounds_of(const struct node *node)
{
    if (!node->state.whole || !affine_is_usable(&node->world))
        return node_shape_bounds(node);
    struct frame frame = frame_from_affine(&node->world);
    struct bounds box = add_parts(node, &frame, bounds_empty());
    if (box.low[0] > box.high[0])
        return node_shape_bounds(node);
    return box;
}

void scene_corners_of(const struct scene *scene, node_id id, vec3s out_corners[8])
{
    const struct node *node = scene_node(scene, id, NULL);
    struct bounds box = bounds_of(node);
    for (int i = 0; i < 8; i++)
        out_corners[i] = narrowed(corner_of(node, box, i));
}

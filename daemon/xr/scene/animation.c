/* What controls need of the scene: displacing a node, stand-in shapes, and each node's space. */
#include "scene_node.h"

void scene_animate(struct scene *scene, node_id id, const struct pose *offset)
{
    struct node *node = scene_node(scene, id, NULL);
    struct pose before = node->pose;
    bool is_moving = !pose_equal(&node->start, &before);
    node->is_animated = offset != NULL;
    node->offset = POSE_IDENTITY;
    if (offset) {
        node->offset = *offset;
        node->state.kinematic = true;
    }
    node->pose = animated_pose(node);
    if (is_moving)
        node->start = pose_within(node->start, pose_within(pose_inverse(before), node->pose));
    else
        node->start = node->pose;
    node_place_afresh(scene, node);
}

struct pose scene_animated_pose(const struct scene *scene, node_id id)
{
    return scene_node(scene, id, NULL)->pose;
}

void scene_give_stand_in(struct scene *scene, node_id id, float radius)
{
    struct node *node = scene_node(scene, id, NULL);
    if (node->shape.kind != SHAPE_NONE)
        return;
    node->shape = (struct shape){.kind = SHAPE_SPHERE, .size = VECTOR(radius, 0, 0)};
    node->is_stand_in = true;
    node_place_afresh(scene, node);
}

bool scene_is_bare(const struct scene *scene, node_id id)
{
    const struct node *node = scene_node(scene, id, NULL);
    return node->shape.kind == SHAPE_NONE || node->is_stand_in;
}

/* The scene's own space serves for a node whose scales have overflowed or vanished. */
static const struct affine *space_of(const struct scene *scene, node_id id)
{
    static const struct affine identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}};
    const struct node *node = scene_node(scene, id, NULL);
    if (!node || !affine_is_usable(&node->world))
        return &identity;
    return &node->world;
}

vec3s scene_point_in(const struct scene *scene, node_id id, vec3s point)
{
    struct frame frame = frame_from_affine(space_of(scene, id));
    return narrowed(frame_point_in(&frame, widened(point)));
}

vec3s scene_step_in(const struct scene *scene, node_id id, vec3s step)
{
    struct frame frame = frame_from_affine(space_of(scene, id));
    return narrowed(frame_step_in(&frame, widened(step)));
}

vec3s scene_point_out(const struct scene *scene, node_id id, vec3s point)
{
    return narrowed(affine_apply(space_of(scene, id), widened(point)));
}

vec3s scene_direction_out(const struct scene *scene, node_id id, vec3s direction)
{
    return narrowed(unit(matrix_apply(&space_of(scene, id)->axes, widened(direction))));
}

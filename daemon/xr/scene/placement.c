/* Works out where nodes are in the scene's space, and keeps their boxes in the trees up to date. */
#include "scene_node.h"

#include "alloc.h"

/* Of a unit cube. Anything flatter has lost its inverse to rounding. */
#define LEAST_VOLUME 1e-45

struct bounds node_shape_bounds(const struct node *node)
{
    if (node->mesh)
        return node->mesh->bounds;
    vec3s size = node->shape.size;
    lanes extents = lanes_all(0);
    if (node->shape.kind == SHAPE_BOX)
        extents = (lanes){size.x, size.y, size.z, 0};
    else if (node->shape.kind != SHAPE_NONE)
        extents = (lanes){size.x, size.x + (float)half_height_of(&node->shape), size.x, 0};
    return (struct bounds){-extents, extents};
}

/* It adds the parts up, since a sum passes a NaN on and a maximum may not. */
bool affine_is_usable(const struct affine *affine)
{
    const struct matrix *axes = &affine->axes;
    struct vector sum = plus(plus(absolute(axes->x), absolute(axes->y)),
                             plus(absolute(axes->z), absolute(affine->origin)));
    return sum.x + sum.y + sum.z < HORIZON && fabs(matrix_determinant(axes)) > LEAST_VOLUME;
}

/* Floats will do: bounds_with_margin() covers their rounding. */
static inline struct bounds bounds_under(const struct affine *affine, struct bounds shape)
{
    lanes extents = (shape.high - shape.low) * 0.5F;
    lanes centre = lanes_from_vector(affine_apply(affine, vector_from_lanes(bounds_centre(shape))));
    lanes x = lanes_from_vector(affine->axes.x);
    lanes y = lanes_from_vector(affine->axes.y);
    lanes z = lanes_from_vector(affine->axes.z);
    return bounds_grown((struct bounds){centre, centre}, lanes_max(x, -x) * extents[0] +
                                                             lanes_max(y, -y) * extents[1] +
                                                             lanes_max(z, -z) * extents[2]);
}

/* A point strays from the line between its ends by at most an eighth of its acceleration. */
static double most_bulge(const struct node *node, struct bounds shape)
{
    const struct motion_bounds *motion = &node->motion;
    if (motion->turn == 0)
        return 0;
    double radius = length_of(vector_from_lanes(lanes_max(-shape.low, shape.high)));
    return (motion->swerve + motion->stretch * radius * motion->turn * motion->turn) / 8;
}

static bool is_within_horizon(struct bounds box)
{
    return bounds_contain((struct bounds){lanes_all((float)-HORIZON), lanes_all((float)HORIZON)},
                          box);
}

/*
 * Gives a box around all that the node covered during the last move. Returns false if the node
 * cannot be a collider.
 */
static bool find_bounds(const struct node *node, const struct affine *before,
                        struct bounds *out_box)
{
    if (node->shape.kind == SHAPE_NONE || !affine_is_usable(&node->world))
        return false;
    struct bounds shape = node_shape_bounds(node);
    struct bounds padded = shape;
    if (node->mesh)
        padded = bounds_with_margin(shape);
    struct bounds box = bounds_under(&node->world, padded);
    if (!is_within_horizon(box))
        return false;
    if (node->motion.is_moving && affine_is_usable(before)) {
        struct bounds swept =
            bounds_grown(bounds_union(box, bounds_under(before, shape)),
                         lanes_all((float)lesser(most_bulge(node, shape), HORIZON)));
        if (is_within_horizon(swept))
            box = swept;
    }
    *out_box = bounds_with_margin(box);
    return true;
}

static void node_leave_tree(struct node *node)
{
    if (node->tree)
        tree_remove(node->tree, &node->item);
    node->tree = NULL;
}

static void remove_socket(struct scene *scene, struct node *node)
{
    if (!node->socket)
        return;
    tree_remove(&scene->sockets, &node->socket->item);
    free(node->socket);
    node->socket = NULL;
}

void node_leave_trees(struct scene *scene, struct node *node)
{
    node_leave_tree(node);
    remove_socket(scene, node);
}

static void update_socket(struct scene *scene, struct node *node)
{
    if (node->state.socket == 0 || !affine_is_usable(&node->world)) {
        remove_socket(scene, node);
        return;
    }
    lanes centre = lanes_from_vector(node->world.origin);
    struct bounds box = bounds_with_margin(
        bounds_grown((struct bounds){centre, centre}, lanes_all(node->state.socket)));
    if (node->socket) {
        tree_move(&scene->sockets, &node->socket->item, box);
        return;
    }
    node->socket = alloc_zeroed(1, sizeof *node->socket);
    node->socket->node = node;
    tree_insert(&scene->sockets, &node->socket->item, box);
}

static void update_tree(struct scene *scene, struct node *node, const struct affine *before)
{
    struct tree *tree = node->is_kinematic ? &scene->kinematics : &scene->statics;
    struct bounds box;
    if (!find_bounds(node, before, &box)) {
        node_leave_tree(node);
    } else if (node->tree == tree) {
        tree_move(tree, &node->item, box);
    } else {
        node_leave_tree(node);
        tree_insert(tree, &node->item, box);
        node->tree = tree;
    }
}

void node_place(struct scene *scene, struct node *node, const struct affine *before)
{
    node->world = affine_from_pose(&node->pose, node->state.scale);
    node->is_kinematic = node->state.kinematic;
    if (node->parent) {
        node->world = affine_within(&node->parent->world, &node->world);
        node->is_kinematic |= node->parent->is_kinematic;
    }
    node->motion = node_motion_bounds(node);
    update_tree(scene, node, before);
    update_socket(scene, node);
    for (struct node *child = node->first_child; child; child = child->next) {
        struct affine start = affine_from_pose(&child->start, child->state.scale);
        start = affine_within(before, &start);
        node_place(scene, child, &start);
    }
}

void node_place_afresh(struct scene *scene, struct node *node)
{
    node->motion.is_moving = true; /* until it has been placed, its transform is not to be used */
    struct affine before = node_transform_at(node, 0);
    node_place(scene, node, &before);
}

struct pose scene_pose_of(const struct scene *scene, node_id id)
{
    const struct node *node = scene_node(scene, id, NULL);
    struct pose pose = {narrowed(node->world.origin), node->pose.rotation};
    for (node = node->parent; node; node = node->parent)
        pose.rotation = glms_quat_mul(node->pose.rotation, pose.rotation);
    return pose;
}

struct pose scene_pose_from(const struct scene *scene, node_id viewer, node_id id)
{
    return pose_within(pose_inverse(scene_pose_of(scene, viewer)), scene_pose_of(scene, id));
}

/*
 * A move gives many nodes new poses at once. Its cost depends only on the nodes that it names, and
 * on those that the move before it named.
 */
#include "scene_node.h"

#include "alloc.h"

static bool look_up(struct scene *scene, const node_id *ids, const struct pose *poses, size_t count,
                    struct failure *failure)
{
    if (count > MAX_NODES)
        return fail(failure, FAILURE_LIMIT, "a move can name at most %d nodes", MAX_NODES);
    struct node_list *named = &scene->spare;
    named->nodes = array_reserve(named->nodes, &named->capacity, count, sizeof(struct node *));
    named->count = count;
    for (size_t i = 0; i < count; i++) {
        named->nodes[i] = scene_node(scene, ids[i], failure);
        if (!named->nodes[i] || !check_position(ids[i], poses[i].position, failure))
            return false;
    }
    return true;
}

static void take_poses(struct scene *scene, const struct pose *poses)
{
    for (size_t i = 0; i < scene->movers.count; i++) {
        struct node *node = scene->movers.nodes[i];
        if (node->last_move == scene->move) {
            scene->movers.nodes[i] = NULL;
        } else {
            node->last_move = scene->move;
            node->mover_index = (uint32_t)i;
            node->start = node->pose;
        }
        node->state.pose = poses[i];
        node->pose = animated_pose(node);
        node->state.kinematic = true;
    }
}

/* Leaves in the list only those that have come to rest. */
static void stop_earlier_movers(const struct scene *scene, struct node_list *earlier)
{
    size_t stopped = 0;
    for (size_t i = 0; i < earlier->count; i++) {
        struct node *node = earlier->nodes[i];
        if (node && node->last_move != scene->move) {
            node->start = node->pose;
            earlier->nodes[stopped++] = node;
        }
    }
    earlier->count = stopped;
}

static bool is_placed_by_ancestor(const struct scene *scene, const struct node *node)
{
    for (node = node->parent; node; node = node->parent) {
        if (node->last_move + 1 >= scene->move)
            return true;
    }
    return false;
}

/* Returns how many nodes it has placed. */
static size_t place_all(struct scene *scene, const struct node_list *list)
{
    size_t placed = 0;
    for (size_t i = 0; i < list->count; i++) {
        struct node *node = list->nodes[i];
        if (node && !is_placed_by_ancestor(scene, node)) {
            struct affine before = node->world;
            node_place(scene, node, &before);
            placed += 1 + node->descendants;
        }
    }
    return placed;
}

/* What the last move placed comes to rest in this one. As a rule those are the same nodes. */
size_t scene_move_size(const struct scene *scene, const node_id *ids, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += scene_family_size(scene, ids[i]);
    if (size < scene->moved)
        return scene->moved;
    return size;
}

bool scene_move(struct scene *scene, const node_id *ids, const struct pose *poses, size_t count,
                float dt, struct failure *failure)
{
    if (!(dt > 0))
        return fail(failure, FAILURE_INVALID, "a move must take more than 0 seconds, not %g", dt);
    if (!look_up(scene, ids, poses, count, failure))
        return false;
    struct node_list earlier = scene->movers;
    scene->movers = scene->spare;
    scene->spare = earlier;
    scene->move++;
    scene->dt = dt;
    take_poses(scene, poses);
    stop_earlier_movers(scene, &scene->spare);
    place_all(scene, &scene->spare);
    scene->moved = place_all(scene, &scene->movers);
    return true;
}

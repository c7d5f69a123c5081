/* Adds, changes and removes nodes, and keeps the links between parents and children. */
#include "scene_node.h"

#include <assert.h>
#include <inttypes.h>

#include "alloc.h"

const char *const role_names[] = {"obstacle", "interactable", "teleport", "panel", "climb", NULL};
const char *const anchor_names[] = {"none", "position", "facing", NULL};
const char *const attach_names[] = {"none", "left", "right", "either", "support", "socket", NULL};

struct scene *scene_create(void)
{
    struct scene *scene = alloc_zeroed(1, sizeof(*scene));
    scene->move = 1; /* so that a new node is not taken for one that the last move named */
    scene->dt = 1;
    return scene;
}

static void node_free(struct node *node)
{
    free((char *)node->state.name);
    free(node->socket);
    free(node);
}

static void discard_mesh(void *value, struct free_batch *batch)
{
    struct mesh *mesh = value;
    if (mesh && --mesh->users == 0)
        mesh_destroy(mesh);
}

static void discard_node(void *value, struct free_batch *batch)
{
    struct node *node = value;
    discard_mesh(node->mesh, batch);
    free_batch_add(batch, (char *)node->state.name);
    free_batch_add(batch, node->socket);
    free_batch_add(batch, node);
}

void scene_discard(struct scene *scene, struct free_batch *batch)
{
    tree_finish(&scene->statics, batch);
    tree_finish(&scene->kinematics, batch);
    tree_finish(&scene->sockets, batch);
    id_map_finish(&scene->nodes, discard_node, batch);
    id_map_finish(&scene->meshes, discard_mesh, batch);
    id_map_finish(&scene->namesakes, NULL, NULL);
    free(scene->movers.nodes);
    free(scene->spare.nodes);
    free(scene);
}

void scene_destroy(struct scene *scene)
{
    if (!scene)
        return;
    struct free_batch batch = {0};
    scene_discard(scene, &batch);
    free_batch_finish(&batch);
}

const struct node_state *scene_find(const struct scene *scene, node_id id, struct failure *failure)
{
    const struct node *node = scene_node(scene, id, failure);
    if (!node)
        return NULL;
    return &node->state;
}

static bool check_shape(node_id id, struct shape shape, struct failure *failure)
{
    static const int size_counts[SHAPE_MESH + 1] = {
        [SHAPE_BOX] = 3, [SHAPE_SPHERE] = 1, [SHAPE_CAPSULE] = 2};
    for (int i = 0; i < size_counts[shape.kind]; i++) {
        if (!(shape.size.raw[i] > 0))
            return fail(failure, FAILURE_INVALID,
                        "the size of node %" PRId64 " must be positive, not %g", id,
                        shape.size.raw[i]);
        if (shape.size.raw[i] > MAX_COORDINATE)
            return fail(failure, FAILURE_LIMIT,
                        "the size of node %" PRId64 " is past the limit of %d metres", id,
                        MAX_COORDINATE);
    }
    return true;
}

static bool check_state(node_id id, const struct node_state *state, struct failure *failure)
{
    if (state->scale.x == 0 || state->scale.y == 0 || state->scale.z == 0)
        return fail(failure, FAILURE_INVALID, "no part of the scale of node %" PRId64 " may be 0",
                    id);
    return check_position(id, state->pose.position, failure);
}

static int height_of(const struct node *node)
{
    int below = 0;
    for (const struct node *child = node->first_child; child; child = child->next) {
        int height = height_of(child);
        if (height > below)
            below = height;
    }
    return below + 1;
}

/* Fails on an unknown parent, a cycle, or too deep a tree. The height counts the node itself. */
static bool check_parent(const struct scene *scene, node_id id, int height, node_id parent,
                         struct failure *failure)
{
    const struct node *above = scene_node(scene, parent, NULL);
    if (parent && !above)
        return fail(failure, FAILURE_NOT_FOUND,
                    "there is no node %" PRId64 " to be the parent of node %" PRId64, parent, id);
    for (; above; above = above->parent, height++) {
        if (above->id == id)
            return fail(failure, FAILURE_INVALID,
                        "node %" PRId64 " cannot have the parent %" PRId64 ": that makes a cycle",
                        id, parent);
    }
    if (height > MAX_NODE_DEPTH)
        return fail(failure, FAILURE_LIMIT,
                    "under node %" PRId64 ", node %" PRId64 " would pass the limit of %d levels",
                    parent, id, MAX_NODE_DEPTH);
    return true;
}

static bool check_new_id(const struct scene *scene, node_id id, struct failure *failure)
{
    if (id <= 0)
        return fail(failure, FAILURE_INVALID, "a node's id must be positive, not %" PRId64, id);
    if (scene_node(scene, id, NULL))
        return fail(failure, FAILURE_EXISTS, "there is already a node %" PRId64, id);
    if (scene->nodes.count == MAX_NODES)
        return fail(failure, FAILURE_LIMIT, "a scene can have at most %d nodes", MAX_NODES);
    return true;
}

static void detach(struct node *node)
{
    for (struct node *above = node->parent; above; above = above->parent)
        above->descendants -= 1 + node->descendants;
    if (node->previous)
        node->previous->next = node->next;
    else if (node->parent)
        node->parent->first_child = node->next;
    if (node->next)
        node->next->previous = node->previous;
    node->parent = node->previous = node->next = NULL;
}

static void attach(struct node *node, struct node *parent)
{
    if (!parent)
        return;
    node->parent = parent;
    node->next = parent->first_child;
    if (node->next)
        node->next->previous = node;
    parent->first_child = node;
    for (struct node *above = parent; above; above = above->parent)
        above->descendants += 1 + node->descendants;
}

static void take_state(struct scene *scene, struct node *node, const struct node_state *state)
{
    node_rename(scene, node, state->name);
    const char *name = node->state.name;
    node->state = *state;
    node->state.name = name;
    node->pose = animated_pose(node);
}

static void jump(struct scene *scene, struct node *node)
{
    detach(node);
    attach(node, scene_node(scene, node->state.parent, NULL));
    node->start = node->pose;
}

bool scene_add(struct scene *scene, node_id id, struct shape shape, const struct node_state *state,
               struct failure *failure)
{
    if (!check_new_id(scene, id, failure) || !check_shape(id, shape, failure) ||
        !check_state(id, state, failure) || !check_parent(scene, id, 1, state->parent, failure))
        return false;
    struct mesh *mesh = NULL;
    if (shape.kind == SHAPE_MESH) {
        mesh = scene_hold_mesh(scene, shape.mesh, failure);
        if (!mesh)
            return false;
    }
    struct node *node = alloc_zeroed(1, sizeof(*node));
    node->id = id;
    node->shape = shape;
    node->mesh = mesh;
    id_map_add(&scene->nodes, id, node);
    take_state(scene, node, state);
    jump(scene, node);
    node_place_afresh(scene, node);
    return true;
}

static bool is_same_place(const struct node_state *a, const struct node_state *b)
{
    return a->parent == b->parent && glms_vec3_eqv(a->scale, b->scale) &&
           pose_equal(&a->pose, &b->pose);
}

bool scene_update(struct scene *scene, node_id id, const struct node_state *state,
                  struct failure *failure)
{
    struct node *node = scene_node(scene, id, failure);
    if (!node || !check_state(id, state, failure))
        return false;
    if (state->parent != node->state.parent &&
        !check_parent(scene, id, height_of(node), state->parent, failure))
        return false;
    bool jumps = !is_same_place(state, &node->state);
    bool changes_tree =
        state->kinematic != node->state.kinematic || state->socket != node->state.socket;
    take_state(scene, node, state);
    if (jumps)
        jump(scene, node);
    if (jumps || changes_tree)
        node_place_afresh(scene, node);
    return true;
}

static void remove_with_descendants(struct scene *scene, struct node *node)
{
    for (struct node *child = node->first_child, *next; child; child = next) {
        next = child->next;
        remove_with_descendants(scene, child);
    }
    if (node->last_move == scene->move)
        scene->movers.nodes[node->mover_index] = NULL;
    node_leave_trees(scene, node);
    node_rename(scene, node, NULL);
    scene_release_mesh(scene, node->mesh);
    id_map_remove(&scene->nodes, node->id);
    node_free(node);
}

bool scene_remove(struct scene *scene, node_id id, struct failure *failure)
{
    struct node *node = scene_node(scene, id, failure);
    if (!node)
        return false;
    detach(node);
    remove_with_descendants(scene, node);
    return true;
}

size_t scene_family_size(const struct scene *scene, node_id id)
{
    const struct node *node = scene_node(scene, id, NULL);
    if (!node)
        return 0;
    return 1 + node->descendants;
}

bool scene_is_within(const struct scene *scene, node_id id, node_id ancestor)
{
    const struct node *node = scene_node(scene, id, NULL);
    while (node && node->id != ancestor)
        node = node->parent;
    return node != NULL;
}

static bool visit_from(const struct node *node, node_visitor *visit, void *data)
{
    if (!visit(data, node->id))
        return false;
    for (const struct node *child = node->first_child; child; child = child->next) {
        if (!visit_from(child, visit, data))
            return false;
    }
    return true;
}

bool scene_visit(const struct scene *scene, node_id id, node_visitor *visit, void *data)
{
    const struct node *node = scene_node(scene, id, NULL);
    assert(node);
    return visit_from(node, visit, data);
}

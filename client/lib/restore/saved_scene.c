#include "saved_scene.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "data.h"
#include "node_updates.h"

enum {
    MAX_COORDINATE = 1000000, /* metres */
};

struct saved_node {
    struct id_link link;
    struct saved_node *parent;
    struct saved_nodes children;
    LIST_ENTRY(saved_node) sibling;
    struct saved_mesh *mesh;
    union value pose;            /* at rest until one is non_null */
    interact_data *others;       /* all its other parameters */
    struct node_update *updates; /* that come after those, from the first unchecked one on */
    bool is_parent_unchecked;    /* a daemon may refuse the parent, or the move to it */
};

/* The parameters that have a field of their own in a node. */
static const char *const own_keys[] = {"id", "parent", "mesh", "pose", NULL};

static const msgpack_object *non_null(const msgpack_object *parameters, const char *key)
{
    const msgpack_object *object = object_get(parameters, key);
    if (!object || object->type == MSGPACK_OBJECT_NIL)
        return NULL;
    return object;
}

static int64_t to_id(const msgpack_object *object)
{
    int64_t id;
    if (!object_to_integer(object, &id))
        return -1;
    return id;
}

static struct saved_node *find(const struct saved_scene *scene, const msgpack_object *id)
{
    return id_index_find(&scene->nodes, to_id(id));
}

static bool to_pose(const msgpack_object *object, union value *out_pose)
{
    if (!object_to_value(object, VALUE_POSE, NULL, out_pose) || !value_pose_is_tracked(out_pose))
        return false;
    for (size_t i = 0; i < 3; i++) {
        if (fabs(out_pose->numbers[i]) > MAX_COORDINATE)
            return false;
    }
    return true;
}

/* Overwrites the parent and the pose, if the call gives them. */
static enum save_result read_place(const struct saved_scene *scene,
                                   const msgpack_object *parameters, struct saved_node **parent,
                                   union value *pose)
{
    const msgpack_object *given_parent = non_null(parameters, "parent");
    const msgpack_object *given_pose = non_null(parameters, "pose");
    if (given_parent) {
        *parent = find(scene, given_parent);
        if (!*parent && to_id(given_parent) != 0)
            return SAVE_NO_PARENT;
    }
    if (given_pose && !to_pose(given_pose, pose))
        return SAVE_BAD_POSE;
    return SAVE_DONE;
}

static void attach(struct saved_scene *scene, struct saved_node *node, struct saved_node *parent)
{
    struct saved_nodes *siblings = &scene->roots;
    if (parent)
        siblings = &parent->children;
    node->parent = parent;
    LIST_INSERT_HEAD(siblings, node, sibling);
}

enum save_result saved_scene_set_mesh(struct saved_scene *scene, const msgpack_object *parameters)
{
    return saved_meshes_set(&scene->meshes, parameters);
}

enum save_result saved_scene_add_unchecked(struct saved_scene *scene,
                                           const msgpack_object *parameters)
{
    const msgpack_object *mesh = non_null(parameters, "mesh");
    struct saved_node new = {.link.id = to_id(non_null(parameters, "id")),
                             .mesh = saved_meshes_find(&scene->meshes, to_id(mesh))};
    if (new.link.id < 1)
        return SAVE_BAD_ID;
    if (saved_scene_has(scene, new.link.id))
        return SAVE_ID_TAKEN;
    if (mesh && !new.mesh)
        return SAVE_NO_MESH;
    enum save_result result = read_place(scene, parameters, &new.parent, &new.pose);
    if (result != SAVE_DONE)
        return result;

    if (!id_index_reserve(&scene->nodes))
        return SAVE_NO_MEMORY;
    new.others = data_merge(NULL, parameters, own_keys);
    if (!new.others)
        return SAVE_NO_MEMORY;
    struct saved_node *node = malloc(sizeof *node);
    if (!node) {
        interact_data_destroy(new.others);
        return SAVE_NO_MEMORY;
    }
    *node = new;
    saved_mesh_hold(node->mesh);
    id_index_add(&scene->nodes, &node->link);
    attach(scene, node, node->parent);
    return SAVE_DONE;
}

/* The daemon has refused to give these children that parent, so it has them among its roots. */
static void detach_adopted_children(struct saved_scene *scene, struct saved_node *refused)
{
    for (struct saved_node *child = LIST_FIRST(&refused->children), *next; child; child = next) {
        next = LIST_NEXT(child, sibling);
        if (!child->is_parent_unchecked)
            continue;
        LIST_REMOVE(child, sibling);
        attach(scene, child, NULL);
    }
}

/* If the copy has a node of that id, it is an unchecked one that the daemon has refused. */
enum save_result saved_scene_add(struct saved_scene *scene, const msgpack_object *parameters)
{
    struct saved_node *refused = find(scene, non_null(parameters, "id"));
    if (refused)
        detach_adopted_children(scene, refused);
    saved_scene_remove(scene, parameters);
    return saved_scene_add_unchecked(scene, parameters);
}

static bool is_within(const struct saved_node *node, const struct saved_node *ancestor)
{
    while (node && node != ancestor)
        node = node->parent;
    return node != NULL;
}

static enum save_result update_node(struct saved_scene *scene, const msgpack_object *parameters,
                                    bool is_checked)
{
    struct saved_node *node = find(scene, non_null(parameters, "id"));
    if (!node)
        return SAVE_NO_NODE;
    struct saved_node *parent = node->parent;
    union value pose = node->pose;
    enum save_result result = read_place(scene, parameters, &parent, &pose);
    if (result != SAVE_DONE)
        return result;
    if (is_within(parent, node))
        return SAVE_OWN_ANCESTOR;

    bool is_saved;
    if (is_checked && !node->updates)
        is_saved = data_merge_into(&node->others, parameters, own_keys);
    else
        is_saved = node_updates_add(&node->updates, parameters, own_keys);
    if (!is_saved)
        return SAVE_NO_MEMORY;
    if (parent != node->parent)
        node->is_parent_unchecked = !is_checked;
    node->pose = pose;
    LIST_REMOVE(node, sibling);
    attach(scene, node, parent);
    return SAVE_DONE;
}

enum save_result saved_scene_update(struct saved_scene *scene, const msgpack_object *parameters)
{
    return update_node(scene, parameters, true);
}

enum save_result saved_scene_update_unchecked(struct saved_scene *scene,
                                              const msgpack_object *parameters)
{
    return update_node(scene, parameters, false);
}

static enum save_result check_move(const struct saved_scene *scene, const msgpack_object *ids,
                                   const msgpack_object *poses)
{
    if (!object_is_list(ids) || !object_is_list(poses) ||
        ids->via.array.size != poses->via.array.size)
        return SAVE_BAD_MOVE;
    for (uint32_t i = 0; i < ids->via.array.size; i++) {
        union value pose;
        if (!find(scene, &ids->via.array.ptr[i]))
            return SAVE_NO_NODE;
        if (!to_pose(&poses->via.array.ptr[i], &pose))
            return SAVE_BAD_POSE;
    }
    return SAVE_DONE;
}

enum save_result saved_scene_move(struct saved_scene *scene, const msgpack_object *parameters)
{
    const msgpack_object *ids = non_null(parameters, "ids");
    const msgpack_object *poses = non_null(parameters, "poses");
    enum save_result result = check_move(scene, ids, poses);
    if (result != SAVE_DONE)
        return result;
    for (uint32_t i = 0; i < ids->via.array.size; i++) {
        struct saved_node *node = find(scene, &ids->via.array.ptr[i]);
        to_pose(&poses->via.array.ptr[i], &node->pose);
    }
    return SAVE_DONE;
}

static void destroy_leaf(struct saved_scene *scene, struct saved_node *node)
{
    assert(LIST_EMPTY(&node->children));
    LIST_REMOVE(node, sibling);
    id_index_remove(&scene->nodes, &node->link);
    saved_mesh_release(node->mesh);
    interact_data_destroy(node->others);
    node_updates_destroy(node->updates);
    free(node);
}

/* No walk here recurses: calls that no daemon has checked can make a tree of any depth. */
static void destroy_tree(struct saved_scene *scene, struct saved_node *top)
{
    const struct saved_node *above = top->parent;
    for (struct saved_node *node = top, *parent; node != above; node = parent) {
        while (!LIST_EMPTY(&node->children))
            node = LIST_FIRST(&node->children);
        parent = node->parent;
        destroy_leaf(scene, node);
    }
}

enum save_result saved_scene_remove(struct saved_scene *scene, const msgpack_object *parameters)
{
    struct saved_node *node = find(scene, non_null(parameters, "id"));
    if (!node)
        return SAVE_NO_NODE;
    destroy_tree(scene, node);
    return SAVE_DONE;
}

bool saved_scene_has(const struct saved_scene *scene, int64_t id)
{
    return id_index_find(&scene->nodes, id) != NULL;
}

static void write_parent(struct writer *writer, const struct saved_node *node)
{
    writer_begin_notification(writer, "scene.update");
    writer_begin_map(writer, NULL);
    writer_integer(writer, "id", node->link.id);
    writer_integer(writer, "parent", node->parent->link.id);
    writer_end(writer);
}

static void write_node(struct writer *writer, const struct saved_node *node)
{
    writer_begin_notification(writer, "scene.add");
    writer_begin_map(writer, NULL);
    writer_integer(writer, "id", node->link.id);
    if (node->parent && !node->is_parent_unchecked)
        writer_integer(writer, "parent", node->parent->link.id);
    if (node->mesh)
        writer_integer(writer, "mesh", saved_mesh_id(node->mesh));
    writer_value(writer, "pose", VALUE_POSE, &node->pose);
    data_write_members(writer, node->others);
    writer_end(writer);
    if (node->parent && node->is_parent_unchecked)
        write_parent(writer, node);
    node_updates_write(node->updates, node->link.id, writer);
}

static const struct saved_node *next_in_walk(const struct saved_node *node)
{
    if (!LIST_EMPTY(&node->children))
        return LIST_FIRST(&node->children);
    while (node && !LIST_NEXT(node, sibling))
        node = node->parent;
    if (!node)
        return NULL;
    return LIST_NEXT(node, sibling);
}

void saved_scene_write(struct saved_scene *scene, struct writer *writer)
{
    saved_meshes_write(&scene->meshes, writer);
    for (const struct saved_node *node = LIST_FIRST(&scene->roots); node; node = next_in_walk(node))
        write_node(writer, node);
    saved_meshes_write_removals(&scene->meshes, writer);
}

void saved_scene_finish(struct saved_scene *scene)
{
    for (struct saved_node *root = LIST_FIRST(&scene->roots), *next; root; root = next) {
        next = LIST_NEXT(root, sibling);
        destroy_tree(scene, root);
    }
    id_index_finish(&scene->nodes);
    saved_meshes_finish(&scene->meshes);
}

#include "scene_copy.h"

#include <math.h>
#include <stdlib.h>

#include "data.h"

enum {
    MAX_COORDINATE = 1000000, /* metres */
};

struct kept_node {
    struct id_link link;
    struct kept_node *parent;
    struct kept_nodes children;
    LIST_ENTRY(kept_node) sibling;
    struct kept_mesh *mesh;
    union value pose;      /* at rest until one is given */
    interact_data *traits; /* all its other parameters */
};

static const char *const own_keys[] = {"id", "parent", "mesh", "pose", NULL};

static const msgpack_object *given(const msgpack_object *parameters, const char *key)
{
    const msgpack_object *object = object_get(parameters, key);
    return object && object->type != MSGPACK_OBJECT_NIL ? object : NULL;
}

static int64_t to_id(const msgpack_object *object)
{
    int64_t id;
    return object_to_integer(object, &id) ? id : -1;
}

static struct kept_node *find(const struct scene_copy *copy, const msgpack_object *id)
{
    return id_table_find(&copy->nodes, to_id(id));
}

static bool to_pose(const msgpack_object *object, union value *out_pose)
{
    bool valid =
        object_to_value(object, VALUE_POSE, NULL, out_pose) && value_pose_is_tracked(out_pose);
    for (size_t i = 0; valid && i < 3; i++)
        valid = fabs(out_pose->numbers[i]) <= MAX_COORDINATE;
    return valid;
}

/* The two results start as the node's own, and stay so unless the parameters say otherwise. */
static bool read_place(const struct scene_copy *copy, const msgpack_object *parameters,
                       struct kept_node **parent, union value *pose)
{
    const msgpack_object *given_parent = given(parameters, "parent");
    const msgpack_object *given_pose = given(parameters, "pose");
    if (given_parent)
        *parent = find(copy, given_parent);
    return (!given_parent || *parent || to_id(given_parent) == 0) &&
           (!given_pose || to_pose(given_pose, pose));
}

static void attach(struct scene_copy *copy, struct kept_node *node, struct kept_node *parent)
{
    struct kept_nodes *siblings = parent ? &parent->children : &copy->roots;
    node->parent = parent;
    LIST_INSERT_HEAD(siblings, node, sibling);
}

bool scene_copy_add(struct scene_copy *copy, const msgpack_object *parameters)
{
    const msgpack_object *mesh = given(parameters, "mesh");
    struct kept_node new = {.link.id = to_id(given(parameters, "id")),
                            .mesh = mesh_copy_find(&copy->meshes, to_id(mesh))};
    if (new.link.id < 1 || scene_copy_has(copy, new.link.id) || (mesh && !new.mesh) ||
        !read_place(copy, parameters, &new.parent, &new.pose))
        return true;

    new.traits = id_table_reserve(&copy->nodes) ? data_merge(NULL, parameters, own_keys) : NULL;
    struct kept_node *node = new.traits ? malloc(sizeof *node) : NULL;
    if (!node) {
        interact_data_destroy(new.traits);
        return false;
    }
    *node = new;
    kept_mesh_hold(node->mesh);
    id_table_add(&copy->nodes, &node->link);
    attach(copy, node, node->parent);
    return true;
}

static bool is_within(const struct kept_node *node, const struct kept_node *ancestor)
{
    while (node && node != ancestor)
        node = node->parent;
    return node != NULL;
}

bool scene_copy_update(struct scene_copy *copy, const msgpack_object *parameters)
{
    struct kept_node *node = find(copy, given(parameters, "id"));
    if (!node)
        return true;
    struct kept_node *parent = node->parent;
    union value pose = node->pose;
    if (!read_place(copy, parameters, &parent, &pose) || is_within(parent, node))
        return true;

    interact_data *traits = data_merge(node->traits, parameters, own_keys);
    if (!traits)
        return false;
    interact_data_destroy(node->traits);
    node->traits = traits;
    node->pose = pose;
    LIST_REMOVE(node, sibling);
    attach(copy, node, parent);
    return true;
}

static bool move_fits(const struct scene_copy *copy, const msgpack_object *ids,
                      const msgpack_object *poses)
{
    bool fits = ids && poses && ids->type == MSGPACK_OBJECT_ARRAY &&
                poses->type == MSGPACK_OBJECT_ARRAY && ids->via.array.size == poses->via.array.size;
    union value pose;
    for (uint32_t i = 0; fits && i < ids->via.array.size; i++)
        fits = find(copy, &ids->via.array.ptr[i]) && to_pose(&poses->via.array.ptr[i], &pose);
    return fits;
}

void scene_copy_move(struct scene_copy *copy, const msgpack_object *parameters)
{
    const msgpack_object *ids = given(parameters, "ids");
    const msgpack_object *poses = given(parameters, "poses");
    if (!move_fits(copy, ids, poses))
        return;
    for (uint32_t i = 0; i < ids->via.array.size; i++)
        to_pose(&poses->via.array.ptr[i], &find(copy, &ids->via.array.ptr[i])->pose);
}

static void destroy_leaf(struct scene_copy *copy, struct kept_node *node)
{
    LIST_REMOVE(node, sibling);
    id_table_remove(&copy->nodes, &node->link);
    kept_mesh_release(node->mesh);
    interact_data_destroy(node->traits);
    free(node);
}

/* No walk here recurses: calls that no daemon has judged can make a tree of any depth. */
static void destroy_tree(struct scene_copy *copy, struct kept_node *top)
{
    const struct kept_node *above = top->parent;
    for (struct kept_node *node = top, *parent; node != above; node = parent) {
        while (!LIST_EMPTY(&node->children))
            node = LIST_FIRST(&node->children);
        parent = node->parent;
        destroy_leaf(copy, node);
    }
}

void scene_copy_remove(struct scene_copy *copy, const msgpack_object *parameters)
{
    struct kept_node *node = find(copy, given(parameters, "id"));
    if (node)
        destroy_tree(copy, node);
}

bool scene_copy_has(const struct scene_copy *copy, int64_t id)
{
    return id_table_find(&copy->nodes, id) != NULL;
}

static void write_node(struct writer *writer, const struct kept_node *node)
{
    writer_begin_notification(writer, "scene.add");
    writer_begin_map(writer, NULL);
    writer_integer(writer, "id", node->link.id);
    if (node->parent)
        writer_integer(writer, "parent", node->parent->link.id);
    if (node->mesh)
        writer_integer(writer, "mesh", kept_mesh_id(node->mesh));
    writer_value(writer, "pose", VALUE_POSE, &node->pose);
    for (size_t i = 0; i < interact_data_count(node->traits); i++)
        data_write_member(writer, interact_data_at(node->traits, i));
    writer_end(writer);
}

static const struct kept_node *next_in_walk(const struct kept_node *node)
{
    if (!LIST_EMPTY(&node->children))
        return LIST_FIRST(&node->children);
    while (node && !LIST_NEXT(node, sibling))
        node = node->parent;
    return node ? LIST_NEXT(node, sibling) : NULL;
}

void scene_copy_replay(struct scene_copy *copy, struct writer *writer)
{
    mesh_copy_begin_replay(&copy->meshes, writer);
    for (const struct kept_node *node = LIST_FIRST(&copy->roots); node; node = next_in_walk(node))
        write_node(writer, node);
    mesh_copy_end_replay(&copy->meshes, writer);
}

void scene_copy_finish(struct scene_copy *copy)
{
    for (struct kept_node *root = LIST_FIRST(&copy->roots), *next; root; root = next) {
        next = LIST_NEXT(root, sibling);
        destroy_tree(copy, root);
    }
    id_table_finish(&copy->nodes);
    mesh_copy_finish(&copy->meshes);
}

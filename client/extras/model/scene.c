/* Tells the scene of a model. Each call waits, so that a refusal can name its node. */
#include <string.h>

#include "model.h"

static void describe_place(interact_data *call, int64_t id, int64_t parent, interact_pose pose)
{
    interact_data_add_integer(call, "id", id);
    if (parent)
        interact_data_add_integer(call, "parent", parent);
    interact_data *list = interact_data_add_list(call, "pose");
    add_numbers(list, (const float[]){pose.position.x, pose.position.y, pose.position.z}, 3);
    add_numbers(list, pose.rotation, 4);
}

static void describe_traits(interact_data *call, const struct traits *traits)
{
    if (traits->role != INTERACT_ROLE_OBSTACLE)
        interact_data_add_text(call, "role", role_names[traits->role]);
    for (int i = 0; i < INTEGER_TRAIT_COUNT; i++) {
        if (traits->has_integer[i])
            interact_data_add_integer(call, integer_keys[i], traits->integers[i]);
    }
}

static void describe_holding(interact_data *call, const struct holding *holding)
{
    if (holding->whole)
        interact_data_add_bool(call, "whole", true);
    if (holding->pull)
        interact_data_add_bool(call, "pull", true);
    if (holding->attach > INTERACT_ATTACH_NONE && holding->attach <= INTERACT_ATTACH_SOCKET)
        interact_data_add_text(call, "attach", attach_names[holding->attach]);
    if (holding->socket > 0)
        interact_data_add_number(call, "socket", holding->socket);
}

interact_data *interact_model_describe(const interact_model *model, int64_t id)
{
    const struct node *node = model_node(model, id);
    if (!node)
        return NULL;
    interact_data *call = interact_data_create();
    if (!call)
        return NULL;
    if (*node->name)
        interact_data_add_text(call, "name", node->name);
    int64_t parent = 0;
    if (id != model->first_id)
        parent = model->first_id + (int64_t)node->parent;
    describe_place(call, id, parent, node->pose);
    if (!glms_vec3_eq(node->scale, 1))
        add_numbers(interact_data_add_list(call, "scale"), node->scale.raw, 3);
    if (node->mesh && !node->traits.only_drawn)
        interact_data_add_integer(call, "mesh",
                                  model->first_id + (int64_t)node->mesh->first_collider);
    describe_traits(call, &node->traits);
    describe_holding(call, &node->holding);
    if (node->anchor > INTERACT_ANCHOR_NONE && node->anchor <= INTERACT_ANCHOR_FACING)
        interact_data_add_text(call, "anchor", anchor_names[node->anchor]);
    if (!node_is_control(node))
        return call;

    interact_data *control = interact_data_add_map(call, "control");
    for (int i = 0; control && i < CONTROL_STRING_COUNT; i++) {
        if (node->control[i])
            interact_data_add_text(control, control_keys[i], node->control[i]);
    }
    return call;
}

/* Takes over the parameters, which are NULL for want of memory. */
static bool add_node(interact_client *client, interact_data *call, interact_error **out_error)
{
    if (!call) {
        *out_error = interact_error_create("no_memory", "out of memory");
        return false;
    }
    bool added = interact_call(client, "scene.add", call, NULL, out_error);
    interact_data_destroy(call);
    return added;
}

/* A mesh takes the id of the first node that collides with it. Returns NULL for any other node. */
static const struct mesh *mesh_at(const interact_model *model, size_t index)
{
    const struct mesh *mesh = model->nodes[index].mesh;
    if (!mesh || mesh->first_collider != index)
        return NULL;
    return mesh;
}

/* Returns the index of the node that failed, else the count. */
static size_t add_descendants(const interact_model *model, interact_client *client,
                              interact_error **out_error)
{
    size_t index = ROOT + 1;
    for (; index < model->node_count; index++) {
        int64_t id = model->first_id + (int64_t)index;
        const struct mesh *mesh = mesh_at(model, index);
        if (mesh && !interact_scene_mesh(client, id, mesh->vertices, mesh->vertex_count,
                                         mesh->triangles, mesh->triangle_count, out_error))
            break;
        if (!add_node(client, interact_model_describe(model, id), out_error))
            break;
    }
    return index;
}

/*
 * Without ids, meshes last as long as their nodes do, so removing the root leaves nothing behind.
 */
static void forget_meshes(const interact_model *model, interact_client *client, size_t last)
{
    for (size_t index = ROOT + 1; index <= last && index < model->node_count; index++) {
        if (mesh_at(model, index))
            interact_scene_mesh(client, model->first_id + (int64_t)index, NULL, 0, NULL, 0, NULL);
    }
}

bool interact_model_add(const interact_model *model, interact_client *client, int64_t parent,
                        interact_pose pose, interact_error **out_error)
{
    if (out_error)
        *out_error = NULL;
    interact_error *error = NULL;
    interact_data *root = interact_data_create();
    describe_place(root, model->first_id, parent, pose);
    size_t reached = ROOT;
    if (add_node(client, root, &error))
        reached = add_descendants(model, client, &error);
    forget_meshes(model, client, reached);
    if (reached == model->node_count)
        return true;

    if (reached != ROOT)
        interact_scene_remove(client, model->first_id);
    const struct node *node = &model->nodes[reached];
    const char *code = interact_error_code(error);
    const char *name = node->name;
    bool is_named_by_daemon = node_is_control(node) && strcmp(code, "invalid") == 0;
    if (is_named_by_daemon || !*name)
        name = NULL;
    model_fail(model, out_error, code, name, "%s", interact_error_message(error));
    interact_error_destroy(error);
    return false;
}

/* What a game can ask of a loaded model. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "model.h"

const char *interact_model_warning(const interact_model *model, size_t index)
{
    if (index >= model->warning_count)
        return NULL;
    return model->warnings[index];
}

size_t interact_model_node_count(const interact_model *model)
{
    return model->node_count;
}

bool interact_model_set_first_id(interact_model *model, int64_t id)
{
    if (id < 1 || id > INT64_MAX - (int64_t)model->node_count)
        return false;
    model->first_id = id;
    return true;
}

int64_t interact_model_find(const interact_model *model, const char *name)
{
    for (size_t i = 0; *name && i < model->node_count; i++) {
        if (strcmp(model->nodes[i].name, name) == 0)
            return model->first_id + (int64_t)i;
    }
    return 0;
}

static const struct mesh *mesh_of(const interact_model *model, int64_t id)
{
    static const struct mesh none;
    const struct node *node = model_node(model, id);
    if (!node || !node->mesh)
        return &none;
    return node->mesh;
}

const float *interact_model_vertices(const interact_model *model, int64_t id, size_t *out_count)
{
    *out_count = mesh_of(model, id)->vertex_count;
    return mesh_of(model, id)->vertices;
}

const uint32_t *interact_model_triangles(const interact_model *model, int64_t id, size_t *out_count)
{
    *out_count = mesh_of(model, id)->triangle_count;
    return mesh_of(model, id)->triangles;
}

const uint32_t *interact_model_colors(const interact_model *model, int64_t id)
{
    return mesh_of(model, id)->colors;
}

static interact_pose present_pose(const struct node *node, interact_client *client, int64_t id)
{
    if (!client || !node_is_control(node))
        return node->pose;
    char path[sizeof "/node/9223372036854775807"];
    snprintf(path, sizeof path, "/node/%" PRId64, id);
    interact_pose animated = interact_get_pose(client, 0, interact_find(client, path));
    if (!animated.tracked)
        return node->pose;
    return animated;
}

void interact_model_matrix(const interact_model *model, interact_client *client, int64_t id,
                           float out_matrix[16])
{
    mat4s matrix = GLMS_MAT4_IDENTITY_INIT;
    const struct node *node = model_node(model, id);
    while (node && node != &model->nodes[ROOT]) {
        interact_pose pose = present_pose(node, client, id);
        const float *q = pose.rotation;
        mat4s local = glms_scale(glms_quat_mat4((versors){{q[0], q[1], q[2], q[3]}}), node->scale);
        local.col[3] = (vec4s){{pose.position.x, pose.position.y, pose.position.z, 1}};
        matrix = glms_mat4_mul(local, matrix);
        id = model->first_id + (int64_t)node->parent;
        node = model_node(model, id);
    }
    memcpy(out_matrix, matrix.raw, sizeof matrix.raw);
}

/*
 * The functions that build and query the scene. Meshes and moves are large or frequent, so their
 * parameters are written straight to the wire.
 */
#include <float.h>

#include "call.h"
#include "data.h"
#include "errors.h"
#include "scene_node.h"

enum {
    MAX_TRIANGLES = 1000000, /* far more would not fit a message, and cost the connection */
};

struct mesh_call {
    int64_t id;
    const float *vertices;
    size_t vertex_count;
    const uint32_t *triangles;
    size_t triangle_count;
};

static void write_mesh(struct writer *writer, const void *source)
{
    const struct mesh_call *call = source;
    writer_integer(writer, "mesh", call->id);
    writer_floats(writer, "vertices", call->vertices, 3 * call->vertex_count);
    writer_begin_list(writer, "triangles");
    for (size_t i = 0; i < 3 * call->triangle_count; i++)
        writer_integer(writer, NULL, call->triangles[i]);
    writer_end(writer);
}

bool interact_scene_mesh(interact_client *client, int64_t mesh, const float *vertices,
                         size_t vertex_count, const uint32_t *triangles, size_t triangle_count,
                         interact_error **out_error)
{
    struct mesh_call call = {
        .id = mesh,
        .vertices = vertices,
        .vertex_count = vertex_count,
        .triangles = triangles,
        .triangle_count = triangle_count,
    };
    if (triangle_count > MAX_TRIANGLES || vertex_count > 3 * MAX_TRIANGLES)
        return error_set(out_error, "limit",
                         "a mesh has more than the limit of 1 million triangles, or of 3 million "
                         "vertices");
    return call_and_wait(client, &(struct outgoing){"scene.mesh", write_mesh, &call}, NULL,
                         out_error);
}

struct node_call {
    int64_t id;
    const interact_node *node; /* may be NULL */
};

static void write_node(struct writer *writer, const void *source)
{
    const struct node_call *call = source;
    writer_integer(writer, "id", call->id);
    if (call->node)
        node_write(writer, call->node);
}

static bool notify_of_node(interact_client *client, const char *method, int64_t id,
                           const interact_node *node)
{
    struct node_call call = {id, node};
    return call_silently(client, &(struct outgoing){method, write_node, &call});
}

bool interact_scene_add(interact_client *client, int64_t id, const interact_node *node)
{
    if (!node_is_complete(node))
        return false;
    return notify_of_node(client, "scene.add", id, node);
}

bool interact_scene_update(interact_client *client, int64_t id, const interact_node *node)
{
    if (!node_is_complete(node))
        return false;
    return notify_of_node(client, "scene.update", id, node);
}

bool interact_scene_remove(interact_client *client, int64_t id)
{
    return notify_of_node(client, "scene.remove", id, NULL);
}

struct move_call {
    const int64_t *ids;
    const interact_pose *poses;
    size_t count;
    float dt;
};

static void write_move(struct writer *writer, const void *source)
{
    const struct move_call *call = source;
    writer_begin_list(writer, "ids");
    for (size_t i = 0; i < call->count; i++)
        writer_integer(writer, NULL, call->ids[i]);
    writer_end(writer);
    writer_begin_list(writer, "poses");
    for (size_t i = 0; i < call->count; i++)
        write_pose(writer, NULL, &call->poses[i]);
    writer_end(writer);
    if (call->dt != 0)
        writer_number(writer, "dt", call->dt);
}

bool interact_scene_move(interact_client *client, const int64_t *ids, const interact_pose *poses,
                         size_t count, float dt)
{
    struct move_call call = {.ids = ids, .poses = poses, .count = count, .dt = dt};
    return call_silently(client, &(struct outgoing){"scene.move", write_move, &call});
}

struct query {
    interact_vec3 from;
    interact_vec3 way; /* a ray's direction, or where a sweep ends */
    float length;      /* a ray's distance, or a sweep's radius */
    uint32_t layers;
};

static void write_ray(struct writer *writer, const void *source)
{
    const struct query *query = source;
    write_vec3(writer, "from", query->from);
    write_vec3(writer, "direction", query->way);
    float distance = query->length;
    if (distance > FLT_MAX)
        distance = FLT_MAX; /* the daemon refuses infinity */
    writer_number(writer, "distance", distance);
    writer_integer(writer, "layers", query->layers);
}

static void write_sweep(struct writer *writer, const void *source)
{
    const struct query *query = source;
    write_vec3(writer, "from", query->from);
    write_vec3(writer, "to", query->way);
    writer_number(writer, "radius", query->length);
    writer_integer(writer, "layers", query->layers);
}

static bool ask(interact_client *client, const struct outgoing *call, interact_hit *out_hit,
                interact_error **out_error)
{
    interact_data *result;
    bool succeeded = call_and_wait(client, call, &result, out_error);
    *out_hit = (interact_hit){
        .id = interact_data_integer(interact_data_get(result, "id")),
        .distance = (float)interact_data_number(interact_data_get(result, "distance")),
        .fraction = (float)interact_data_number(interact_data_get(result, "fraction")),
        .point = data_vec3_of(result, "point"),
        .normal = data_vec3_of(result, "normal"),
        .velocity = data_vec3_of(result, "velocity"),
    };
    interact_data_destroy(result);
    return succeeded;
}

bool interact_scene_raycast(interact_client *client, interact_vec3 from, interact_vec3 direction,
                            float distance, uint32_t layers, interact_hit *out_hit,
                            interact_error **out_error)
{
    struct query query = {.from = from, .way = direction, .length = distance, .layers = layers};
    return ask(client, &(struct outgoing){"scene.raycast", write_ray, &query}, out_hit, out_error);
}

bool interact_scene_sweep(interact_client *client, interact_vec3 from, interact_vec3 to,
                          float radius, uint32_t layers, interact_hit *out_hit,
                          interact_error **out_error)
{
    struct query query = {.from = from, .way = to, .length = radius, .layers = layers};
    return ask(client, &(struct outgoing){"scene.sweep", write_sweep, &query}, out_hit, out_error);
}

/* scene.mesh. The arrays are read, and the mesh is built, off the loop. */
#include "alloc.h"
#include "call.h"
#include "space_parameters.h"
#include "xr_session.h"

enum {
    MAX_MESH_VERTICES = 3 * MAX_MESH_TRIANGLES,
};

struct mesh_errand {
    struct errand errand;
    msgpack_zone zone; /* holds the two arrays */
    msgpack_object_array vertices;
    msgpack_object_array triangles;
    int64_t id;
    struct mesh *mesh;
    struct failure failure;
};

static bool read_vertices(msgpack_object_array list, float *out_vertices, struct failure *failure)
{
    for (uint32_t i = 0; i < list.size; i++) {
        if (!read_coordinate(&list.ptr[i], "vertices", &out_vertices[i], failure)) {
            failure_append(failure, " (vertex %u)", i / 3);
            return false;
        }
    }
    return true;
}

static bool read_triangles(msgpack_object_array list, uint32_t *out_indices,
                           struct failure *failure)
{
    for (uint32_t i = 0; i < list.size; i++) {
        int64_t index;
        if (!object_to_integer(&list.ptr[i], &index) || index < 0 || index > UINT32_MAX)
            return fail(failure, FAILURE_INVALID,
                        "\"triangles\": an index counts vertices from 0 (triangle %u)", i / 3);
        out_indices[i] = (uint32_t)index;
    }
    return true;
}

static void build(struct job *job)
{
    struct mesh_errand *errand = (struct mesh_errand *)job;
    float *vertices = alloc_zeroed(errand->vertices.size, sizeof *vertices);
    uint32_t *indices = alloc_zeroed(errand->triangles.size, sizeof *indices);
    bool valid = read_vertices(errand->vertices, vertices, &errand->failure) &&
                 read_triangles(errand->triangles, indices, &errand->failure);
    msgpack_zone_destroy(&errand->zone);
    if (valid)
        errand->mesh = mesh_create(vertices, errand->vertices.size / 3, indices,
                                   errand->triangles.size / 3, &errand->failure);
    free(indices);
    free(vertices);
}

static void destroy(void *data)
{
    struct mesh_errand *errand = data;
    mesh_destroy(errand->mesh);
    free(errand);
}

static bool conclude(struct call *call)
{
    struct mesh_errand *errand = (struct mesh_errand *)call->connection->errand;
    call->connection->errand = NULL;
    *call->failure = errand->failure;
    bool taken = errand->mesh && scene_set_mesh(xr_session_of(call->session)->scene, errand->id,
                                                errand->mesh, call->failure);
    if (taken)
        errand->mesh = NULL;
    errand_release(&errand->errand);
    return taken;
}

static msgpack_object_array take_triples(struct parameters *parameters, const char *key,
                                         uint32_t max_count)
{
    parameters_require(parameters, key);
    const msgpack_object_array *list = parameters_list(parameters, key, UINT32_MAX);
    if (list && list->size % 3 != 0)
        fail(parameters->failure, FAILURE_INVALID,
             "\"%s\" must be a flat array with a multiple of 3 numbers, not %u", key, list->size);
    else if (list && list->size / 3 > max_count)
        fail(parameters->failure, FAILURE_LIMIT, "a mesh has more than the limit of %u million %s",
             max_count / 1000000, key);
    return list ? *list : (msgpack_object_array){0};
}

static bool set_mesh(struct call *call)
{
    parameters_require(call->parameters, "mesh");
    const msgpack_object *given = parameters_object(call->parameters, "mesh");
    msgpack_object_array vertices = take_triples(call->parameters, "vertices", MAX_MESH_VERTICES);
    msgpack_object_array indices = take_triples(call->parameters, "triangles", MAX_MESH_TRIANGLES);
    int64_t id;
    if (!parameters_check(call->parameters) || !read_id(given, "mesh", &id, call->failure))
        return false;
    if (vertices.size == 0 && indices.size == 0)
        return scene_set_mesh(xr_session_of(call->session)->scene, id, NULL, call->failure);
    if (indices.size == 0)
        return fail(call->failure, FAILURE_INVALID, "a mesh needs at least one triangle");

    struct mesh_errand *errand = alloc_zeroed(1, sizeof *errand);
    errand->id = id;
    errand->vertices = vertices;
    errand->triangles = indices;
    inbox_take_values(&call->connection->inbox, &errand->zone);
    call->connection->errand = &errand->errand;
    call->connection->resume = conclude;
    errand_start(&errand->errand, call->service->session_host.jobs, build, destroy);
    return true;
}

const struct method mesh_methods[] = {
    {"scene.mesh", set_mesh, NEEDS_SESSION},
    {0},
};

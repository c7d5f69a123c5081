/* scene.mesh. The arrays are read, and the mesh is built, off the loop. */
#include "alloc.h"
#include "space_parameters.h"
#include "xr_method_tables.h"
#include "xr_session.h"

enum {
    MAX_MESH_VERTICES = 3 * MAX_MESH_TRIANGLES,
};

struct mesh_job {
    struct call_job base;
    msgpack_zone zone; /* holds the two arrays */
    msgpack_object_array vertices;
    msgpack_object_array triangles;
    int64_t id;
    struct mesh *mesh; /* NULL until it is built, and once the scene has it */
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

static bool build(struct call_job *base, struct failure *failure)
{
    struct mesh_job *job = (struct mesh_job *)base;
    float *vertices = alloc_zeroed(job->vertices.size, sizeof *vertices);
    uint32_t *indices = alloc_zeroed(job->triangles.size, sizeof *indices);
    bool is_valid = read_vertices(job->vertices, vertices, failure) &&
                    read_triangles(job->triangles, indices, failure);
    msgpack_zone_destroy(&job->zone);
    if (is_valid)
        job->mesh = mesh_create(vertices, job->vertices.size / 3, indices, job->triangles.size / 3,
                                failure);
    free(indices);
    free(vertices);
    return job->mesh != NULL;
}

static void finish(struct call_job *job)
{
    mesh_destroy(((struct mesh_job *)job)->mesh);
}

static bool conclude(struct call_job *base, struct call *call)
{
    struct mesh_job *job = (struct mesh_job *)base;
    if (!job->mesh)
        return false;
    if (!scene_set_mesh(xr_session_of(call->session)->scene, job->id, job->mesh, call->failure))
        return false;
    job->mesh = NULL;
    return true;
}

static bool check_triples(struct call *call, const char *key, uint32_t max_count)
{
    uint32_t size = parameters_list(call->parameters, key)->size;
    if (size % 3 != 0)
        return fail(call->failure, FAILURE_INVALID,
                    "\"%s\" must be a flat array with a multiple of 3 numbers, not %u", key, size);
    if (size / 3 > max_count)
        return fail(call->failure, FAILURE_LIMIT, "a mesh has more than the limit of %u million %s",
                    max_count / 1000000, key);
    return true;
}

static bool set_mesh(struct call *call)
{
    int64_t id = 0;
    if (!check_triples(call, "vertices", MAX_MESH_VERTICES) ||
        !check_triples(call, "triangles", MAX_MESH_TRIANGLES) ||
        !parameters_id(call->parameters, "mesh", &id))
        return false;
    const msgpack_object_array *vertices = parameters_list(call->parameters, "vertices");
    const msgpack_object_array *indices = parameters_list(call->parameters, "triangles");
    if (vertices->size == 0 && indices->size == 0)
        return scene_set_mesh(xr_session_of(call->session)->scene, id, NULL, call->failure);
    if (indices->size == 0)
        return fail(call->failure, FAILURE_INVALID, "a mesh needs at least one triangle");

    struct mesh_job *job = alloc_zeroed(1, sizeof *job);
    job->base.work = build;
    job->base.conclude = conclude;
    job->base.finish = finish;
    job->id = id;
    job->vertices = *vertices;
    job->triangles = *indices;
    inbox_take_values(&call->connection->inbox, &job->zone);
    return call_run_job(call, &job->base);
}

const struct method mesh_methods[] = {
    {"scene.mesh", set_mesh},
    {0},
};

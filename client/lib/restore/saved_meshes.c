#include "saved_meshes.h"

#include <assert.h>
#include <stdlib.h>

struct saved_mesh {
    struct id_link link;
    LIST_ENTRY(saved_mesh) in_list;
    bool has_id;
    size_t references; /* one for each node that has it, and one for its id */
    size_t vertices_size;
    size_t triangles_size;
    char packed[]; /* both arrays, as they go on the wire */
};

static struct saved_mesh *pack(const msgpack_object *vertices, const msgpack_object *triangles)
{
    struct writer writer = {0};
    writer_object(&writer, NULL, vertices);
    size_t vertices_size = buffer_size(&writer.buffer);
    writer_object(&writer, NULL, triangles);
    size_t size = buffer_size(&writer.buffer);

    struct saved_mesh *mesh = NULL;
    if (!writer.buffer.failed)
        mesh = malloc(sizeof *mesh + size);
    if (mesh) {
        *mesh = (struct saved_mesh){.vertices_size = vertices_size,
                                    .triangles_size = size - vertices_size};
        memcpy(mesh->packed, writer.buffer.memory, size);
    }
    buffer_finish(&writer.buffer);
    return mesh;
}

static void remove_id(struct saved_meshes *meshes, int64_t id)
{
    struct saved_mesh *mesh = saved_meshes_find(meshes, id);
    if (!mesh)
        return;
    id_index_remove(&meshes->by_id, &mesh->link);
    mesh->has_id = false;
    saved_mesh_release(mesh);
}

enum save_result saved_meshes_set(struct saved_meshes *meshes, const msgpack_object *parameters)
{
    const msgpack_object *vertices = object_get(parameters, "vertices");
    const msgpack_object *triangles = object_get(parameters, "triangles");
    int64_t id;
    if (!object_to_integer(object_get(parameters, "mesh"), &id) || !object_is_list(vertices) ||
        !object_is_list(triangles))
        return SAVE_BAD_MESH;
    if (vertices->via.array.size == 0 && triangles->via.array.size == 0) {
        remove_id(meshes, id);
        return SAVE_DONE;
    }
    if (!id_index_reserve(&meshes->by_id))
        return SAVE_NO_MEMORY;
    struct saved_mesh *mesh = pack(vertices, triangles);
    if (!mesh)
        return SAVE_NO_MEMORY;
    remove_id(meshes, id);
    mesh->link.id = id;
    mesh->has_id = true;
    mesh->references = 1;
    id_index_add(&meshes->by_id, &mesh->link);
    LIST_INSERT_HEAD(&meshes->list, mesh, in_list);
    return SAVE_DONE;
}

struct saved_mesh *saved_meshes_find(const struct saved_meshes *meshes, int64_t id)
{
    return id_index_find(&meshes->by_id, id);
}

void saved_mesh_hold(struct saved_mesh *mesh)
{
    if (mesh)
        mesh->references++;
}

void saved_mesh_release(struct saved_mesh *mesh)
{
    if (!mesh)
        return;
    assert(mesh->references > 0);
    mesh->references--;
    if (mesh->references > 0)
        return;
    LIST_REMOVE(mesh, in_list);
    free(mesh);
}

int64_t saved_mesh_id(const struct saved_mesh *mesh)
{
    return mesh->link.id;
}

static void begin_call(struct writer *writer, const struct saved_mesh *mesh)
{
    writer_begin_notification(writer, "scene.mesh");
    writer_begin_map(writer, NULL);
    writer_integer(writer, "mesh", mesh->link.id);
}

static int64_t spare_id_after(const struct saved_meshes *meshes, int64_t id)
{
    do
        id++;
    while (saved_meshes_find(meshes, id));
    return id;
}

void saved_meshes_write(struct saved_meshes *meshes, struct writer *writer)
{
    int64_t spare = 0;
    for (struct saved_mesh *mesh = LIST_FIRST(&meshes->list); mesh;
         mesh = LIST_NEXT(mesh, in_list)) {
        if (!mesh->has_id) {
            spare = spare_id_after(meshes, spare);
            mesh->link.id = spare;
        }
        begin_call(writer, mesh);
        writer_packed(writer, "vertices", mesh->packed, mesh->vertices_size);
        writer_packed(writer, "triangles", mesh->packed + mesh->vertices_size,
                      mesh->triangles_size);
        writer_end(writer);
    }
}

void saved_meshes_write_removals(const struct saved_meshes *meshes, struct writer *writer)
{
    for (struct saved_mesh *mesh = LIST_FIRST(&meshes->list); mesh;
         mesh = LIST_NEXT(mesh, in_list)) {
        if (mesh->has_id)
            continue;
        begin_call(writer, mesh);
        writer_floats(writer, "vertices", NULL, 0);
        writer_floats(writer, "triangles", NULL, 0);
        writer_end(writer);
    }
}

void saved_meshes_finish(struct saved_meshes *meshes)
{
    for (struct saved_mesh *mesh = LIST_FIRST(&meshes->list), *next; mesh; mesh = next) {
        next = LIST_NEXT(mesh, in_list);
        free(mesh);
    }
    id_index_finish(&meshes->by_id);
}

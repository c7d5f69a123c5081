#include "mesh_copy.h"

#include <stdlib.h>

struct kept_mesh {
    struct id_link link;
    LIST_ENTRY(kept_mesh) in_list;
    bool named;
    size_t holders; /* its id is one */
    size_t vertices_size;
    size_t triangles_size;
    char packed[]; /* both arrays, as they go on the wire */
};

static bool is_list(const msgpack_object *object)
{
    return object && object->type == MSGPACK_OBJECT_ARRAY;
}

static struct kept_mesh *pack(const msgpack_object *vertices, const msgpack_object *triangles)
{
    struct writer writer = {0};
    writer_object(&writer, NULL, vertices);
    size_t vertices_size = buffer_size(&writer.buffer);
    writer_object(&writer, NULL, triangles);
    size_t size = buffer_size(&writer.buffer);

    struct kept_mesh *mesh = writer.buffer.failed ? NULL : malloc(sizeof *mesh + size);
    if (mesh) {
        *mesh = (struct kept_mesh){.vertices_size = vertices_size,
                                   .triangles_size = size - vertices_size};
        memcpy(mesh->packed, writer.buffer.memory, size);
    }
    buffer_finish(&writer.buffer);
    return mesh;
}

static void forget(struct mesh_copy *copy, int64_t id)
{
    struct kept_mesh *mesh = mesh_copy_find(copy, id);
    if (!mesh)
        return;
    id_table_remove(&copy->named, &mesh->link);
    mesh->named = false;
    kept_mesh_release(mesh);
}

bool mesh_copy_set(struct mesh_copy *copy, const msgpack_object *parameters)
{
    const msgpack_object *vertices = object_get(parameters, "vertices");
    const msgpack_object *triangles = object_get(parameters, "triangles");
    int64_t id;
    if (!object_to_integer(object_get(parameters, "mesh"), &id) || !is_list(vertices) ||
        !is_list(triangles))
        return true;
    if (vertices->via.array.size == 0 && triangles->via.array.size == 0) {
        forget(copy, id);
        return true;
    }
    struct kept_mesh *mesh = id_table_reserve(&copy->named) ? pack(vertices, triangles) : NULL;
    if (!mesh)
        return false;
    forget(copy, id);
    mesh->link.id = id;
    mesh->named = true;
    mesh->holders = 1;
    id_table_add(&copy->named, &mesh->link);
    LIST_INSERT_HEAD(&copy->list, mesh, in_list);
    return true;
}

struct kept_mesh *mesh_copy_find(const struct mesh_copy *copy, int64_t id)
{
    return id_table_find(&copy->named, id);
}

void kept_mesh_hold(struct kept_mesh *mesh)
{
    if (mesh)
        mesh->holders++;
}

void kept_mesh_release(struct kept_mesh *mesh)
{
    if (!mesh || --mesh->holders > 0)
        return;
    LIST_REMOVE(mesh, in_list);
    free(mesh);
}

int64_t kept_mesh_id(const struct kept_mesh *mesh)
{
    return mesh->link.id;
}

static void begin_call(struct writer *writer, const struct kept_mesh *mesh)
{
    writer_begin_notification(writer, "scene.mesh");
    writer_begin_map(writer, NULL);
    writer_integer(writer, "mesh", mesh->link.id);
}

static int64_t spare_id_after(const struct mesh_copy *copy, int64_t id)
{
    do
        id++;
    while (mesh_copy_find(copy, id));
    return id;
}

void mesh_copy_begin_replay(struct mesh_copy *copy, struct writer *writer)
{
    int64_t spare = 0;
    for (struct kept_mesh *mesh = LIST_FIRST(&copy->list); mesh; mesh = LIST_NEXT(mesh, in_list)) {
        if (!mesh->named)
            mesh->link.id = spare = spare_id_after(copy, spare);
        begin_call(writer, mesh);
        writer_packed(writer, "vertices", mesh->packed, mesh->vertices_size);
        writer_packed(writer, "triangles", mesh->packed + mesh->vertices_size,
                      mesh->triangles_size);
        writer_end(writer);
    }
}

void mesh_copy_end_replay(const struct mesh_copy *copy, struct writer *writer)
{
    for (struct kept_mesh *mesh = LIST_FIRST(&copy->list); mesh; mesh = LIST_NEXT(mesh, in_list)) {
        if (mesh->named)
            continue;
        begin_call(writer, mesh);
        writer_floats(writer, "vertices", NULL, 0);
        writer_floats(writer, "triangles", NULL, 0);
        writer_end(writer);
    }
}

void mesh_copy_finish(struct mesh_copy *copy)
{
    for (struct kept_mesh *mesh = LIST_FIRST(&copy->list), *next; mesh; mesh = next) {
        next = LIST_NEXT(mesh, in_list);
        free(mesh);
    }
    id_table_finish(&copy->named);
}

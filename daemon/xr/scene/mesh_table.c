/* The meshes of a scene. Each lives for as long as an id or a node refers to it. */
#include "scene_node.h"

#include <inttypes.h>

struct mesh *scene_hold_mesh(struct scene *scene, int64_t id, struct failure *failure)
{
    struct mesh *mesh = id_map_get(&scene->meshes, id);
    if (mesh)
        mesh->users++;
    else
        fail(failure, FAILURE_NOT_FOUND, "there is no mesh %" PRId64, id);
    return mesh;
}

void scene_use_jobs(struct scene *scene, struct job_queue *jobs)
{
    scene->jobs = jobs;
}

static void destroy_mesh(void *mesh)
{
    mesh_destroy(mesh);
}

void scene_release_mesh(struct scene *scene, struct mesh *mesh)
{
    if (!mesh || --mesh->users > 0)
        return;
    scene->triangle_count -= mesh->triangle_count;
    if (scene->jobs)
        job_dispose(scene->jobs, destroy_mesh, mesh);
    else
        mesh_destroy(mesh);
}

static bool check_room(const struct scene *scene, const struct mesh *mesh, const struct mesh *old,
                       struct failure *failure)
{
    size_t freed = 0;
    if (old && old->users == 1)
        freed = old->triangle_count;
    if (scene->triangle_count - freed + mesh->triangle_count > MAX_SCENE_TRIANGLES)
        return fail(failure, FAILURE_LIMIT, "a scene can have at most %d triangles",
                    MAX_SCENE_TRIANGLES);
    if (!old && scene->meshes.count == MAX_MESHES)
        return fail(failure, FAILURE_LIMIT, "a scene can have at most %d meshes", MAX_MESHES);
    return true;
}

bool scene_set_mesh(struct scene *scene, int64_t id, struct mesh *mesh, struct failure *failure)
{
    struct mesh *old = id_map_get(&scene->meshes, id);
    if (id <= 0)
        return fail(failure, FAILURE_INVALID, "a mesh's id must be positive, not %" PRId64, id);
    if (!mesh && !old)
        return fail(failure, FAILURE_NOT_FOUND, "there is no mesh %" PRId64, id);
    if (mesh && !check_room(scene, mesh, old, failure))
        return false;
    if (old) {
        id_map_remove(&scene->meshes, id);
        scene_release_mesh(scene, old);
    }
    if (mesh) {
        id_map_add(&scene->meshes, id, mesh);
        mesh->users = 1;
        scene->triangle_count += mesh->triangle_count;
    }
    return true;
}

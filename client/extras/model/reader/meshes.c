#include "meshes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "nodes.h"
#include "soup.h"

static const float SAME = 1e-5F;         /* a part of a size, or metres */
static const float LARGEST_SCALE = 1000; /* of an instance, and the inverse of the smallest */

/* The last mesh that was made of one of the file's. */
struct original {
    const struct source *source;
    struct mesh *mesh;
};

static bool has_same_parts(const struct aiNode *a, const struct aiNode *b)
{
    return a->mNumMeshes == b->mNumMeshes &&
           memcmp(a->mMeshes, b->mMeshes, a->mNumMeshes * sizeof *a->mMeshes) == 0;
}

/* Returns false unless the matrix is only a scale. */
static bool find_scale(mat4s matrix, vec3s *out_scale)
{
    for (int column = 0; column < 4; column++) {
        float size = fabsf(matrix.raw[column][column]);
        if (!(size <= LARGEST_SCALE && size >= 1 / LARGEST_SCALE))
            return false;
        for (int row = 0; row < 3; row++) {
            if (row != column && !(fabsf(matrix.raw[column][row]) <= SAME * size))
                return false;
        }
    }
    for (int i = 0; i < 3; i++) {
        out_scale->raw[i] = matrix.raw[i][i];
        if (fabsf(matrix.raw[i][i] - 1) <= SAME)
            out_scale->raw[i] = 1;
    }
    return true;
}

/* An instance may have a scale of its own, as long as nothing else would inherit it. */
static bool share(struct node *node, const struct source *source, const struct original *original)
{
    if (!original->mesh || !has_same_parts(source->meshes, original->source->meshes))
        return false;
    mat4s difference =
        glms_mat4_mul(source->frame_from_own, glms_mat4_inv(original->source->frame_from_own));
    vec3s scale;
    if (!find_scale(difference, &scale))
        return false;
    if (!glms_vec3_eq(scale, 1) &&
        (source->has_children || source->is_handle || node_is_control(node)))
        return false;
    node->scale = scale;
    node->mesh = original->mesh;
    return true;
}

/*
 * Adds a node for a part of a mesh. It has the name and traits of the whole mesh's node, but no
 * role of its own if it hangs from a control.
 */
static struct node *add_piece(struct loader *loader, size_t parent, size_t whole)
{
    struct node *piece = nodes_add(loader, parent, loader->model->nodes[whole].name);
    if (!piece)
        return NULL;
    bool joins_control = parent != whole && piece->traits.is_worked;
    piece->traits = loader->model->nodes[whole].traits;
    if (joins_control)
        piece->traits.role = INTERACT_ROLE_OBSTACLE;
    return piece;
}

static bool split_into_meshes(struct loader *loader, struct soup *soup,
                              struct original *out_original)
{
    const struct source *source = &loader->sources[soup->source];
    while (soup->taken < soup->triangle_count) {
        if (++loader->mesh_count > MAX_MESHES)
            return loader_fail(loader, "limit", NULL, "it has more than the limit of %d meshes",
                               MAX_MESHES);
        const struct source *carrier = &loader->sources[soup->triangles[soup->taken].carrier];
        mat4s frame_from_soup = source->frame_from_own;
        if (soup->is_skinned)
            frame_from_soup = glms_mat4_inv(carrier->root_from_frame);
        struct mesh *mesh = soup_take(loader, soup, frame_from_soup);
        if (!mesh)
            return false;
        struct node *node = &loader->model->nodes[source->node];
        if (carrier != source || node->mesh)
            node = add_piece(loader, carrier->node, source->node);
        if (!node)
            return false;
        node->mesh = mesh;
        if (!soup->is_skinned && mesh->triangle_count == soup->triangle_count)
            *out_original = (struct original){source, mesh};
    }
    return true;
}

static bool give_meshes(struct loader *loader, size_t index, struct original *originals)
{
    const struct source *source = &loader->sources[index];
    if (source->meshes->mNumMeshes == 0)
        return true;
    struct original *original = &originals[source->meshes->mMeshes[0]];
    if (share(&loader->model->nodes[source->node], source, original))
        return true;
    struct soup soup = {.source = index};
    bool given = soup_gather(loader, &soup) && split_into_meshes(loader, &soup, original);
    soup_finish(&soup);
    return given;
}

bool meshes_build(struct loader *loader)
{
    struct original *originals = calloc(loader->scene->mNumMeshes + 1, sizeof *originals);
    if (!originals)
        return loader_out_of_memory(loader);
    bool built = true;
    for (size_t i = ROOT + 1; built && i < loader->source_count; i++)
        built = give_meshes(loader, i, originals);
    free(originals);

    for (size_t i = loader->model->node_count; built && i-- > 0;) {
        const struct node *node = &loader->model->nodes[i];
        if (node->mesh)
            node->mesh->first_node = i;
        if (node->mesh && !node->traits.only_drawn)
            node->mesh->first_collider = i;
    }
    return built;
}

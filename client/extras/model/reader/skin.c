/*
 * Colliders do not bend, so each triangle of a skinned mesh goes with the bone that moves it most.
 */
#include "soup.h"

static void pull(struct vertex *vertex, const struct aiVector3D *own, const mat4s *matrix,
                 bool mirrored, size_t carrier, float weight)
{
    vec3s placed = glms_mat4_mulv3(*matrix, (vec3s){{own->x, own->y, own->z}}, 1);
    vertex->total += weight;
    vertex->position = vertex->total == weight
                           ? placed
                           : glms_vec3_lerp(vertex->position, placed, weight / vertex->total);
    if (weight > vertex->weight) {
        vertex->weight = weight;
        vertex->carrier = carrier;
        vertex->mirrored = mirrored;
    }
}

void skin_place(const struct loader *loader, size_t source, const struct aiMesh *mesh,
                struct vertex *out_vertices)
{
    const struct source *skinned = &loader->sources[source];
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        size_t carrier = loader->gltf ? gltf_find_bone(loader, skinned, i)
                                      : fbx_find_bone(loader, skinned, bone);
        if (carrier == ROOT)
            continue;
        mat4s bone_from_mesh = loader->gltf ? matrix_from_assimp(&bone->mOffsetMatrix)
                                            : fbx_bone_from_mesh(loader, skinned, bone);
        mat4s matrix = glms_mat4_mul(root_from_own(&loader->sources[carrier]), bone_from_mesh);
        bool mirrored = glms_mat4_det(matrix) < 0;
        for (unsigned j = 0; j < bone->mNumWeights; j++) {
            struct aiVertexWeight share = bone->mWeights[j];
            if (share.mVertexId < mesh->mNumVertices && share.mWeight > 0)
                pull(&out_vertices[share.mVertexId], &mesh->mVertices[share.mVertexId], &matrix,
                     mirrored, carrier, share.mWeight);
        }
    }
    mat4s matrix = root_from_own(skinned);
    bool mirrored = glms_mat4_det(matrix) < 0;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        if (out_vertices[i].total == 0)
            pull(&out_vertices[i], &mesh->mVertices[i], &matrix, mirrored, source, 1);
    }
}

const struct vertex *skin_leading_corner(const struct vertex *vertices, const uint32_t corners[3])
{
    const struct vertex *a = &vertices[corners[0]];
    const struct vertex *b = &vertices[corners[1]];
    const struct vertex *c = &vertices[corners[2]];
    if (a->carrier == b->carrier || a->carrier == c->carrier)
        return a;
    if (b->carrier == c->carrier)
        return b;
    const struct vertex *stronger = a->weight >= b->weight ? a : b;
    return stronger->weight >= c->weight ? stronger : c;
}

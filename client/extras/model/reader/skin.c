#include "skin.h"

#include "fbx.h"
#include "gltf.h"

static void add_bone_weight(struct vertex *vertex, const struct aiVector3D *own,
                            const mat4s *matrix, bool mirrored, size_t carrier, float weight)
{
    vec3s placed = glms_mat4_mulv3(*matrix, (vec3s){{own->x, own->y, own->z}}, 1);
    vertex->total += weight;
    if (vertex->total == weight)
        vertex->position = placed;
    else
        vertex->position = glms_vec3_lerp(vertex->position, placed, weight / vertex->total);
    if (weight > vertex->weight) {
        vertex->weight = weight;
        vertex->carrier = carrier;
        vertex->mirrored = mirrored;
    }
}

static size_t find_bone(const struct loader *loader, const struct source *skinned,
                        const struct aiMesh *mesh, unsigned index)
{
    if (loader->gltf)
        return gltf_find_bone(loader, skinned, index);
    return fbx_find_bone(loader, skinned, mesh->mBones[index]);
}

static mat4s bone_from_mesh(const struct loader *loader, const struct source *skinned,
                            const struct aiBone *bone)
{
    if (loader->gltf)
        return matrix_from_assimp(&bone->mOffsetMatrix);
    return fbx_bone_from_mesh(loader, skinned, bone);
}

void skin_place(const struct loader *loader, size_t source, const struct aiMesh *mesh,
                struct vertex *out_vertices)
{
    const struct source *skinned = &loader->sources[source];
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        size_t carrier = find_bone(loader, skinned, mesh, i);
        if (carrier == ROOT)
            continue;
        mat4s matrix = glms_mat4_mul(root_from_own(&loader->sources[carrier]),
                                     bone_from_mesh(loader, skinned, bone));
        bool mirrored = glms_mat4_det(matrix) < 0;
        for (unsigned j = 0; j < bone->mNumWeights; j++) {
            struct aiVertexWeight share = bone->mWeights[j];
            if (share.mVertexId < mesh->mNumVertices && share.mWeight > 0)
                add_bone_weight(&out_vertices[share.mVertexId], &mesh->mVertices[share.mVertexId],
                                &matrix, mirrored, carrier, share.mWeight);
        }
    }
    mat4s matrix = root_from_own(skinned);
    bool mirrored = glms_mat4_det(matrix) < 0;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        if (out_vertices[i].total == 0)
            add_bone_weight(&out_vertices[i], &mesh->mVertices[i], &matrix, mirrored, source, 1);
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

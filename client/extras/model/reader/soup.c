#include "soup.h"

#include <assimp/material.h>
#include <math.h>
#include <stdlib.h>

#include "skin.h"

enum {
    /* With a million triangles, as many as fit a line of a recording. */
    MAX_MESH_VERTICES = 750000,
};

static const struct aiMesh *part_of(const struct loader *loader, const struct soup *soup, size_t i)
{
    return loader->scene->mMeshes[loader->sources[soup->source].meshes->mMeshes[i]];
}

static const char *name_of(const struct loader *loader, const struct soup *soup)
{
    return loader->model->nodes[loader->sources[soup->source].node].name;
}

static bool has_triangles(const struct aiMesh *part)
{
    return part->mVertices && part->mPrimitiveTypes & aiPrimitiveType_TRIANGLE;
}

static uint32_t to_srgb(float linear)
{
    float level = 12.92F * linear;
    if (linear > 0.0031308F)
        level = 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
    return (uint32_t)lroundf(255 * fminf(fmaxf(level, 0), 1));
}

static uint32_t color_of(const struct aiScene *scene, const struct aiMesh *part)
{
    struct aiColor4D color = {1, 1, 1, 1};
    if (part->mMaterialIndex < scene->mNumMaterials)
        aiGetMaterialColor(scene->mMaterials[part->mMaterialIndex], AI_MATKEY_COLOR_DIFFUSE,
                           &color);
    return to_srgb(color.r) << 16 | to_srgb(color.g) << 8 | to_srgb(color.b);
}

static void turn_over(uint32_t corners[3])
{
    uint32_t last = corners[2];
    corners[2] = corners[1];
    corners[1] = last;
}

static bool gather_part(struct loader *loader, struct soup *soup, const struct aiMesh *part)
{
    struct vertex *vertices = soup->vertices + soup->vertex_count;
    if (soup->is_skinned)
        skin_place(loader, soup->source, part, vertices);
    for (unsigned i = 0; !soup->is_skinned && i < part->mNumVertices; i++) {
        const struct aiVector3D *own = &part->mVertices[i];
        vertices[i] = (struct vertex){{{own->x, own->y, own->z}}, .carrier = soup->source};
    }

    uint32_t color = color_of(loader->scene, part);
    for (const struct aiFace *face = part->mFaces; face < part->mFaces + part->mNumFaces; face++) {
        if (face->mNumIndices != 3)
            continue;
        struct triangle triangle = {.color = color, .order = (uint32_t)soup->triangle_count};
        for (int i = 0; i < 3; i++) {
            if (face->mIndices[i] >= part->mNumVertices)
                return loader_fail(loader, "invalid", name_of(loader, soup),
                                   "a triangle has a vertex that its mesh lacks");
            triangle.corners[i] = (uint32_t)soup->vertex_count + face->mIndices[i];
        }
        const struct vertex *leader = skin_leading_corner(soup->vertices, triangle.corners);
        triangle.carrier = (uint32_t)leader->carrier;
        if (leader->mirrored)
            turn_over(triangle.corners);
        soup->triangles[soup->triangle_count++] = triangle;
    }
    soup->vertex_count += part->mNumVertices;
    return true;
}

static int by_carrier(const void *first, const void *second)
{
    const struct triangle *a = first;
    const struct triangle *b = second;
    if (a->carrier != b->carrier)
        return (int)a->carrier - (int)b->carrier;
    return (int)a->order - (int)b->order;
}

bool soup_gather(struct loader *loader, struct soup *soup)
{
    size_t part_count = loader->sources[soup->source].meshes->mNumMeshes;
    size_t vertex_count = 0;
    size_t face_count = 0;
    for (size_t i = 0; i < part_count; i++) {
        const struct aiMesh *part = part_of(loader, soup, i);
        if (has_triangles(part)) {
            vertex_count += part->mNumVertices;
            face_count += part->mNumFaces;
            soup->is_skinned |= part->mNumBones > 0;
        }
    }
    loader->triangle_count += face_count;
    if (loader->triangle_count > MAX_SCENE_TRIANGLES)
        return loader_fail(loader, "limit", NULL,
                           "it has more than the limit of 8 million triangles");
    soup->vertices = calloc(vertex_count + 1, sizeof *soup->vertices);
    soup->triangles = calloc(face_count + 1, sizeof *soup->triangles);
    if (!soup->vertices || !soup->triangles)
        return loader_out_of_memory(loader);
    for (size_t i = 0; i < part_count; i++) {
        const struct aiMesh *part = part_of(loader, soup, i);
        if (has_triangles(part) && !gather_part(loader, soup, part))
            return false;
    }
    if (soup->is_skinned)
        qsort(soup->triangles, soup->triangle_count, sizeof *soup->triangles, by_carrier);
    return true;
}

void soup_finish(struct soup *soup)
{
    free(soup->vertices);
    free(soup->triangles);
}

/* Counts what goes into the mesh, and gives each vertex its index there. */
static void choose(struct soup *soup, struct mesh *mesh)
{
    const struct triangle *first = &soup->triangles[soup->taken];
    for (const struct triangle *triangle = first;
         triangle < soup->triangles + soup->triangle_count && triangle->carrier == first->carrier &&
         mesh->triangle_count < MAX_MESH_TRIANGLES && mesh->vertex_count + 3 <= MAX_MESH_VERTICES;
         triangle++, mesh->triangle_count++) {
        for (int i = 0; i < 3; i++) {
            struct vertex *vertex = &soup->vertices[triangle->corners[i]];
            if (vertex->mesh != mesh)
                vertex->index = (uint32_t)mesh->vertex_count++;
            vertex->mesh = mesh;
        }
    }
}

static bool fill(struct loader *loader, struct soup *soup, struct mesh *mesh, mat4s frame_from_soup)
{
    bool mirrored = glms_mat4_det(frame_from_soup) < 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const struct triangle *triangle = &soup->triangles[soup->taken++];
        for (int corner = 0; corner < 3; corner++) {
            const struct vertex *vertex = &soup->vertices[triangle->corners[corner]];
            vec3s position = glms_mat4_mulv3(frame_from_soup, vertex->position, 1);
            if (!glms_vec3_isvalid(position))
                return loader_fail(loader, "invalid", name_of(loader, soup),
                                   "a vertex is not a finite number");
            if (glms_vec3_max(glms_vec3_abs(position)) > MAX_COORDINATE)
                return loader_fail(loader, "limit", name_of(loader, soup),
                                   "a vertex is further off than the limit of 1,000 km");
            glm_vec3_copy(position.raw, &mesh->vertices[3 * vertex->index]);
            mesh->triangles[3 * i + corner] = vertex->index;
        }
        if (mirrored)
            turn_over(&mesh->triangles[3 * i]);
        mesh->colors[i] = triangle->color;
    }
    return true;
}

struct mesh *soup_take(struct loader *loader, struct soup *soup, mat4s frame_from_soup)
{
    struct mesh *mesh = model_add_mesh(loader->model);
    if (!mesh) {
        loader_out_of_memory(loader);
        return NULL;
    }
    choose(soup, mesh);
    mesh->vertices = calloc(mesh->vertex_count, 3 * sizeof *mesh->vertices);
    mesh->triangles = calloc(mesh->triangle_count, 3 * sizeof *mesh->triangles);
    mesh->colors = calloc(mesh->triangle_count, sizeof *mesh->colors);
    if (!mesh->vertices || !mesh->triangles || !mesh->colors) {
        loader_out_of_memory(loader);
        return NULL;
    }
    if (!fill(loader, soup, mesh, frame_from_soup))
        return NULL;
    return mesh;
}

#include "loader.h"

#include <stdlib.h>

bool loader_out_of_memory(struct loader *loader)
{
    loader_fail(loader, "no_memory", NULL, "out of memory");
    return false;
}

void *loader_grow(struct loader *loader, void *list, size_t count, size_t item_size)
{
    if (count == MAX_NODES) {
        loader_fail(loader, "limit", NULL, "it has more than the limit of %d nodes", MAX_NODES);
        return NULL;
    }
    bool is_full = (count & (count - 1)) == 0; /* its room is always a power of two */
    if (!is_full)
        return list;
    size_t capacity = 2 * count;
    if (capacity == 0)
        capacity = 1;
    void *grown = reallocarray(list, capacity, item_size);
    if (!grown)
        loader_out_of_memory(loader);
    return grown;
}

struct source *loader_add_source(struct loader *loader, size_t parent, const char *name,
                                 mat4s parent_from_own)
{
    struct source *sources =
        loader_grow(loader, loader->sources, loader->source_count, sizeof *sources);
    if (!sources)
        return NULL;
    loader->sources = sources;
    struct source *source = &sources[loader->source_count++];
    *source = (struct source){
        .parent = parent,
        .name = name,
        .parent_from_own = parent_from_own,
        .parent_from_pivot = parent_from_own,
        .parent_from_artists_pivot = parent_from_own,
    };
    sources[parent].has_children = true;
    return source;
}

mat4s matrix_from_assimp(const struct aiMatrix4x4 *m)
{
    return (mat4s){{{m->a1, m->b1, m->c1, 0},
                    {m->a2, m->b2, m->c2, 0},
                    {m->a3, m->b3, m->c3, 0},
                    {m->a4, m->b4, m->c4, 1}}};
}

mat4s root_from_own(const struct source *source)
{
    return glms_mat4_mul(source->root_from_frame, source->frame_from_own);
}

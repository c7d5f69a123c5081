/* Valve's KeyValues text: it gives a sound tree or a cause. */
#include <stdlib.h>

#include "fuzz.h"
#include "vdf.h"

static void check_block(const struct vdf *block, int depth)
{
    if (depth > VDF_MAX_DEPTH)
        abort();
    for (const struct vdf *node = block->children; node; node = node->next) {
        if (node->line < block->line || (node->text && node->children))
            abort();
        if (!vdf_find(block, node->key))
            abort();
        if (!node->text)
            check_block(node, depth + 1);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct vdf_error error = {0};
    struct vdf *root = vdf_parse((const char *)bytes, size, &error);
    if (root)
        check_block(root, 0);
    else if (!*error.message)
        abort();
    vdf_destroy(root);
    return 0;
}

#include "metadata.h"

#include <stdio.h>

#include "labels.h"

/* Returns NULL for a name that is no metadata. */
static const char *describe(const struct player *player, const char *name)
{
    const char *last = strrchr(name, '/');
    if (!last || strcmp(last, "/description") != 0)
        return NULL;
    char subject[MAX_PATH_LENGTH];
    snprintf(subject, sizeof subject, "%.*s", (int)(last - name), name);
    struct input_address address;
    if (!input_find_path(subject, &address))
        return NULL;
    return label_description(&address, mounts_find_class(&player->mounts, address.device_class));
}

path_id metadata_provide(void *player, struct path_tree *tree, const char *name)
{
    union value value = {.text = describe(player, name)};
    if (!value.text)
        return PATH_NONE;
    path_id id = path_tree_add(tree, name, VALUE_TEXT, PATH_METADATA);
    path_tree_write(tree, id, &value);
    return id;
}

void metadata_refresh(struct player *player)
{
    struct path_tree *tree = &player->tree;
    for (path_id id = 0; tree->provided_count > 0 && id < tree->count; id++) {
        const struct path *path = &tree->paths[id];
        if (path->kind == PATH_METADATA)
            path_tree_write(tree, id, &(union value){.text = describe(player, path->name)});
    }
}

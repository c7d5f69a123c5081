#include "path_tree.h"

#include <assert.h>

#include "alloc.h"
#include "large_array.h"
#include "outputs.h"
#include "spelling.h"

enum {
    MAX_PROVIDED_PATHS = 8192,
    SMALLEST_CAPACITY = 32,
};

void path_tree_init(struct path_tree *tree, const struct watch_list *watches,
                    path_provider *provider, void *provider_data)
{
    *tree = (struct path_tree){
        .watches = watches,
        .provider = provider,
        .provider_data = provider_data,
    };
}

void path_tree_finish(struct path_tree *tree)
{
    for (size_t i = 0; i < tree->count; i++) {
        struct path *path = &tree->paths[i];
        if (value_has_memory(path->type)) {
            free(path->value.memory);
            free(path->previous.memory);
        }
        free(path->name);
    }
    large_array_free(tree->paths, tree->capacity, sizeof *tree->paths);
    large_array_free(tree->written, tree->written_capacity, sizeof *tree->written);
    name_map_finish(&tree->index);
}

static bool is_watched(const struct path_tree *tree, const struct path *path)
{
    if (path->kind == PATH_METADATA)
        return watch_list_has(tree->watches, path->name);
    return path->kind != PATH_PHYSICAL && watch_list_covers(tree->watches, path->name);
}

static void reserve_memory(struct path *path, size_t size)
{
    size_t capacity = path->capacity;
    path->value.memory = array_reserve(path->value.memory, &capacity, size, 1);
    path->previous.memory = array_reserve(path->previous.memory, &path->capacity, size, 1);
}

path_id path_tree_add(struct path_tree *tree, const char *name, enum value_type type,
                      enum path_kind kind)
{
    path_id id = path_tree_find(tree, name, strlen(name));
    if (id != PATH_NONE)
        return id;

    id = (path_id)tree->count++;
    tree->paths =
        large_array_reserve(tree->paths, &tree->capacity, tree->count, sizeof *tree->paths);
    tree->written = large_array_reserve(tree->written, &tree->written_capacity, tree->count,
                                        sizeof *tree->written);
    struct path *path = &tree->paths[id];
    path->name = alloc_text(name);
    path->type = type;
    path->kind = kind;
    path->physical = id;
    path->watched = is_watched(tree, path);
    if (value_has_memory(type))
        reserve_memory(path, SMALLEST_CAPACITY);
    name_map_add(&tree->index, path->name, id);
    return id;
}

path_id path_tree_find(const struct path_tree *tree, const char *name, size_t length)
{
    path_id id;
    if (!name_map_find(&tree->index, name, length, &id))
        return PATH_NONE;
    return id;
}

/* Fails for a path under /dev that no class has. Any other path passes. */
static bool check_device_path(const char *name, struct failure *failure)
{
    if (path_is_for_output(name))
        return output_find_path(name, failure) != NULL;
    if (!path_has_prefix(name, "/dev"))
        return true;
    struct input_address address;
    return input_parse_path(name, &address, failure);
}

static void explain_missing(const struct path_tree *tree, const char *name, struct failure *failure)
{
    if (!check_device_path(name, failure)) {
        failure->code = FAILURE_NOT_FOUND;
        return;
    }
    fail(failure, FAILURE_NOT_FOUND, "there is no path \"%.512s\"", name);
    struct spelling spelling = {.typed = name};
    for (size_t i = 0; i < tree->count; i++) {
        if (tree->paths[i].kind != PATH_INPUT && tree->paths[i].kind != PATH_PHYSICAL)
            spelling_offer(&spelling, tree->paths[i].name);
    }
    spelling_suggest(&spelling, failure);
}

path_id path_tree_resolve(struct path_tree *tree, const char *name, struct failure *failure)
{
    path_id id = path_tree_find(tree, name, strlen(name));
    if (id != PATH_NONE)
        return id;
    if (tree->provided_count == MAX_PROVIDED_PATHS) {
        if (failure)
            fail(failure, FAILURE_LIMIT,
                 "past the limit of %d paths that are metadata or that no device supplies",
                 MAX_PROVIDED_PATHS);
        return PATH_NONE;
    }

    struct input_address address;
    const struct output *output = output_find_path(name, NULL);
    if (output)
        id = path_tree_add(tree, name, output->type, PATH_OUTPUT);
    else if (input_find_path(name, &address))
        id = path_tree_add(tree, name, input_at(&address)->type, PATH_INPUT);
    else if (tree->provider)
        id = tree->provider(tree->provider_data, tree, name);
    if (id != PATH_NONE)
        tree->provided_count++;
    else if (failure)
        explain_missing(tree, name, failure);
    return id;
}

static void mark_written(struct path_tree *tree, path_id id)
{
    if (!tree->paths[id].written) {
        assert(tree->written_count < tree->written_capacity);
        tree->paths[id].written = true;
        tree->written[tree->written_count++] = id;
    }
}

/* A text or points must fit the path's capacity. */
static void copy_value(enum value_type type, union value *target, const union value *source)
{
    if (type == VALUE_TEXT) {
        memcpy(target->memory, value_text(source), strlen(value_text(source)) + 1);
    } else if (type == VALUE_POINTS) {
        target->points.count = source->points.count;
        if (source->points.count > 0)
            memcpy(target->memory, source->memory, value_size(type, source));
    } else {
        *target = *source;
    }
}

void path_tree_write(struct path_tree *tree, path_id id, const union value *value)
{
    assert(id < tree->count);
    struct path *path = &tree->paths[id];
    if (value_equal(path->type, &path->value, value))
        return;
    if (value_has_memory(path->type))
        reserve_memory(path, value_size(path->type, value));
    copy_value(path->type, &path->value, value);
    mark_written(tree, id);
}

void path_tree_end_step(struct path_tree *tree)
{
    for (size_t i = 0; i < tree->written_count; i++) {
        struct path *path = &tree->paths[tree->written[i]];
        path->written = false;
        if (value_is_delta(path->type) || path->fleeting)
            copy_value(path->type, &path->value, &value_rest);
        else
            copy_value(path->type, &path->previous, &path->value);
    }
    tree->written_count = 0;
}

void path_tree_update_watches(struct path_tree *tree, path_id first, size_t most)
{
    for (path_id id = first; id < tree->count && id - first < most; id++) {
        struct path *path = &tree->paths[id];
        if (!path->watched && is_watched(tree, path)) {
            path->watched = true;
            copy_value(path->type, &path->previous, &value_rest);
            mark_written(tree, id);
        }
    }
}

bool path_has_prefix(const char *path, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(path, prefix, length) == 0 && (path[length] == '\0' || path[length] == '/');
}

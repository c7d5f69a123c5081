#include "alloc.h"
#include "call.h"

/* Drops the slashes at the end of a text that the call owns, so "/" becomes the empty prefix. */
static bool normalize(const char *path, struct failure *failure)
{
    if (path[0] != '/')
        return fail(failure, FAILURE_INVALID, "a path starts with \"/\", and \"%s\" does not",
                    path);
    for (size_t length = strlen(path); length > 0 && path[length - 1] == '/'; length--)
        ((char *)path)[length - 1] = '\0';
    return true;
}

static void write_path(struct writer *result, const struct path *path)
{
    writer_begin_map(result, NULL);
    writer_text(result, "path", path->name);
    writer_text(result, "type", value_type_names[path->type]);
    writer_value(result, "value", path->type, &path->value);
    writer_end(result);
}

static const struct path *find_path(struct call *call)
{
    struct path_tree *tree = &call_player(call)->tree;
    parameters_require(call->parameters, "path");
    const char *name = parameters_text(call->parameters, "path", MAX_PATH_LENGTH);
    if (!parameters_check(call->parameters) || !normalize(name, call->failure))
        return NULL;
    path_id id = path_tree_resolve(tree, name, call->failure);
    return id == PATH_NONE ? NULL : &tree->paths[id];
}

static bool path_get(struct call *call)
{
    const struct path *path = find_path(call);
    if (path)
        writer_value(call->result, NULL, path->type, &path->value);
    return path != NULL;
}

static bool path_describe(struct call *call)
{
    const struct path *path = find_path(call);
    if (path)
        write_path(call->result, path);
    return path != NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strverscmp((*(const struct path *const *)a)->name,
                      (*(const struct path *const *)b)->name);
}

static bool path_list(struct call *call)
{
    const struct path_tree *tree = &call_player(call)->tree;
    const char *prefix = parameters_text(call->parameters, "path", MAX_PATH_LENGTH);
    if (!parameters_check(call->parameters) || (prefix && !normalize(prefix, call->failure)))
        return false;

    const struct path **below = alloc_zeroed(tree->count, sizeof(struct path *));
    size_t count = 0;
    for (const struct path *path = tree->paths; path < tree->paths + tree->count; path++) {
        if (path_is_listed(path) &&
            (!prefix || (path_has_prefix(path->name, prefix) && strcmp(path->name, prefix) != 0)))
            below[count++] = path;
    }
    qsort(below, count, sizeof(struct path *), compare_names);
    writer_begin_list(call->result, NULL);
    for (size_t i = 0; i < count; i++)
        write_path(call->result, below[i]);
    writer_end(call->result);
    free(below);
    return true;
}

static bool path_watch(struct call *call)
{
    size_t count;
    parameters_require(call->parameters, "paths");
    const char **prefixes =
        parameters_texts(call->parameters, "paths", MAX_PATH_LENGTH, MAX_WATCHES, &count);
    if (!parameters_check(call->parameters))
        return false;

    size_t added = 0;
    for (size_t i = 0; i < count; i++) {
        if (!normalize(prefixes[i], call->failure))
            return false;
        added += !watch_list_has(&call->session->context.watches, prefixes[i]);
    }
    if (call->session->context.watches.count - INITIAL_WATCHES + added > MAX_WATCHES)
        return fail(call->failure, FAILURE_LIMIT, "past the limit of %d watches", MAX_WATCHES);
    session_watch(call->session, prefixes, count);
    return true;
}

const struct method path_methods[] = {
    {"path.get", path_get, NEEDS_SESSION},
    {"path.describe", path_describe, NEEDS_SESSION},
    {"path.list", path_list, NEEDS_SESSION},
    {"path.watch", path_watch, NEEDS_SESSION},
    {0},
};

#include "path_listing.h"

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

/* Every player reads the session's paths too, and player 0 only those. */
static struct path_tree *take_tree(struct call *call)
{
    int64_t given;
    bool is_zero =
        object_to_integer(object_get(call->parameters->map, "player"), &given) && given == 0;
    int number =
        parameters_integer(call->parameters, "player", !is_zero, call->session->player_count, 1);
    return number ? &session_player(call->session, number)->tree
                  : call->session->context.shared_tree;
}

static const struct path *find_path(struct call *call)
{
    struct path_tree *tree = take_tree(call);
    parameters_require(call->parameters, "path");
    const char *name = parameters_text(call->parameters, "path", MAX_PATH_LENGTH);
    if (!parameters_check(call->parameters) || !normalize(name, call->failure))
        return NULL;
    struct path_tree *session_tree = call->session->context.shared_tree;
    if (path_is_of_session(name)) {
        tree = session_tree;
        session_catch_up(call->session, call->now);
        call->session->context.stage->session.advance(call->session);
    } else if (tree == session_tree) {
        fail(call->failure, FAILURE_INVALID,
             "\"player\" must be from 1 to %d for \"%s\"; 0 has only /control and /node",
             call->session->player_count, name);
        return NULL;
    }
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
    if (!path)
        return false;
    writer_begin_map(call->result, NULL);
    write_path(call->result, path);
    if (path_is_of_session(path->name))
        writer_bool(call->result, "lasts",
                    call->session->context.stage->session.path_lasts(call->session, path));
    writer_end(call->result);
    return true;
}

static bool path_list(struct call *call)
{
    struct path_tree *tree = take_tree(call);
    const char *prefix = parameters_text(call->parameters, "path", MAX_PATH_LENGTH);
    if (!parameters_check(call->parameters) || (prefix && !normalize(prefix, call->failure)))
        return false;

    if (prefix)
        call->session->context.stage->session.prepare_listing(tree, prefix);
    call_list_paths(call, tree, prefix);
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
    if (call->session->context.watches.count - call->session->initial_watch_count + added >
        MAX_WATCHES)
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

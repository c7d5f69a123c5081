/* Reading and watching a session's paths. */
#include "method_tables.h"
#include "path_listing.h"

/* Drops the slashes at the end of a text that the call owns, so "/" becomes the empty prefix. */
static bool trim_path(const char *path, struct failure *failure)
{
    if (path[0] != '/')
        return fail(failure, FAILURE_INVALID, "a path starts with \"/\", and \"%s\" does not",
                    path);
    for (size_t length = strlen(path); length > 0 && path[length - 1] == '/'; length--)
        ((char *)path)[length - 1] = '\0';
    return true;
}

/* Player 0 has only the session's own paths, which every other player can read too. */
static bool find_tree(struct call *call, struct path_tree **out_tree)
{
    struct session *session = call->session;
    int64_t given;
    if (object_to_integer(parameters_object(call->parameters, "player"), &given) && given == 0) {
        *out_tree = session->context.shared_tree;
        return true;
    }
    int number = 1;
    if (!parameters_integer_within(call->parameters, "player", 1, session->player_count, &number))
        return false;
    *out_tree = &session_player(session, number)->tree;
    return true;
}

/* Returns NULL on a failure. */
static const struct path *find_path(struct call *call)
{
    struct session *session = call->session;
    struct path_tree *tree;
    const char *name = parameters_text(call->parameters, "path");
    if (!find_tree(call, &tree) || !trim_path(name, call->failure))
        return NULL;
    if (path_is_shared(name)) {
        tree = session->context.shared_tree;
        /* A control may have moved since its last tick. */
        session_catch_up(session, call->now);
        session->context.stage->session.advance(session);
    } else if (tree == session->context.shared_tree) {
        fail(call->failure, FAILURE_INVALID,
             "\"player\" must be from 1 to %d for \"%s\"; 0 has only /control and /node",
             session->player_count, name);
        return NULL;
    }
    path_id id = path_tree_resolve(tree, name, call->failure);
    if (id == PATH_NONE)
        return NULL;
    return &tree->paths[id];
}

static bool path_get(struct call *call)
{
    const struct path *path = find_path(call);
    if (!path)
        return false;
    writer_value(call->result, NULL, path->type, &path->value);
    return true;
}

static bool path_describe(struct call *call)
{
    const struct path *path = find_path(call);
    if (!path)
        return false;
    writer_begin_map(call->result, NULL);
    write_path(call->result, path);
    if (path_is_shared(path->name))
        writer_bool(call->result, "lasts",
                    call->session->context.stage->session.path_lasts(call->session, path));
    writer_end(call->result);
    return true;
}

static bool path_list(struct call *call)
{
    struct path_tree *tree;
    if (!find_tree(call, &tree))
        return false;
    const char *prefix = parameters_text(call->parameters, "path");
    if (prefix && !trim_path(prefix, call->failure))
        return false;
    if (!prefix)
        prefix = "";
    call->session->context.stage->session.prepare_listing(tree, prefix);
    call_list_paths(call, tree, prefix);
    return true;
}

/* Counts those that are not watched yet, each once. */
static size_t count_new_prefixes(const struct watch_list *watches, const char **prefixes,
                                 size_t count)
{
    struct watch_list fresh = {0};
    for (size_t i = 0; i < count; i++) {
        if (!watch_list_has(watches, prefixes[i]))
            watch_list_add(&fresh, prefixes[i]);
    }
    size_t new_count = fresh.count;
    watch_list_finish(&fresh);
    return new_count;
}

static bool watch_shared_paths(struct call *call)
{
    if (!session_watch_shared_paths(call->session))
        call->connection->resume = watch_shared_paths;
    return true;
}

static bool path_watch(struct call *call)
{
    size_t count;
    const char **prefixes = parameters_texts(call->parameters, "paths", &count);
    for (size_t i = 0; i < count; i++) {
        if (!trim_path(prefixes[i], call->failure))
            return false;
    }
    const struct watch_list *watches = &call->session->context.watches;
    size_t games_count = watches->count - call->session->initial_watch_count;
    if (games_count + count_new_prefixes(watches, prefixes, count) > MAX_WATCHES)
        return fail(call->failure, FAILURE_LIMIT, "past the limit of %d watches", MAX_WATCHES);
    session_watch(call->session, prefixes, count);
    return watch_shared_paths(call);
}

const struct method path_methods[] = {
    {"path.get", path_get},
    {"path.describe", path_describe},
    {"path.list", path_list},
    {"path.watch", path_watch},
    {0},
};

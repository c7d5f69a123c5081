/*
 * A player's values, each under a path such as /dev/gamepad/input/a or /action/jump. The parts of
 * a step talk to each other only through this tree, which also notes what the step has changed.
 */
#pragma once

#include "failure.h"
#include "name_map.h"
#include "value.h"
#include "watch_list.h"

/* An index into a tree. Paths are never removed, so it stays valid. */
typedef uint32_t path_id;
#define PATH_NONE UINT32_MAX

enum path_kind {
    PATH_STATE,    /* written by the daemon itself */
    PATH_ACTION,   /* written by the bindings and the script */
    PATH_INPUT,    /* under /dev; listed only while a device supplies it */
    PATH_OUTPUT,   /* under /dev, set by the game or the script; listed as an input is */
    PATH_PHYSICAL, /* what the hardware says of a remapped input; never listed or watched */
    PATH_CONTROL,  /* of the session; listed only while a control has it */
    PATH_METADATA, /* a text about another path; watched only by its full name */
};

struct path {
    enum value_type type;
    bool written; /* in this step */
    bool watched;
    bool fleeting; /* a message: at rest again after its step, and told as an event */
    bool used;     /* a binding or the script reads it */
    union value value;
    union value previous; /* at the end of the last step */
    char *name;
    enum path_kind kind;
    unsigned suppliers;
    path_id physical; /* where devices write it: itself, unless it is remapped */
    size_t capacity;  /* of the memory that each of the two values owns */
};

struct path_tree;

/* Adds a path that exists only once somebody asks for it, or returns PATH_NONE. */
typedef path_id path_provider(void *data, struct path_tree *tree, const char *name);

struct path_tree {
    struct path *paths;
    size_t count;
    size_t capacity;
    path_id *written;
    size_t written_count;
    size_t written_capacity;
    struct name_map index;
    const struct watch_list *watches;
    path_provider *provider;
    void *provider_data;
    size_t provided_count;
    bool has_new_use; /* a path has become `used`; cleared by the code that acts on that */
};

/* The watch list must outlive the tree. The provider may be NULL. */
void path_tree_init(struct path_tree *tree, const struct watch_list *watches,
                    path_provider *provider, void *provider_data);
void path_tree_finish(struct path_tree *tree);

/* Returns the path of that name, adding it at rest if need be. That may reallocate `paths`. */
path_id path_tree_add(struct path_tree *tree, const char *name, enum value_type type,
                      enum path_kind kind);

/* Returns PATH_NONE for a path that has not been added. */
path_id path_tree_find(const struct path_tree *tree, const char *name, size_t length);

/*
 * Like path_tree_find(), but it adds a valid input or output that no device supplies, or a path
 * that the provider knows. The failure may be NULL.
 */
path_id path_tree_resolve(struct path_tree *tree, const char *name, struct failure *failure);

void path_tree_write(struct path_tree *tree, path_id id, const union value *value);

static inline const union value *path_tree_value(const struct path_tree *tree, path_id id)
{
    return &tree->paths[id].value;
}

static inline void path_tree_use(struct path_tree *tree, path_id id)
{
    if (!tree->paths[id].used)
        tree->has_new_use = true;
    tree->paths[id].used = true;
}

/* Whether the step so far has changed the path. A delta has changed whenever it is not zero. */
static inline bool path_changed(const struct path *path)
{
    return !value_equal(path->type, &path->value, &path->previous);
}

/* Whether path.list shows it. */
static inline bool path_is_listed(const struct path *path)
{
    return path->kind == PATH_STATE || path->kind == PATH_ACTION || path->suppliers > 0;
}

/* Makes the step's values the previous ones, and returns deltas and messages to rest. */
void path_tree_end_step(struct path_tree *tree);

/*
 * Follows a watch list that has grown, for at most so many paths. Newly watched ones count as
 * changed unless they rest.
 */
void path_tree_update_watches(struct path_tree *tree, path_id first, size_t most);

/* Whether the path is `prefix` or lies below it. */
bool path_has_prefix(const char *path, const char *prefix);

/* A game's bindings for one profile, worked out apart from any player, whether or not it runs. */
#pragma once

#include "service.h"

/* Whose bindings, in which game. */
struct binding_scope {
    const char *app; /* NULL for every game */
    char profile[MAX_NAME + 1];
    struct session *session; /* the caller's own, if it is that game; else NULL */
    int player;
};

/* It must not move. */
struct binding_view {
    struct watch_list watches;
    struct path_tree tree;
    struct action_list actions; /* empty for a game that has never run */
    struct layers layers;
    struct binding_table table;
    struct problems problems;
};

/* Whether changes stay in the session, because the user's files do not apply to it. */
static inline bool binding_scope_is_unsaved(const struct binding_scope *scope)
{
    return scope->session && !scope->session->user_files;
}

void binding_view_init(struct binding_view *view, struct service *service,
                       const struct binding_scope *scope);
void binding_view_finish(struct binding_view *view);

/* Shows the view as it would be after an edit of one of its layers. */
void binding_view_edit(struct binding_view *view, size_t layer, const struct edit *edit);

/* Adds what is wrong with a file for the view's actions. With `strict`, that includes unknown ones.
 */
void binding_view_check(const struct binding_view *view, struct service *service,
                        struct settings *file, bool strict, struct problems *problems);

/* The edit that sets a key. A line for a whole action also takes away those for its parts. */
struct edit binding_edit_set(const char *section, const char *key, const char *value);

/* The edit that takes away an action's lines, parts and options. "" means every section or action.
 */
struct edit binding_edit_reset(const char *section, const char *key);

/*
 * A view is a game's bindings and settings for one profile, worked out apart from any player. It
 * lets a tool list, check and edit them whether or not the game is running.
 */
#pragma once

#include "service.h"
#include "twin_lines.h"

/* Whose bindings, in which game. */
struct binding_scope {
    char app[MAX_NAME + 1]; /* empty for every game */
    char profile[MAX_NAME + 1];
    struct session *session; /* the caller's own, if it is that game; else NULL */
    int player;
    const char *hidden_folder; /* NULL, or what a sandboxed caller is not to see of paths */
};

/* It holds pointers into itself, so it must not move. */
struct binding_view {
    struct binding_scope scope;
    const struct stage *stage;
    bool running; /* the game's part has been copied from a session */
    bool unsaved; /* changes stay in the session, because the user's files do not apply to it */
    struct user_files files;
    struct watch_list watches;
    struct path_tree tree;
    struct action_list actions; /* empty for a game that has never run */
    struct script_settings settings;
    const char *stock; /* the name of the stock script that stands in for a game; else NULL */
    struct layers layers;
    struct twin_name *twins; /* of the wheels that are plugged in */
    size_t twin_count;
    size_t twin_capacity;
    struct binding_table table;
    struct player_settings values;
    struct problems problems;
};

/* Of these functions, only binding_view_copy_game() has to be called on the loop. */
void binding_view_init(struct binding_view *view, struct store *store, const struct stage *stage,
                       const struct binding_scope *scope);

/* Takes what it needs from the devices, and from the game if that is running. */
void binding_view_copy_game(struct binding_view *view, struct service *service);

/* Reads the rest from the user's files, and works out the table. */
void binding_view_load(struct binding_view *view);
void binding_view_finish(struct binding_view *view);

/* Shows the view as it would be after an edit of one of its layers. */
void binding_view_edit(struct binding_view *view, size_t layer, const struct edit *edit);

static inline bool binding_view_knows_game(const struct binding_view *view)
{
    return view->actions.count > 0;
}

typedef void game_visitor(void *data, struct binding_view *game);

/*
 * Visits a view of the same profile for each game that has run or is listed, and then for each
 * stock script.
 */
void binding_view_for_each_game(const struct binding_view *view, game_visitor *visit, void *data);

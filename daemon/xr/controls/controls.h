/*
 * A session's buttons, levers and other controls, and the paths under /control and /node.
 * What is asked of a control moves nothing before the next controls_advance().
 */
#pragma once

#include "actions.h"
#include "channel.h"
#include "scene.h"

enum {
    MAX_CONTROLS = 16384,
    MAX_CHANNELS = 65536,
};

#define CONTROL_PREFIX "/control/"

struct controls;

/*
 * Hears of each change of the value that controls_restore() would have to give to a new session.
 * That is where a control without a spring is heading, or 0 if it needs none.
 */
struct control_keeper {
    void (*keep)(void *data, const char *name, double value);
    void *data;
};

/* The scene and the watches must outlive it. */
struct controls *controls_create(struct scene *scene, const struct watch_list *watches,
                                 struct control_keeper keeper);

/* Destroys the controls, but leaves the freeing of their many small blocks to the batch. */
void controls_discard(struct controls *controls, struct free_batch *batch);

/* Whoever publishes the tree also ends its steps. Its ids last until controls_follow_node(). */
struct path_tree *controls_tree(struct controls *controls);

/* Whether the path stays as it is when nobody touches its control. */
bool controls_path_lasts(const struct controls *controls, const struct path *path);

/* What a change of a node does to its control. */
struct control_change {
    bool given;                            /* else it keeps what it has */
    const struct description *description; /* NULL for none */
};

/* Call the first before the scene adds or updates a node, and the second once it has. */
bool controls_check_node(const struct controls *controls, node_id id, const char *name,
                         struct control_change change, struct failure *failure);
void controls_follow_node(struct controls *controls, node_id id, struct control_change change,
                          nanoseconds now);

/* Before the scene removes a node that exists, and after it has made a move. */
void controls_remove_node(struct controls *controls, node_id id, nanoseconds now);
void controls_follow_move(struct controls *controls, const node_id *ids, size_t count);

/* Below, a name is what follows CONTROL_PREFIX in a path. */

/* Fails if no control has that name. */
bool controls_ask(struct controls *controls, const char *name, struct request request,
                  nanoseconds now, struct failure *failure);

/* Sets the values of controls that have no spring. One that does not exist yet gets it later. */
bool controls_restore(struct controls *controls, const char *const *names, const double *values,
                      size_t count, nanoseconds now, struct failure *failure);

/*
 * Call at the end of a player's step. With `interrupted`, an axis that has gone to rest lets go of
 * its control, and does not send it to 0.
 */
void controls_follow_actions(struct controls *controls, const struct path_tree *player_tree,
                             bool interrupted, nanoseconds now);

/* A step that a control's value has reached, which the hands on it feel as a click. */
struct detent {
    const char *name;
    int step;
    double value;
    struct hand_set holders;
};

bool controls_are_moving(const struct controls *controls);

/* Whether the last controls_advance() has left some for the next. */
bool controls_are_behind(const struct controls *controls);

/*
 * Moves values and nodes, of which there must be some that are moving. Gives the steps that they
 * have reached, valid until the next call.
 */
size_t controls_advance(struct controls *controls, nanoseconds now,
                        const struct detent **out_detents);

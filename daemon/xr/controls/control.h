/*
 * A control is a node of the scene that moves with a channel's value. This header has the module's
 * own structures, and nothing outside the folder includes it.
 */
#pragma once

#include "controls.h"
#include "id_map.h"

/* A control's entry in the list of all controls that have a handle of this name. */
struct handle {
    struct control *control;
    char *name;
    LIST_ENTRY(handle) namesake;
};

struct control {
    node_id id;
    enum control_type type;
    struct response response;
    struct animation animation;
    bool takes_node_name;
    struct handle *handles;
    size_t handle_count;
    struct channel **channels; /* its node moves with the first */
    size_t channel_count;
    double amount; /* by which its node is turned or moved */
    path_id path;
    LIST_ENTRY(control) of_channel;
};

struct channel_list {
    struct channel **channels;
    size_t count;
    size_t capacity;
};

struct controls {
    struct scene *scene;
    struct control_keeper keeper;
    struct path_tree tree;
    struct id_map by_node;
    struct id_map handles; /* a list for each name_hash() */
    LIST_HEAD(, grip) grips;

    struct channel_list by_path; /* NULL at the paths of nodes */
    struct name_map by_key;      /* from an action's name to the path of its first channel */
    size_t live_channels;        /* how many are in use, or restored */
    struct channel_list changed;
    size_t behind; /* how many at the front of that list the present tick has yet to move */

    struct detent *detents;
    size_t detent_capacity;
};

static inline struct control *control_of(const struct controls *controls, node_id id)
{
    return id_map_get(&controls->by_node, id);
}

/* Adds /node/ID if it is not there, and writes the node's pose to it. */
void control_add_path(struct controls *controls, struct control *control);
void control_write_pose(struct controls *controls, const struct control *control);

/* Turns or moves the control's node to match its channel's value. */
void control_animate(struct controls *controls, struct control *control);

/* grip.c: lets go of every grip that is on the control. */
void grips_break(struct controls *controls, const struct control *control, nanoseconds now);
void grips_finish(struct controls *controls);

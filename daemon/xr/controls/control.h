/* What the files of this module share. Nothing outside it includes this. */
#pragma once

#include "controls.h"
#include "id_map.h"

/* A control's wish to be worked by the nodes of one name. */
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
    struct channel **channels; /* it shows the first */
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
    struct path_tree tree;
    struct id_map by_node;
    struct id_map handles; /* a list for each name_hash() */
    LIST_HEAD(, grip) grips;

    struct channel_list by_path; /* NULL at the paths of nodes */
    struct name_map by_key;      /* to the path of the first channel that the action works */
    size_t live_channels;        /* that are in use, or restored */
    struct channel_list changed;
    size_t behind; /* how many of those, from the first, the tick under way has yet to move */

    struct detent *detents;
    size_t detent_capacity;
};

static inline struct control *control_of(const struct controls *controls, node_id id)
{
    return id_map_get(&controls->by_node, id);
}

/* controls.c */
void control_add_path(struct controls *controls, struct control *control);

/* channel_table.c */

/* Returns NULL unless a control has it. */
struct channel *channel_find(const struct controls *controls, const char *name);

struct channel *channel_use(struct controls *controls, const char *name,
                            const struct response *response, nanoseconds now);
void channel_leave(struct controls *controls, struct channel *channel);

/* Call after anything that may have set it moving. */
void channel_note(struct controls *controls, struct channel *channel);
void channel_write(struct controls *controls, const struct channel *channel);

/* Paths outlive their controls, until there are many of them. Changes every path's id. */
void channel_table_tidy(struct controls *controls);
void channel_table_finish(struct controls *controls);

/* by_action.c: the name in lower case, with "_" for whatever no action can have. */
void action_key(const char *name, char out_key[MAX_PATH_LENGTH]);

/* handles.c */

enum {
    MAX_SHARING = 8, /* controls that one handle works */
};

struct linkage {
    node_id handle;
    struct control *controls[MAX_SHARING];
    size_t count; /* 0 for the body of a control that has handles */
};

void handles_add(struct controls *controls, struct control *control,
                 const struct description *description);
void handles_remove(struct controls *controls, struct control *control);
void handles_follow_node(struct controls *controls, node_id id);

/* Returns whether the collider is a part of any control. */
bool handles_find(struct controls *controls, node_id collider, struct linkage *out_linkage);

/* grip.c: lets go of every grip that is on the control. */
void grips_break(struct controls *controls, const struct control *control, nanoseconds now);
void grips_finish(struct controls *controls);

/*
 * A handle is a node by which a hand operates a control. Controls name their handles, so the two
 * may be added in either order. This finds the controls for a collider that a hand has touched.
 */
#pragma once

#include "control.h"

enum {
    MAX_SHARING = 8, /* controls that one handle operates */
};

/* A handle, and the controls that it operates. */
struct linkage {
    node_id handle;
    struct control *controls[MAX_SHARING];
    size_t count; /* 0 for the body of a control that has handles */
};

void handles_add(struct controls *controls, struct control *control,
                 const struct description *description);
void handles_remove(struct controls *controls, struct control *control);

/* Gives a node that has no shape a small sphere to be touched by, if it is a handle. */
void handles_follow_node(struct controls *controls, node_id id);

/* Returns whether the collider is a part of any control. */
bool handles_find(struct controls *controls, node_id collider, struct linkage *out_linkage);

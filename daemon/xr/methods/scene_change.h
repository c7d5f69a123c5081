/* A change of the scene. One that places or removes thousands of nodes is made off the loop. */
#pragma once

#include "call.h"
#include "scene.h"

enum {
    MAX_NODES_ON_LOOP = 2048
};

/* It is the first member of an allocation that holds all which its functions need. */
struct scene_change {
    struct call_job job;

    /* It touches only the change and the scene. */
    bool (*make)(struct scene_change *change, struct scene *scene, struct failure *failure);

    /* Once it has been made, these tell the session, and free what it owns. Either may be NULL. */
    void (*follow)(struct scene_change *change, struct call *call);
    void (*finish)(struct scene_change *change);

    struct scene *scene; /* while it is lent */
};

/* Takes the change, and ends the call once it has been made or has failed. */
bool scene_change_run(struct call *call, struct scene_change *change, size_t node_count);

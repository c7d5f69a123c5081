/*
 * The scene: a game's colliders, for rays, sweeps and interactors. Space is right-handed, with +Y
 * up, in metres. The game picks the ids of nodes and of meshes, from 1 up.
 *
 * After a daemon has gone away, the library gives the next one the scene as it then stands.
 */
#ifndef INTERACT_SCENE_H
#define INTERACT_SCENE_H

#include "interact.h"

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Describing a node */

typedef struct interact_node interact_node;

typedef enum interact_role {
    INTERACT_ROLE_OBSTACLE,     /* it blocks rays */
    INTERACT_ROLE_INTERACTABLE, /* it can be hovered and selected */
    INTERACT_ROLE_TELEPORT,     /* a player can jump onto it */
    INTERACT_ROLE_PANEL, /* it can be pressed, dragged on and scrolled, and is never carried */
    INTERACT_ROLE_CLIMB  /* a hand that holds it moves the player */
} interact_role;

/* Where a teleport to a node lands. */
typedef enum interact_anchor {
    INTERACT_ANCHOR_NONE, /* wherever the player has aimed */
    INTERACT_ANCHOR_POSITION,
    INTERACT_ANCHOR_FACING /* at its position too, and facing along its -Z */
} interact_anchor;

/* What goes to an attach point. */
typedef enum interact_attach {
    INTERACT_ATTACH_NONE,
    INTERACT_ATTACH_LEFT, /* that hand */
    INTERACT_ATTACH_RIGHT,
    INTERACT_ATTACH_EITHER,
    INTERACT_ATTACH_SUPPORT, /* a second hand */
    INTERACT_ATTACH_SOCKET
} interact_attach;

#define INTERACT_ALL_LAYERS 0xffffffffU

/*
 * A description holds what has been set, and can serve any number of calls. Returns NULL without
 * memory. The setters accept that NULL; the call that is given it then fails.
 */
interact_node *interact_node_create(void);
void interact_node_destroy(interact_node *node);

/* The last shape that is set counts. With none, the node only carries its children. */
void interact_node_set_box(interact_node *node, interact_vec3 half_extents);
void interact_node_set_sphere(interact_node *node, float radius);
void interact_node_set_capsule(interact_node *node, float radius, float half_height); /* on Y */
void interact_node_set_mesh(interact_node *node, int64_t mesh);

/* Relative to the parent. Here and below, `tracked` is ignored. */
void interact_node_set_pose(interact_node *node, interact_pose pose);
void interact_node_set_scale(interact_node *node, interact_vec3 scale);
void interact_node_set_parent(interact_node *node, int64_t parent); /* 0 for none */

void interact_node_set_name(interact_node *node, const char *name);    /* copied; NULL for none */
void interact_node_set_kinematic(interact_node *node, bool kinematic); /* whether it will move */
void interact_node_set_layers(interact_node *node, uint32_t layers);   /* a mask; 1 unless set */
void interact_node_set_role(interact_node *node, interact_role role);  /* obstacle unless set */

/* How many interactors may hover over it, and select it, at once. Unless set: any number, and 1. */
void interact_node_set_max_hover(interact_node *node, uint32_t count);
void interact_node_set_max_select(interact_node *node, uint32_t count);

/* For a node with INTERACT_ROLE_TELEPORT. */
void interact_node_set_anchor(interact_node *node, interact_anchor anchor);

/* Makes one object of it and its descendants, with its own id, role and limits. */
void interact_node_set_whole(interact_node *node, bool whole);

/* Whether it flies to the hand when a ray takes it. */
void interact_node_set_pull(interact_node *node, bool pull);

/* Makes it an attach point of its parent, or of the whole that it is in. */
void interact_node_set_attach(interact_node *node, interact_attach attach);

/* Lets two hands scale it, within these limits. Zeros turn that off. */
void interact_node_set_resize(interact_node *node, float least, float most);

/* Makes it catch things on those layers that are let go within the radius. 0 turns that off. */
void interact_node_set_socket(interact_node *node, float radius, uint32_t layers);

/*
 * Makes it a control, from the strings ot_controlbone_type, _action and _animation, which are
 * copied. The last two may be NULL. With all three NULL, it is a control no longer.
 */
void interact_node_set_control(interact_node *node, const char *type, const char *action,
                               const char *animation);

/* Changing the scene */

/*
 * Waits. Takes x, y and z of each vertex, and three indices for each triangle. Counts of 0 remove
 * the mesh. Nodes keep the mesh that they were added with, even if it is removed or replaced.
 */
bool interact_scene_mesh(interact_client *client, int64_t mesh, const float *vertices,
                         size_t vertex_count, const uint32_t *triangles, size_t triangle_count,
                         interact_error **out_error);

/* These four do not wait, and fail as interact_notify() does. */
bool interact_scene_add(interact_client *client, int64_t id, const interact_node *node);

/* Changes what the description has set, which cannot be a shape. A new pose gives no velocity. */
bool interact_scene_update(interact_client *client, int64_t id, const interact_node *node);

/*
 * Call it once a frame with all that has moved: every other node is then at rest. `dt` is the
 * game's time since its last move, or 0 for the daemon's.
 */
bool interact_scene_move(interact_client *client, const int64_t *ids, const interact_pose *poses,
                         size_t count, float dt);

/* Removes the node and its descendants. */
bool interact_scene_remove(interact_client *client, int64_t id);

/*
 * Controls. Once the node has been added, interact_find() gives "/control/ACTION", an axis, and
 * "/node/ID", a pose. They are the same for every player, and for player 0.
 */

/*
 * Sets the value that a control moves to, unless a hand holds it. If it has a spring, that takes it
 * back a second after it has got there.
 */
bool interact_control_set(interact_client *client, const char *action, float value);
bool interact_control_let_go(interact_client *client, const char *action);

/*
 * For loading a saved game: gives a control without centering its value at once, or as soon as its
 * node is added.
 */
bool interact_control_restore(interact_client *client, const char *action, float value);

/* Asking what is there */

typedef struct interact_hit {
    int64_t id;             /* 0 if nothing was hit */
    float distance;         /* along a ray */
    float fraction;         /* of a sweep's way, from 0 to 1 */
    interact_vec3 point;    /* on the collider */
    interact_vec3 normal;   /* out of it */
    interact_vec3 velocity; /* of that point */
} interact_hit;

/*
 * Both wait, and find the first collider on any of the layers. A miss is no failure; after either,
 * the hit is all zeros. The direction has any length but 0, and the distance may be infinite.
 */
bool interact_scene_raycast(interact_client *client, interact_vec3 from, interact_vec3 direction,
                            float distance, uint32_t layers, interact_hit *out_hit,
                            interact_error **out_error);

/* A sphere that goes from one point to the other while the scene makes its last move. */
bool interact_scene_sweep(interact_client *client, interact_vec3 from, interact_vec3 to,
                          float radius, uint32_t layers, interact_hit *out_hit,
                          interact_error **out_error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif

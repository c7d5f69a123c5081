/*
 * The structures of a scene and its nodes, and the functions on them that this folder's files
 * share. Nothing outside the folder includes this.
 */
#pragma once

#include "id_map.h"
#include "mesh.h"
#include "scene.h"
#include "tree.h"

/* Upper bounds on how a node's space behaved during the last move, with its ancestors' share. */
struct motion_bounds {
    double stretch; /* the most that it lengthens anything */
    double turn;    /* radians */
    double swerve;  /* the acceleration of its origin, in metres per move squared */
    bool is_moving;
};

/* A socket's place in the tree of sockets, which is apart from its collider's. */
struct socket_item {
    struct tree_item item;
    const struct node *node;
};

struct node {
    /* What a ray reads comes first. */
    struct tree_item item;
    node_id id;
    struct affine world; /* worked out afresh from the poses, so it never drifts */
    struct shape shape;
    struct mesh *mesh;
    struct motion_bounds motion;
    struct node_state state;

    struct pose pose;  /* state.pose, and then the offset */
    struct pose start; /* the pose before the last move; the same if the move left it alone */
    struct tree *tree; /* NULL with no shape, or with scales that overflow or vanish */
    struct node *parent;
    struct node *first_child;
    struct node *previous;
    struct node *next;
    uint64_t last_move;   /* the number of the last move that named it */
    uint32_t mover_index; /* its place among that move's `movers` */
    uint32_t descendants;
    bool is_kinematic; /* itself or through an ancestor */
    bool is_animated;
    bool is_stand_in; /* its shape is not the game's */
    struct pose offset;
    struct socket_item *socket; /* NULL unless it is one */

    struct node *previous_namesake;
    struct node *next_namesake;
    uint64_t mark;
};

struct node_list {
    struct node **nodes;
    size_t count;
    size_t capacity;
};

struct scene {
    struct tree statics;
    struct tree kinematics;
    struct tree sockets;
    struct id_map nodes;
    struct id_map meshes;
    struct id_map namesakes; /* the first node of each name, by name_hash() */
    uint64_t mark;
    size_t triangle_count;
    struct job_queue *jobs; /* may be NULL */

    uint64_t move; /* the number of the last move */
    double dt;
    struct node_list movers; /* that the last move named; NULL for one removed since */
    struct node_list spare;
    size_t moved; /* nodes that the last move placed */
};

static inline struct forest scene_forest(const struct scene *scene)
{
    return (struct forest){{tree_root(&scene->statics), tree_root(&scene->kinematics)}};
}

/* Returns NULL for an unknown id. The failure may be NULL. */
struct node *scene_node(const struct scene *scene, node_id id, struct failure *failure);

/* Fails on a position past MAX_COORDINATE. */
bool check_position(node_id id, vec3s position, struct failure *failure);

static inline struct pose animated_pose(const struct node *node)
{
    if (node->is_animated)
        return pose_within(node->state.pose, node->offset);
    return node->state.pose;
}

/* names.c: takes a copy of the name, which may be the one that it has, or NULL. */
void node_rename(struct scene *scene, struct node *node, const char *name);

/* mesh_table.c */

struct mesh *scene_hold_mesh(struct scene *scene, int64_t id, struct failure *failure);
void scene_release_mesh(struct scene *scene, struct mesh *mesh); /* accepts NULL */

/* placement.c */

/* Brings the node and its descendants up to date. `before` is its transform at time 0. */
void node_place(struct scene *scene, struct node *node, const struct affine *before);
void node_place_afresh(struct scene *scene, struct node *node);
void node_leave_trees(struct scene *scene, struct node *node);

/* In its own space. */
struct bounds node_shape_bounds(const struct node *node);

/* False where scales have overflowed or vanished. */
bool affine_is_usable(const struct affine *affine);

/* motion.c. Time runs from 0 to 1 over the last move. */

/* The parent's has to be up to date. */
struct motion_bounds node_motion_bounds(const struct node *node);
struct affine node_transform_at(const struct node *node, double time);

/* Of a point in the node's own space, in metres per move. */
struct vector node_velocity_at(const struct node *node, struct vector point, double time);

/* queries.c */

static inline bool filter_passes(const struct scene_filter *filter, const struct node *node)
{
    if (!(filter->layers & node->state.layers))
        return false;
    if (node->is_stand_in && !filter->stand_ins)
        return false;
    return !filter->accepts || filter->accepts(filter->data, node->id, &node->state);
}

/* The distance is infinite, or just too great, if nothing is within reach. */
struct contact node_nearest(const struct node *node, const struct frame *frame, struct vector point,
                            double reach);

struct hit hit_from_contact(const struct scene *scene, const struct node *node,
                            const struct contact *contact, double time);

/*
 * A game's colliders, and the questions that can be asked of them. Whatever fails has changed
 * nothing. Callers pass finite numbers, unit quaternions and unit directions.
 *
 * A node whose scales compound to nothing, or carry it past 10^15 metres, stays but is never hit.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "failure.h"
#include "free_batch.h"
#include "job.h"
#include "name_limits.h"
#include "pose.h"

enum {
    MAX_MESH_TRIANGLES = 1000000,
    MAX_SCENE_TRIANGLES = 8000000,
    MAX_MESHES = 65536,
    MAX_NODE_DEPTH = 64,
    MAX_COORDINATE = 1000000, /* metres */
};

/* The game picks them. 0 is none. */
typedef int64_t node_id;

struct scene;
struct mesh;

/* Meshes */

/* It touches nothing else, so a job can call it. Fails on a bad index, and past the limit. */
struct mesh *mesh_create(const float *vertices, size_t vertex_count, const uint32_t *triangles,
                         size_t triangle_count, struct failure *failure);

/* For one that no scene has taken. Accepts NULL. */
void mesh_destroy(struct mesh *mesh);

/*
 * Takes the mesh unless it fails. NULL forgets the id. Nodes keep the mesh that they were added
 * with, which counts toward the limit for as long as they do.
 */
bool scene_set_mesh(struct scene *scene, int64_t id, struct mesh *mesh, struct failure *failure);

/* Nodes */

enum shape_kind {
    SHAPE_NONE,
    SHAPE_BOX,
    SHAPE_SPHERE,
    SHAPE_CAPSULE,
    SHAPE_MESH,
};

struct shape {
    enum shape_kind kind;
    vec3s size;   /* a box's half extents; else the radius in x, and a capsule's half height in y */
    int64_t mesh; /* its id */
};

enum role {
    ROLE_OBSTACLE,
    ROLE_INTERACTABLE,
    ROLE_TELEPORT,
    ROLE_PANEL,
    ROLE_CLIMB,
    ROLE_COUNT,
};

/* Ended by NULL. */
extern const char *const role_names[];

/* What a node is an attach point for, on the thing that it belongs to. */
enum attach {
    ATTACH_NONE,
    ATTACH_LEFT,
    ATTACH_RIGHT,
    ATTACH_EITHER,
    ATTACH_SUPPORT, /* a second hand */
    ATTACH_SOCKET,
};

/* Ended by NULL. */
extern const char *const attach_names[];

/* Where a teleport to a node lands. */
enum anchor {
    ANCHOR_NONE, /* wherever the line has hit it */
    ANCHOR_POSITION,
    ANCHOR_FACING, /* at its position too, and facing along its -Z */
};

/* Ended by NULL. */
extern const char *const anchor_names[];

/* All that can change once a node has been added. */
struct node_state {
    struct pose pose; /* relative to the parent */
    vec3s scale;      /* no part is 0; children inherit it */
    node_id parent;
    const char *name; /* the scene copies it; NULL is none */
    bool kinematic;   /* so is whatever hangs from one, and whatever scene_move() has moved */
    uint32_t layers;
    enum role role;
    uint32_t max_hover; /* interactors at once */
    uint32_t max_select;
    enum anchor anchor;

    bool whole; /* its descendants' colliders count as its own */
    bool pull;  /* a ray that takes it brings it to the hand */
    enum attach attach;
    float resize[2];  /* the least and the most scale that two hands can give it, or zeros */
    float socket;     /* metres within which it catches what is let go, or 0 */
    uint32_t accepts; /* the layers of what it catches */
};

#define NODE_STATE_DEFAULTS                                                                        \
    ((struct node_state){.pose = POSE_IDENTITY,                                                    \
                         .scale = VECTOR(1, 1, 1),                                                 \
                         .layers = 1,                                                              \
                         .max_hover = UINT32_MAX,                                                  \
                         .max_select = 1,                                                          \
                         .accepts = UINT32_MAX})

struct scene *scene_create(void);
void scene_destroy(struct scene *scene); /* accepts NULL */

/* Destroys the scene, but leaves the freeing of its many small blocks to the batch. */
void scene_discard(struct scene *scene, struct free_batch *batch);

/* Meshes that it no longer needs are then freed off the loop. NULL frees them in place. */
void scene_use_jobs(struct scene *scene, struct job_queue *jobs);

bool scene_add(struct scene *scene, node_id id, struct shape shape, const struct node_state *state,
               struct failure *failure);

/* A new pose is a jump, which gives the node no velocity. */
bool scene_update(struct scene *scene, node_id id, const struct node_state *state,
                  struct failure *failure);

/*
 * One move of the scene, which took `dt` seconds, more than 0. These nodes and their descendants
 * get a velocity from it, and all others are at rest again. Within its parent, each goes in a
 * straight line and turns the short way. Of two poses for one node, the later counts.
 */
bool scene_move(struct scene *scene, const node_id *ids, const struct pose *poses, size_t count,
                float dt, struct failure *failure);

/* Its descendants go too. */
bool scene_remove(struct scene *scene, node_id id, struct failure *failure);

/*
 * Return how many nodes a change of one node, or the next move, has to place. Unknown ids count as
 * 0.
 */
size_t scene_family_size(const struct scene *scene, node_id id);
size_t scene_move_size(const struct scene *scene, const node_id *ids, size_t count);

/* Whether it is that node, or hangs from it. */
bool scene_is_within(const struct scene *scene, node_id id, node_id ancestor);

/* Returns the whole that a node is a part of, or else the node itself. */
node_id scene_whole_of(const struct scene *scene, node_id id);

/* Returns NULL for an unknown id; the failure may be NULL. Valid until the scene changes. */
const struct node_state *scene_find(const struct scene *scene, node_id id, struct failure *failure);

/* These two take an id that exists. The pose is in the scene's space, with the scale left out. */
struct pose scene_pose_of(const struct scene *scene, node_id id);

/* Returns a node's pose as seen from another, in metres whatever their scales. */
struct pose scene_pose_from(const struct scene *scene, node_id viewer, node_id id);

/*
 * Gives the corners of the box around its shape, or around the parts of a whole, which turns with
 * it. Bits 0, 1 and 2 of the index are +X, +Y and +Z.
 */
void scene_corners_of(const struct scene *scene, node_id id, vec3s out_corners[8]);

/* Returns the velocity, over the last move, of a point of the scene that is fixed to the node. */
vec3s scene_velocity_at(const struct scene *scene, node_id id, vec3s point);

/* Returns false to stop. It must not add, remove or rename nodes. */
typedef bool node_visitor(void *data, node_id id);

/* Visits a node that exists, and then its descendants. Returns false if that was stopped. */
bool scene_visit(const struct scene *scene, node_id id, node_visitor *visit, void *data);

/* Names, which any number of nodes may share */

void scene_visit_named(const struct scene *scene, const char *name, node_visitor *visit,
                       void *data);

/*
 * Call the first with a node that has a name. The second then says whether that node is the nearest
 * relative of `from` among all nodes of that name, until the scene changes.
 */
void scene_compare_namesakes(struct scene *scene, node_id id);
bool scene_is_nearest_namesake(const struct scene *scene, node_id from);

/* What controls do to nodes. All of these take ids that exist. */

/* Displaces it from its pose, in its own axes, without a velocity. NULL puts it back. */
void scene_animate(struct scene *scene, node_id id, const struct pose *offset);
struct pose scene_animated_pose(const struct scene *scene, node_id id); /* relative to the parent */

/*
 * A bare node has no shape of the game's. This gives it a sphere that only a filter with
 * `stand_ins` finds, and leaves other nodes as they are.
 */
void scene_give_stand_in(struct scene *scene, node_id id, float radius);
bool scene_is_bare(const struct scene *scene, node_id id);

/* Between the scene's space and a node's own, with its scale. The id 0 is the scene. */
vec3s scene_point_in(const struct scene *scene, node_id id, vec3s point);
vec3s scene_step_in(const struct scene *scene, node_id id, vec3s step);
vec3s scene_direction_out(const struct scene *scene, node_id id, vec3s direction);
vec3s scene_point_out(const struct scene *scene, node_id id, vec3s point);

/* Queries. Each finds the first or nearest collider that the filter lets through. */

struct scene_filter {
    uint32_t layers; /* any of these */

    bool (*accepts)(void *data, node_id id, const struct node_state *state); /* NULL takes all */
    void *data;
    bool stand_ins;
};

struct hit {
    node_id id;
    float distance; /* of a sweep: the fraction of the way, from 0 to 1 */
    vec3s point;    /* on the collider */
    vec3s normal;   /* out of it; of a mesh, on the side that the query comes from */
    vec3s velocity; /* of that point */
};

/* A ray that starts inside a box, a sphere or a capsule does not hit it. */
bool scene_raycast(struct scene *scene, vec3s from, vec3s direction, float distance,
                   const struct scene_filter *filter, struct hit *out_hit);

/* The surface nearest to the centre, within the radius. Inside a solid shape, the distance is 0. */
bool scene_touch(struct scene *scene, vec3s centre, float radius, const struct scene_filter *filter,
                 struct hit *out_hit);

/* Returns the nearest socket that has the point within its radius, or 0. Layers do not count. */
node_id scene_socket_at(struct scene *scene, vec3s point, const struct scene_filter *filter);

struct cone {
    vec3s from;
    vec3s direction;
    float length;
    float slope; /* the tangent of the angle from its axis to its side */
};

/*
 * Takes the point of a collider that is nearest to the cone's axis, and the slope that leads there.
 */
typedef void cone_visitor(void *data, const struct hit *hit, float slope);

/*
 * Visits each collider that reaches into the cone, roughly the nearest first. The visitor may make
 * queries of its own, and may narrow or shorten the cone.
 */
void scene_visit_cone(struct scene *scene, const struct cone *cone,
                      const struct scene_filter *filter, cone_visitor *visit, void *data);

/*
 * A sphere that goes from one point to the other while the scene makes its last move. The point,
 * the normal and the velocity are those of the moment of contact. To push a ball along, put it at
 * point + normal * radius + velocity * (1 - fraction) * dt.
 *
 * One that starts in a collider hits it, at 0, only by going deeper. Against a collider that does
 * not turn, contact is as exact as the floats. Against one that does, it is within 0.2 mm, and 1%
 * of the radius more if it turns under a parent's uneven scale. That is for as long as 256 straight
 * legs can follow the path so closely: half a turn in one move, 5 metres from the axis.
 */
bool scene_sweep(struct scene *scene, vec3s from, vec3s to, float radius,
                 const struct scene_filter *filter, struct hit *out_hit);

/* Spheres in a row, each a radius or less from the next, which stand in for a capsule. */
struct column {
    vec3s bottom; /* the centre of the first */
    vec3s to_top; /* from there to the centre of the last */
    float radius;
};

/*
 * As scene_sweep(), but with the scene standing as its last move left it. A sphere does not hit a
 * solid shape that its centre is in.
 */
bool scene_sweep_column(struct scene *scene, struct column column, vec3s way,
                        const struct scene_filter *filter, struct hit *out_hit);

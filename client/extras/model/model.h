/*
 * A loaded model: its nodes, in metres, and the meshes that they share. The library and its reader
 * process both use these structures.
 */
#pragma once

#include <cglm/struct.h>
#include <interact_model.h>

/* The limits of the service's scene. */
enum {
    MAX_NAME = 128,
    MAX_NODES = 262144,
    MAX_DEPTH = 64,
    MAX_COORDINATE = 1000000, /* metres */
    MAX_MESHES = 65536,
    MAX_MESH_TRIANGLES = 1000000,
    MAX_SCENE_TRIANGLES = 8000000,
};

enum {
    MAX_WARNINGS = 50,
    ROOT = 0, /* the index of that node */
};

enum control_string {
    CONTROL_TYPE,
    CONTROL_ACTION,
    CONTROL_ANIMATION,
    CONTROL_STRING_COUNT,
};

enum integer_trait {
    LAYERS,
    MAX_HOVER,
    MAX_SELECT,
    ACCEPTS,
    INTEGER_TRAIT_COUNT,
};

/* The names that these have in the method scene.add. */
extern const char *const control_keys[CONTROL_STRING_COUNT];
extern const char *const role_names[];   /* ended by NULL */
extern const char *const attach_names[]; /* likewise */
extern const char *const anchor_names[]; /* likewise */
extern const char *const integer_keys[INTEGER_TRAIT_COUNT];

/* What a node passes on to its descendants. */
struct traits {
    interact_role role;
    uint32_t integers[INTEGER_TRAIT_COUNT];
    bool has_integer[INTEGER_TRAIT_COUNT];
    bool only_drawn;
    bool is_worked; /* it is a control or a handle, or hangs from one */
};

/* How hands hold a node, and what it catches. Its descendants do not inherit this. */
struct holding {
    bool whole;
    bool pull;
    interact_attach attach;
    float socket;
};

struct mesh {
    float *vertices;
    uint32_t *triangles;
    uint32_t *colors;
    size_t vertex_count;
    size_t triangle_count;
    size_t first_node;     /* the index of the first node that has it */
    size_t first_collider; /* the same, of those that are not only drawn; ROOT if there is none */
    struct mesh *next;
};

struct node {
    char *name; /* never NULL */
    size_t parent;
    int depth; /* the root's is 1 */
    interact_pose pose;
    vec3s scale;
    struct mesh *mesh;
    struct traits traits;
    struct holding holding;
    interact_anchor anchor;
    char *control[CONTROL_STRING_COUNT]; /* NULL where it is not given */
};

struct interact_model {
    char *path;
    int64_t first_id;
    struct node *nodes;
    size_t node_count;
    struct mesh *meshes;
    struct hand_animation *hand; /* NULL unless it was read for a grasp, in place of nodes */
    char *warnings[MAX_WARNINGS];
    size_t warning_count;
};

/* Both return NULL if memory runs out. */
interact_model *model_create(const char *path, interact_error **out_error);
struct mesh *model_add_mesh(interact_model *model);

/* Returns NULL for an id that is not the model's. */
const struct node *model_node(const interact_model *model, int64_t id);

bool node_is_control(const struct node *node);

void add_numbers(interact_data *list, const float *numbers, size_t count);

/*
 * Both put the file before the message, and the node unless its name is NULL. model_fail() returns
 * false.
 */
bool model_fail(const interact_model *model, interact_error **out_error, const char *code,
                const char *name, const char *format, ...) __attribute__((format(printf, 5, 6)));
void model_warn(interact_model *model, const char *name, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

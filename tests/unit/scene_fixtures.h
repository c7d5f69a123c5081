/* What the scene's tests build their scenes from. */
#pragma once

#include "test.h"

#include "scene_reference.h"

#define assert_within(actual, expected, tolerance)                                                 \
    do {                                                                                           \
        if (!(fabs((double)(actual) - (expected)) <= (tolerance))) {                               \
            print_error("%.9g is not %.9g\n", (double)(actual), (double)(expected));               \
            _fail(__FILE__, __LINE__);                                                             \
        }                                                                                          \
    } while (0)

#define assert_at(actual, expected, tolerance)                                                     \
    assert_within(glms_vec3_distance(actual, expected), 0, tolerance)

#define BOX(x, y, z) ((struct shape){.kind = SHAPE_BOX, .size = VECTOR(x, y, z)})
#define SPHERE(radius) ((struct shape){.kind = SHAPE_SPHERE, .size = VECTOR(radius, 0, 0)})
#define MESH(id) ((struct shape){.kind = SHAPE_MESH, .mesh = (id)})
#define BARE ((struct shape){.kind = SHAPE_NONE})
#define EVERYTHING (&(struct scene_filter){.layers = UINT32_MAX})

static inline float random_between(uint64_t *seed, float low, float high)
{
    return low + (high - low) * (float)random_below(seed, 1 << 24) / (1 << 24);
}

static inline vec3s random_vector(uint64_t *seed, float low, float high)
{
    vec3s v;
    for (int i = 0; i < 3; i++)
        v.raw[i] = random_between(seed, low, high);
    return v;
}

static inline versors random_turn(uint64_t *seed, float most)
{
    vec3s axis = random_vector(seed, -1, 1);
    return glms_quatv(random_between(seed, 0, most), axis);
}

static inline struct pose pose_at(float x, float y, float z)
{
    return (struct pose){VECTOR(x, y, z), GLMS_QUAT_IDENTITY};
}

static inline void add_at(struct scene *scene, node_id id, struct shape shape, struct pose pose,
                          node_id parent)
{
    struct node_state state = NODE_STATE_DEFAULTS;
    state.pose = pose;
    state.parent = parent;
    struct failure failure;
    assert_true(scene_add(scene, id, shape, &state, &failure));
}

static inline void move_to(struct scene *scene, node_id id, struct pose pose, float dt)
{
    struct failure failure;
    assert_true(scene_move(scene, &id, &pose, 1, dt, &failure));
}

static inline void set_soup(struct scene *scene, int64_t id, const struct soup *soup)
{
    struct failure failure;
    struct mesh *mesh = mesh_create(soup->vertices, soup->vertex_count, soup->triangles,
                                    soup->triangle_count, &failure);
    assert_non_null(mesh);
    assert_true(scene_set_mesh(scene, id, mesh, &failure));
}

/* A closed ball around the origin, with a radius from 1 - roughness to 1. Its poles are slivers. */
static inline void make_ball(struct soup *soup, uint32_t rings, uint32_t sides, float roughness)
{
    uint64_t seed = 99;
    soup->vertex_count = soup->triangle_count = 0;
    for (uint32_t i = 0; i < (rings + 1) * sides; i++) {
        uint32_t ring = i / sides;
        bool is_pole = ring == 0 || ring == rings;
        float radius = is_pole ? 1 : 1 - random_between(&seed, 0, roughness);
        float down = GLM_PIf * (float)ring / (float)rings;
        float round = 2 * GLM_PIf * (float)(i % sides) / (float)sides;
        float out = is_pole ? 0 : radius * sinf(down);
        memcpy(&soup->vertices[3 * soup->vertex_count++],
               (float[]){out * cosf(round), radius * cosf(down), out * sinf(round)},
               3 * sizeof(float));
        if (ring == rings)
            continue;
        uint32_t next = ring * sides + (i + 1) % sides;
        memcpy(&soup->triangles[3 * soup->triangle_count],
               (uint32_t[]){i, next, i + sides, next, next + sides, i + sides},
               6 * sizeof(uint32_t));
        soup->triangle_count += 2;
    }
}

/* Random scenes that keep changing, with every answer checked against brute force. */
#include "scene_fixtures.h"

#include "alloc.h"
#include "collider.h"
#include "mesh.h"

enum {
    MAX_BODIES = 1500,
    SWEEP_SAMPLES = 24
};

#define DT 0.02F
#define TOLERANCE 1e-4 /* metres */

struct trial {
    uint64_t seed;
    size_t count;
    float spread;    /* of the roots, in metres */
    int most_levels; /* when a node is added */
    struct scene *scene;
    struct soup soup;
    struct body bodies[MAX_BODIES];
    struct placed placed[MAX_BODIES]; /* at the end of the last move */
    size_t hits[SHAPE_MESH + 1];
};

static struct body *any_body(struct trial *trial)
{
    return &trial->bodies[random_below(&trial->seed, trial->count)];
}

static int level_of(const struct body *body)
{
    return body ? 1 + level_of(body->parent) : 0;
}

static bool hangs_from(const struct body *body, const struct body *ancestor)
{
    return body && (body == ancestor || hangs_from(body->parent, ancestor));
}

static void choose_state(struct trial *trial, struct body *body)
{
    uint64_t *seed = &trial->seed;
    const struct body *parent = any_body(trial);
    if (!parent->id || hangs_from(parent, body) || level_of(parent) >= trial->most_levels)
        parent = NULL;
    float spread = parent ? 2 : trial->spread;
    body->parent = parent;
    body->state = NODE_STATE_DEFAULTS;
    body->state.parent = parent ? parent->id : 0;
    body->state.pose.position = random_vector(seed, -spread, spread);
    body->state.pose.rotation = random_turn(seed, 6.28F);
    body->state.kinematic = random_below(seed, 3) == 0;
    body->state.layers = 1 + (uint32_t)random_below(seed, 3);
    bool is_even = random_below(seed, 4) == 0;
    float size = 0;
    for (int i = 0; i < 3; i++) {
        size = is_even && i > 0 ? size : random_between(seed, 0.5F, 1.6F);
        body->state.scale.raw[i] = random_below(seed, 5) ? size : -size;
    }
    body->start = body->state.pose;
}

static void add_body(struct trial *trial, struct body *body)
{
    struct failure failure;
    choose_state(trial, body);
    body->id = 1 + (node_id)random_below(&trial->seed, INT64_MAX);
    body->shape = MESH(1);
    body->shape.kind = (enum shape_kind)random_below(&trial->seed, SHAPE_MESH + 1);
    body->shape.size = random_vector(&trial->seed, 0.1F, 1);
    assert_true(scene_add(trial->scene, body->id, body->shape, &body->state, &failure));
}

static void remove_body(struct trial *trial, const struct body *body)
{
    struct failure failure;
    assert_true(scene_remove(trial->scene, body->id, &failure));
    for (struct body *other = trial->bodies; other < trial->bodies + MAX_BODIES; other++) {
        if (other->id && hangs_from(other, body)) {
            assert_null(scene_find(trial->scene, other->id, NULL));
            other->id = 0;
        }
    }
}

static void move_some(struct trial *trial)
{
    static node_id ids[MAX_BODIES];
    static struct pose poses[MAX_BODIES];
    size_t count = 0;
    for (struct body *body = trial->bodies; body < trial->bodies + trial->count; body++) {
        struct pose *pose = &body->state.pose;
        body->start = *pose;
        if (!body->id || random_below(&trial->seed, 3))
            continue;
        float stride = random_below(&trial->seed, 4) ? 0.1F : 1.5F;
        pose->position =
            glms_vec3_add(pose->position, random_vector(&trial->seed, -stride, stride));
        if (random_below(&trial->seed, 3))
            pose->rotation = glms_quat_normalize(
                glms_quat_mul(random_turn(&trial->seed, stride * 2), pose->rotation));
        ids[count] = body->id;
        poses[count++] = *pose;
    }
    struct failure failure;
    assert_true(scene_move(trial->scene, ids, poses, count, DT, &failure));
}

static void edit_one(struct trial *trial)
{
    struct body *body = any_body(trial);
    struct failure failure;
    if (!body->id) {
        add_body(trial, body);
    } else if (random_below(&trial->seed, 4) == 0) {
        remove_body(trial, body);
    } else {
        choose_state(trial, body);
        assert_true(scene_update(trial->scene, body->id, &body->state, &failure));
    }
}

static void change_scene(struct trial *trial)
{
    move_some(trial);
    for (size_t i = 0; i < trial->count; i += 8)
        edit_one(trial);
    for (size_t i = 0; i < trial->count; i++) {
        if (trial->bodies[i].id)
            trial->placed[i] = reference_place(&trial->bodies[i], &trial->soup, 1);
    }
}

static vec3s point_near_a_body(struct trial *trial, float within)
{
    triple origin = trial->placed[any_body(trial) - trial->bodies].origin;
    return glms_vec3_add(VECTOR((float)origin.at[0], (float)origin.at[1], (float)origin.at[2]),
                         random_vector(&trial->seed, -within, within));
}

static bool is_seen(const struct body *body)
{
    return body->id && body->state.layers & 1 && body->id % 7 != 0;
}

static bool accepts(void *data, node_id id, const struct node_state *state)
{
    return id % 7 != 0;
}

static const struct scene_filter filter = {.layers = 1, .accepts = accepts};

/* What holds of any hit: the point is on that body, and moves as the hit says. */
static const struct body *check_hit(struct trial *trial, const struct hit *hit, double time)
{
    const struct body *body = trial->bodies;
    while (body->id != hit->id)
        body++;
    assert_true(is_seen(body));
    trial->hits[body->shape.kind]++;
    struct placed now = reference_place(body, &trial->soup, time);
    assert_within(reference_distance(&now, triple_from(hit->point), 1), 0, TOLERANCE);
    assert_within(glms_vec3_norm(hit->normal), 1, 1e-5);

    triple local = reference_point_in(&now, triple_from(hit->point));
    struct placed early = reference_place(body, &trial->soup, time - 1e-4);
    struct placed late = reference_place(body, &trial->soup, time + 1e-4);
    triple expected =
        triple_along(reference_point_out(&early, local), triple_from(hit->velocity), 2e-4 * DT);
    assert_within(triple_distance(expected, reference_point_out(&late, local)) / 2e-4, 0,
                  TOLERANCE);
    return body;
}

/* Nothing of a solid is above the plane that the normal gives, so a point over it is that far. */
static void check_normal(const struct placed *placed, const struct hit *hit)
{
    triple above = triple_along(triple_from(hit->point), triple_from(hit->normal), 0.5);
    if (placed->shape.kind != SHAPE_MESH)
        assert_within(reference_distance(placed, above, 1), 0.5, TOLERANCE);
}

static void check_ray(struct trial *trial)
{
    vec3s from = point_near_a_body(trial, 3);
    vec3s direction = glms_vec3_normalize(glms_vec3_sub(point_near_a_body(trial, 0.7F), from));
    float reach = random_between(&trial->seed, 1, 4 * trial->spread);
    double least = INFINITY;
    for (size_t i = 0; i < trial->count; i++) {
        if (is_seen(&trial->bodies[i]))
            least = fmin(least, reference_ray(&trial->placed[i], triple_from(from),
                                              triple_from(direction), reach));
    }
    struct hit hit;
    assert_int_equal(scene_raycast(trial->scene, from, direction, reach, &filter, &hit),
                     least < INFINITY);
    if (least == INFINITY)
        return;
    assert_within(hit.distance, least, TOLERANCE);
    assert_at(hit.point, glms_vec3_add(from, glms_vec3_scale(direction, hit.distance)), TOLERANCE);
    assert_true(glms_vec3_dot(hit.normal, direction) < 0);
    check_normal(&trial->placed[check_hit(trial, &hit, 1) - trial->bodies], &hit);
}

static void check_touch(struct trial *trial)
{
    vec3s centre = point_near_a_body(trial, 1.5F);
    float radius = random_between(&trial->seed, 0, 2);
    double least = INFINITY;
    for (size_t i = 0; i < trial->count; i++) {
        if (is_seen(&trial->bodies[i]))
            least = fmin(least, reference_distance(&trial->placed[i], triple_from(centre), radius));
    }
    struct hit hit;
    assert_int_equal(scene_touch(trial->scene, centre, radius, &filter, &hit), least < INFINITY);
    if (least == INFINITY)
        return;
    assert_within(hit.distance, least, TOLERANCE);
    if (hit.distance > 0)
        assert_at(centre, glms_vec3_add(hit.point, glms_vec3_scale(hit.normal, hit.distance)),
                  TOLERANCE);
    check_normal(&trial->placed[check_hit(trial, &hit, 1) - trial->bodies], &hit);
}

static void check_collider(struct trial *trial)
{
    const struct body *body = any_body(trial);
    if (!body->id || body->shape.kind == SHAPE_NONE)
        return;
    struct collider collider;
    struct pose pose = scene_pose_of(trial->scene, body->id);
    assert_true(scene_collider_of(trial->scene, body->id, pose, &collider));
    vec3s point = glms_vec3_add(pose.position, random_vector(&trial->seed, -1.5F, 1.5F));
    double expected =
        reference_distance(&trial->placed[body - trial->bodies], triple_from(point), 1);
    assert_within(collider_distance(&collider, point, 1, 1), fmin(expected, 1), TOLERANCE);
    double slack = body->shape.kind == SHAPE_MESH ? fmax(expected - 0.2, 0) * MESH_SLACK : 0;
    double rough = collider_distance(&collider, point, 0.2F, 0.5F);
    assert_true(rough <= fmin(expected, 0.5) + TOLERANCE);
    assert_true(rough >= fmin(expected - slack, 0.5) - TOLERANCE);
    trial->hits[body->shape.kind] += expected < 1;
}

static double clearance_at(const struct trial *trial, vec3s from, vec3s to, double time,
                           double reach)
{
    triple centre = triple_from(glms_vec3_lerp(from, to, (float)time));
    double least = INFINITY;
    for (const struct body *body = trial->bodies; body < trial->bodies + trial->count; body++) {
        if (is_seen(body)) {
            struct placed placed = reference_place(body, &trial->soup, time);
            least = fmin(least, reference_distance(&placed, centre, reach));
        }
    }
    return least;
}

static void check_sweep(struct trial *trial)
{
    vec3s from = point_near_a_body(trial, 3);
    vec3s to = random_below(&trial->seed, 5) ? point_near_a_body(trial, 1) : from;
    float radius = random_between(&trial->seed, 0.01F, 0.5F);
    double tolerance = 2e-4 + 0.01 * radius;
    if (clearance_at(trial, from, to, 0, radius) < INFINITY)
        return;
    struct hit hit = {.distance = 1};
    if (scene_sweep(trial->scene, from, to, radius, &filter, &hit)) {
        check_hit(trial, &hit, hit.distance);
        assert_within(clearance_at(trial, from, to, hit.distance, 1), radius, tolerance);
        assert_at(glms_vec3_lerp(from, to, hit.distance),
                  glms_vec3_add(hit.point, glms_vec3_scale(hit.normal, radius)), 2 * tolerance);
    }
    for (int i = 1; i <= SWEEP_SAMPLES; i++) {
        double time = (double)hit.distance * i / SWEEP_SAMPLES;
        assert_true(clearance_at(trial, from, to, time, radius) > radius - tolerance);
    }
}

static void run(size_t count, int most_levels, int rounds, void (*check)(struct trial *trial))
{
    struct trial *trial = alloc_zeroed(1, sizeof(*trial));
    trial->seed = 0x9e3779b97f4a7c15;
    trial->count = count;
    trial->spread = 1.5F * cbrtf((float)count);
    trial->most_levels = most_levels;
    trial->scene = scene_create();
    make_ball(&trial->soup, 4, 5, 0.5F);
    set_soup(trial->scene, 1, &trial->soup);
    for (size_t i = 0; i < count; i++)
        add_body(trial, &trial->bodies[i]);
    for (int round = 0; round < rounds; round++) {
        change_scene(trial);
        for (int i = 0; i < 12; i++)
            check(trial);
    }
    for (int kind = SHAPE_BOX; kind <= SHAPE_MESH; kind++)
        assert_true(trial->hits[kind] >= 10);
    scene_destroy(trial->scene);
    free(trial);
}

static void rays_agree_with_brute_force(void **state)
{
    run(24, 3, 400, check_ray);
}

static void touches_agree_with_brute_force(void **state)
{
    run(24, 3, 200, check_touch);
}

static void colliders_on_their_own_agree_with_brute_force(void **state)
{
    run(24, 3, 200, check_collider);
}

/* Most of them are passed over on an estimate, which must never hide the nearest. */
static void touches_find_the_nearest_of_many_small_triangles(void **state)
{
    static struct soup soup;
    uint64_t seed = 7;
    struct scene *scene = scene_create();
    struct body body = {.id = 1, .shape = MESH(1), .state = NODE_STATE_DEFAULTS};
    body.start = body.state.pose = (struct pose){VECTOR(1, 2, 3), random_turn(&seed, 6.28F)};
    body.state.scale = VECTOR(0.6F, -1, 1.3F);
    make_ball(&soup, 30, 30, 0.02F);
    set_soup(scene, 1, &soup);
    struct failure failure;
    assert_true(scene_add(scene, body.id, body.shape, &body.state, &failure));
    struct placed placed = reference_place(&body, &soup, 1);
    for (int i = 0; i < 200; i++) {
        vec3s centre = glms_vec3_add(body.start.position, random_vector(&seed, -1.5F, 1.5F));
        struct hit hit;
        assert_true(scene_touch(scene, centre, 4, EVERYTHING, &hit));
        assert_within(hit.distance, reference_distance(&placed, triple_from(centre), 4), 1e-6);
    }
    scene_destroy(scene);
}

static void sweeps_agree_with_brute_force(void **state)
{
    run(12, 3, 200, check_sweep);
}

static void tall_trees_lose_nothing_as_they_change(void **state)
{
    run(MAX_BODIES, 1, 30, check_ray);
    run(MAX_BODIES, 1, 30, check_touch);
    run(80, 1, 25, check_sweep);
}

static void note_visit(void *data, const struct hit *hit, float slope)
{
    bool *visited = data;
    visited[hit->id] = true;
}

static void cones_find_the_balls_that_reach_into_them(void **state)
{
    uint64_t seed = 5;
    struct scene *scene = scene_create();
    vec3s centres[MAX_BODIES];
    for (int id = 1; id < MAX_BODIES; id++) {
        centres[id] = random_vector(&seed, -4, 4);
        add_at(scene, id, SPHERE(0.05F), (struct pose){centres[id], GLMS_QUAT_IDENTITY}, 0);
    }
    size_t found = 0;
    for (int i = 0; i < 200; i++) {
        struct cone cone = {random_vector(&seed, -3, 3), VECTOR(0, 0, -1), 5,
                            random_between(&seed, 0, 0.5F)};
        if (i % 4 != 0)
            cone.direction = glms_vec3_normalize(random_vector(&seed, -1, 1));
        bool visited[MAX_BODIES] = {0};
        scene_visit_cone(scene, &cone, EVERYTHING, note_visit, visited);
        for (int id = 1; id < MAX_BODIES; id++) {
            vec3s offset = glms_vec3_sub(centres[id], cone.from);
            float depth = glms_vec3_dot(offset, cone.direction);
            float aside = glms_vec3_norm(glms_vec3_cross(offset, cone.direction));
            float outside = aside - 0.05F - depth * cone.slope;
            if (aside < 0.06F || fabsf(outside) < TOLERANCE || fabsf(depth - cone.length) < 0.06F)
                continue;
            assert_int_equal(visited[id], outside < 0 && depth > 0 && depth < cone.length);
            found += visited[id];
        }
    }
    assert_true(found > 1000);
    scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_agree_with_brute_force),
        cmocka_unit_test(touches_agree_with_brute_force),
        cmocka_unit_test(colliders_on_their_own_agree_with_brute_force),
        cmocka_unit_test(touches_find_the_nearest_of_many_small_triangles),
        cmocka_unit_test(sweeps_agree_with_brute_force),
        cmocka_unit_test(cones_find_the_balls_that_reach_into_them),
        cmocka_unit_test(tall_trees_lose_nothing_as_they_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Rays, touches and sweeps in scenes whose answers are known. */
#include "scene_fixtures.h"

static struct scene *scene;
static struct soup soup;
static struct hit hit;
static struct failure failure;

static int set_up(void **state)
{
    scene = scene_create();
    return 0;
}

static int tear_down(void **state)
{
    scene_destroy(scene);
    return 0;
}

static bool cast_toward(vec3s from, vec3s target)
{
    vec3s direction = glms_vec3_normalize(glms_vec3_sub(target, from));
    return scene_raycast(scene, from, direction, 1e4F, EVERYTHING, &hit);
}

static bool sweep(vec3s from, vec3s to, float radius)
{
    return scene_sweep(scene, from, to, radius, EVERYTHING, &hit);
}

static vec3s vertex_of(size_t triangle, size_t corner)
{
    const float *v = &soup.vertices[3 * soup.triangles[3 * triangle + corner % 3]];
    return VECTOR(v[0], v[1], v[2]);
}

/* From inside, at every vertex and at points of every edge. */
static void check_watertight(const struct node_state *place, uint64_t *seed)
{
    assert_true(scene_update(scene, 1, place, &failure));
    for (size_t i = 0; i < soup.triangle_count * 6; i++) {
        float part = i % 2 ? random_between(seed, 0, 1) : 0;
        vec3s target = glms_vec3_lerp(vertex_of(i / 6, i / 2), vertex_of(i / 6, i / 2 + 1), part);
        vec3s from = random_below(seed, 2) ? random_vector(seed, -0.3F, 0.3F) : VECTOR(0, 0, 0);
        assert_true(cast_toward(point_within(place->pose, glms_vec3_mul(from, place->scale)),
                                point_within(place->pose, glms_vec3_mul(target, place->scale))));
    }
}

static void no_ray_slips_out_of_a_closed_mesh(void **state)
{
    uint64_t seed = 1;
    make_ball(&soup, 24, 32, 0.1F);
    set_soup(scene, 1, &soup);
    add_at(scene, 1, MESH(1), POSE_IDENTITY, 0);
    struct node_state place = NODE_STATE_DEFAULTS;
    for (int i = 0; i < 8; i++) {
        check_watertight(&place, &seed);
        place.pose.position = random_vector(&seed, -100, 100);
        place.pose.rotation = random_turn(&seed, 6);
        place.scale = glms_vec3_mul(random_vector(&seed, 0.1F, 30), VECTOR(1, i % 2 ? 1 : -1, 1));
    }
}

static void no_ray_from_afar_slips_into_a_closed_mesh(void **state)
{
    uint64_t seed = 2;
    make_ball(&soup, 24, 32, 0);
    set_soup(scene, 1, &soup);
    add_at(scene, 1, MESH(1), POSE_IDENTITY, 0);
    for (size_t i = 0; i < soup.triangle_count * 3; i++) {
        vec3s target = vertex_of(i / 3, i);
        vec3s from = glms_vec3_add(glms_vec3_scale(target, 1000), random_vector(&seed, -200, 200));
        assert_true(cast_toward(from, target));
        assert_at(hit.point, target, 0.01);
    }
}

static void rays_along_an_axis_hit_edges_but_not_from_inside(void **state)
{
    add_at(scene, 1, BOX(1, 1, 1), pose_at(1, 1, 1), 0);
    assert_true(cast_toward(VECTOR(0, 0, -3), VECTOR(0, 0, 0)));
    assert_near(hit.distance, 3);
    assert_at(hit.normal, VECTOR(0, 0, -1), 0);
    assert_false(cast_toward(VECTOR(1, 1, 1), VECTOR(1, 1, 0)));

    add_at(scene, 2, (struct shape){.kind = SHAPE_CAPSULE, .size = VECTOR(1, 2, 0)},
           pose_at(9, 0, 0), 0);
    assert_true(cast_toward(VECTOR(9, 7, 0), VECTOR(9, 0, 0)));
    assert_near(hit.distance, 4);
    assert_false(cast_toward(VECTOR(9, 2.5F, 0), VECTOR(9, 0, 0)));
}

static void coincident_and_flat_triangles_do_no_harm(void **state)
{
    soup = (struct soup){{0, 0, 0, 2, 0, 0, 0, 2, 0, 4, 0, 0}, {0}, 4, 2048};
    for (size_t i = 0; i < soup.triangle_count; i++) {
        static const uint32_t kinds[][3] = {{0, 1, 2}, {0, 1, 3}, {3, 3, 3}};
        memcpy(&soup.triangles[3 * i], kinds[i % 3], sizeof(kinds[0]));
    }
    set_soup(scene, 1, &soup);
    add_at(scene, 1, MESH(1), POSE_IDENTITY, 0);
    assert_true(cast_toward(VECTOR(0.5F, 0.5F, -2), VECTOR(0.5F, 0.5F, 0)));
    assert_at(hit.normal, VECTOR(0, 0, -1), 0);
    assert_false(cast_toward(VECTOR(3, 1, -2), VECTOR(3, 1, 0)));
    assert_true(scene_touch(scene, VECTOR(3, -1, 0), 5, EVERYTHING, &hit));
    assert_at(hit.point, VECTOR(3, 0, 0), 1e-6);
}

static void a_collider_moved_a_million_times_and_back_is_where_it_began(void **state)
{
    enum {
        POSES = 1000
    };
    uint64_t seed = 3;
    struct pose poses[POSES];
    for (int i = 0; i < POSES; i++) {
        poses[i].position = random_vector(&seed, -50, 50);
        poses[i].rotation = random_turn(&seed, 6);
    }
    add_at(scene, 1, BOX(1, 2, 3), poses[0], 0);
    assert_true(cast_toward(VECTOR(99, 0, 0), poses[0].position));
    struct hit first = hit;
    for (int i = 1; i <= 1000 * POSES; i++)
        move_to(scene, 1, poses[i % POSES], 0.01F);
    assert_true(cast_toward(VECTOR(99, 0, 0), poses[0].position));
    assert_at(hit.point, first.point, 0);
    assert_at(hit.normal, first.normal, 0);
}

static void velocity_lasts_for_one_move_and_a_jump_gives_none(void **state)
{
    add_at(scene, 1, SPHERE(1), POSE_IDENTITY, 0);
    move_to(scene, 1, pose_at(1, 0, 0), 0.5F);
    struct node_state changed = *scene_find(scene, 1, NULL);
    assert_true(changed.kinematic);
    changed.layers = 2;
    assert_true(scene_update(scene, 1, &changed, &failure));
    assert_true(cast_toward(VECTOR(9, 0, 0), VECTOR(0, 0, 0)));
    assert_at(hit.velocity, VECTOR(2, 0, 0), 1e-6);

    assert_true(scene_move(scene, NULL, NULL, 0, 0.5F, &failure));
    assert_true(cast_toward(VECTOR(9, 0, 0), VECTOR(0, 0, 0)));
    assert_at(hit.velocity, VECTOR(0, 0, 0), 0);

    move_to(scene, 1, pose_at(2, 0, 0), 0.5F);
    changed.pose = pose_at(3, 0, 0);
    assert_true(scene_update(scene, 1, &changed, &failure));
    assert_true(cast_toward(VECTOR(9, 0, 0), VECTOR(0, 0, 0)));
    assert_at(hit.velocity, VECTOR(0, 0, 0), 0);
}

static void a_fast_wall_cannot_pass_through_a_ball(void **state)
{
    add_at(scene, 1, BOX(0.001F, 1, 1), pose_at(-500, 0, 0), 0);
    move_to(scene, 1, pose_at(500, 0, 0), 0.01F);
    assert_true(sweep(VECTOR(0, 0, 0), VECTOR(0, 0, 0), 0.01F));
    assert_near(hit.distance, (500 - 0.011) / 1000);
    assert_at(hit.point, VECTOR(-0.01F, 0, 0), 1e-6);
    assert_at(hit.normal, VECTOR(1, 0, 0), 1e-6);
    assert_at(hit.velocity, VECTOR(1e5F, 0, 0), 0.1);
}

static void a_fast_bat_cannot_swing_through_a_ball(void **state)
{
    add_at(scene, 1, BARE, POSE_IDENTITY, 0);
    add_at(scene, 2, BOX(0.2F, 0.001F, 0.2F), pose_at(5, 0, 0), 1);
    move_to(scene, 1, (struct pose){.rotation = glms_quat(3.1F, 0, 0, 1)}, 0.01F);
    for (int i = 1; i <= 30; i++) {
        float angle = 0.1F * (float)i;
        vec3s ball = VECTOR(5 * cosf(angle), 5 * sinf(angle), 0);
        assert_true(sweep(ball, ball, 0.005F));
        assert_within(hit.distance * 3.1 * 5, angle * 5 - 0.006, 2e-4);
        assert_within(glms_vec3_norm(hit.velocity), 310 * 5, 0.1);
        ball = glms_vec3_scale(ball, (5.2F + 0.005F + 2e-4F) / 5);
        assert_false(sweep(ball, ball, 0.005F));
    }
}

static void check_rolling_on(struct shape floor, float top)
{
    uint64_t seed = 4;
    struct pose tilt = {VECTOR(3, 2, 1), random_turn(&seed, 1)};
    add_at(scene, 1, floor, tilt, 0);
    for (int i = 0; i < 400; i++) {
        float height = top + (i % 2 ? 0.1F : 0.09F);
        vec3s ends = random_vector(&seed, -0.9F, 0.9F);
        vec3s from = point_within(tilt, VECTOR(ends.x, height, ends.y));
        assert_false(sweep(from, point_within(tilt, VECTOR(ends.z, height, ends.x)), 0.1F));
        assert_false(sweep(from, point_within(tilt, VECTOR(ends.z, height + 1, 0)), 0.1F));
        assert_true(sweep(from, point_within(tilt, VECTOR(ends.x, height - 0.01F, ends.y)), 0.1F));
        assert_within(hit.distance, 0, 1e-3);
        assert_at(hit.normal, glms_quat_rotatev(tilt.rotation, VECTOR(0, 1, 0)), 0.01);
    }
    assert_true(scene_remove(scene, 1, &failure));
}

static void a_ball_in_contact_is_stopped_only_from_going_deeper(void **state)
{
    check_rolling_on(BOX(1, 0.5F, 1), 0.5F);
    soup = (struct soup){{-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1, 0, 0, 0},
                         {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4},
                         5,
                         4};
    set_soup(scene, 1, &soup);
    check_rolling_on(MESH(1), 0);
}

/* The ball has no speed of its own, so only the paddle can take it round. */
static void a_ball_in_a_turning_barrel_is_pushed_along(void **state)
{
    const float dt = 1.0F / 90;
    const float radius = 0.1F;
    const float turn = 0.02F;
    make_ball(&soup, 16, 24, 0);
    set_soup(scene, 1, &soup);
    add_at(scene, 1, MESH(1), POSE_IDENTITY, 0);
    add_at(scene, 2, BOX(0.5F, 0.01F, 1), pose_at(0.5F, 0, 0), 1);
    vec3s ball = VECTOR(0.15F, 0.11F, 0);
    for (int i = 1; i <= 315; i++) {
        struct pose barrel = {.rotation = glms_quat(turn * (float)i, 0, 0, 1)};
        move_to(scene, 1, barrel, dt);
        assert_true(sweep(ball, ball, radius));
        ball = glms_vec3_add(glms_vec3_add(hit.point, glms_vec3_scale(hit.normal, radius)),
                             glms_vec3_scale(hit.velocity, (1 - hit.distance) * dt));
        vec3s inside = point_within(pose_inverse(barrel), ball);
        assert_within(inside.y, 0.11, 0.005);
        assert_true(inside.x > 0.1F && glms_vec3_norm(inside) < 1 - radius);
    }
}

static void a_ball_that_falls_in_a_turning_barrel_stays_in_it(void **state)
{
    const float dt = 1.0F / 90;
    make_ball(&soup, 8, 12, 0);
    set_soup(scene, 1, &soup);
    add_at(scene, 1, MESH(1), POSE_IDENTITY, 0);
    vec3s ball = VECTOR(0, 0, 0);
    float highest = -1;
    for (int i = 1; i <= 600; i++) {
        move_to(scene, 1, (struct pose){.rotation = glms_quat(0.03F * (float)i, 0, 0, 1)}, dt);
        vec3s to = glms_vec3_add(ball, VECTOR(0, -0.05F, 0));
        if (sweep(ball, to, 0.1F))
            to = glms_vec3_add(glms_vec3_add(hit.point, glms_vec3_scale(hit.normal, 0.1F)),
                               glms_vec3_scale(hit.velocity, (1 - hit.distance) * dt));
        ball = to;
        highest = i > 30 ? fmaxf(highest, ball.y) : -1;
        assert_true(glms_vec3_norm(ball) < 0.91F);
    }
    assert_true(highest > -0.3F);
}

static void assert_sane_hit(bool has_hit)
{
    assert_true(!has_hit || isfinite(hit.distance + glms_vec3_dot(hit.point, hit.normal) +
                                     glms_vec3_dot(hit.velocity, hit.normal)));
}

static void check_sane_around(node_id id, float size)
{
    vec3s corners[8];
    scene_corners_of(scene, id, corners);
    vec3s at = scene_pose_of(scene, id).position;
    assert_true(isfinite(glms_vec3_dot(at, corners[7])));
    assert_sane_hit(scene_raycast(scene, at, VECTOR(0, 0, -1), size, EVERYTHING, &hit));
    assert_sane_hit(scene_touch(scene, corners[0], size, EVERYTHING, &hit));
    assert_sane_hit(sweep(VECTOR(size, -size, 1), at, size));
}

static void scales_that_overflow_or_vanish_give_no_nan(void **state)
{
    static const float sizes[] = {1e-44F, 1e-20F, 1e-4F, 1, 1e4F, 1e12F, 3e38F};
    uint64_t seed = 5;
    make_ball(&soup, 2, 3, 0);
    set_soup(scene, 1, &soup);
    for (int round = 0; round < 60; round++) {
        node_id count = round % 10 ? 4 : MAX_NODE_DEPTH;
        for (node_id id = 1; id <= count; id++) {
            struct node_state place = NODE_STATE_DEFAULTS;
            place.parent = id - 1;
            place.pose = (struct pose){VECTOR(1, 2, 3), random_turn(&seed, 6)};
            for (int i = 0; i < 3; i++)
                place.scale.raw[i] = sizes[random_below(&seed, 2) ? 3 : random_below(&seed, 7)];
            struct shape shape = {(enum shape_kind)(1 + random_below(&seed, 4)), VECTOR(1, 2, 3),
                                  1};
            assert_true(scene_add(scene, id, shape, &place, &failure));
        }
        move_to(scene, 1 + round % 3, (struct pose){.rotation = random_turn(&seed, 6)},
                sizes[round % 7]);
        for (int i = 0; i < 7; i++)
            check_sane_around(1 + (node_id)random_below(&seed, (uint64_t)count), sizes[i]);
        assert_true(scene_remove(scene, 1, &failure));
    }
}

#define scene_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(no_ray_slips_out_of_a_closed_mesh),
        scene_test(no_ray_from_afar_slips_into_a_closed_mesh),
        scene_test(rays_along_an_axis_hit_edges_but_not_from_inside),
        scene_test(coincident_and_flat_triangles_do_no_harm),
        scene_test(a_collider_moved_a_million_times_and_back_is_where_it_began),
        scene_test(velocity_lasts_for_one_move_and_a_jump_gives_none),
        scene_test(a_fast_wall_cannot_pass_through_a_ball),
        scene_test(a_fast_bat_cannot_swing_through_a_ball),
        scene_test(a_ball_in_contact_is_stopped_only_from_going_deeper),
        scene_test(a_ball_in_a_turning_barrel_is_pushed_along),
        scene_test(a_ball_that_falls_in_a_turning_barrel_stays_in_it),
        scene_test(scales_that_overflow_or_vanish_give_no_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Adding, changing and removing nodes and meshes: the limits, and failures that change nothing. */
#include "scene_fixtures.h"

#include "alloc.h"
#include "mesh.h"

#define assert_fails(call, expected_code, part)                                                    \
    do {                                                                                           \
        assert_false(call);                                                                        \
        assert_int_equal(failure.code, expected_code);                                             \
        assert_contains(failure.message, part);                                                    \
    } while (0)

static struct scene *scene;
static struct failure failure;

static const float corners[] = {-1, -1, 0, 1, -1, 0, 0, 1, 0};
static const uint32_t indices[] = {0, 1, 2};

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

/* Looks down Z from 10 m up. The id is 0 for a miss. */
static struct hit look_at(float x, float y)
{
    struct hit hit = {0};
    scene_raycast(scene, VECTOR(x, y, 10), VECTOR(0, 0, -1), 100, EVERYTHING, &hit);
    return hit;
}

static void a_bad_node_is_not_added(void **state)
{
    struct node_state good = NODE_STATE_DEFAULTS;
    add_at(scene, 7, SPHERE(1), pose_at(5, 0, 0), 0);
    assert_fails(scene_add(scene, 7, SPHERE(1), &good, &failure), FAILURE_EXISTS, "node 7");
    assert_fails(scene_add(scene, 0, SPHERE(1), &good, &failure), FAILURE_INVALID, "positive");
    assert_fails(scene_add(scene, 8, SPHERE(0), &good, &failure), FAILURE_INVALID, "size");
    assert_fails(scene_add(scene, 8, BOX(1, 1, -1), &good, &failure), FAILURE_INVALID, "node 8");
    assert_fails(scene_add(scene, 8, BOX(1, 2e6F, 1), &good, &failure), FAILURE_LIMIT, "1000000");
    assert_fails(scene_add(scene, 8, MESH(3), &good, &failure), FAILURE_NOT_FOUND, "mesh 3");
    struct node_state bad = good;
    bad.parent = 9;
    assert_fails(scene_add(scene, 8, SPHERE(1), &bad, &failure), FAILURE_NOT_FOUND, "node 9");
    bad = good;
    bad.scale.y = 0;
    assert_fails(scene_add(scene, 8, SPHERE(1), &bad, &failure), FAILURE_INVALID, "scale");
    bad = good;
    bad.pose.position.z = -2e6F;
    assert_fails(scene_add(scene, 8, SPHERE(1), &bad, &failure), FAILURE_LIMIT, "position");

    assert_fails(scene_find(scene, 8, &failure), FAILURE_NOT_FOUND, "node 8");
    assert_fails(scene_update(scene, 8, &good, &failure), FAILURE_NOT_FOUND, "node 8");
    assert_fails(scene_remove(scene, 8, &failure), FAILURE_NOT_FOUND, "node 8");
    assert_int_equal(look_at(0, 0).id, 0);
    assert_int_equal(look_at(5, 0).id, 7);
}

static void a_bad_move_moves_nothing_and_stops_nothing(void **state)
{
    add_at(scene, 1, SPHERE(1), POSE_IDENTITY, 0);
    add_at(scene, 2, SPHERE(1), pose_at(0, 5, 0), 0);
    move_to(scene, 1, pose_at(3, 0, 0), 1);
    struct pose poses[] = {pose_at(9, 9, 0), pose_at(2e6F, 0, 0)};
    assert_fails(scene_move(scene, (node_id[]){2, 3}, poses, 2, 2, &failure), FAILURE_NOT_FOUND,
                 "node 3");
    assert_fails(scene_move(scene, (node_id[]){2, 1}, poses, 2, 2, &failure), FAILURE_LIMIT,
                 "node 1");
    assert_int_equal(look_at(0, 5).id, 2);
    assert_false(scene_find(scene, 2, NULL)->kinematic);
    assert_at(look_at(3, 0).velocity, VECTOR(3, 0, 0), 1e-6);
}

static void the_later_of_two_poses_counts(void **state)
{
    add_at(scene, 1, SPHERE(1), POSE_IDENTITY, 0);
    struct pose poses[] = {pose_at(9, 9, 0), pose_at(4, 0, 0)};
    assert_true(scene_move(scene, (node_id[]){1, 1}, poses, 2, 1, &failure));
    assert_at(look_at(4, 0).velocity, VECTOR(4, 0, 0), 1e-6);
    assert_true(scene_remove(scene, 1, &failure));
    assert_true(scene_move(scene, NULL, NULL, 0, 1, &failure));
}

static void parents_make_no_cycle_and_no_chain_past_the_limit(void **state)
{
    for (node_id id = 1; id <= MAX_NODE_DEPTH; id++)
        add_at(scene, id, SPHERE(0.1F), pose_at(1, 0, 0), id - 1);
    add_at(scene, 100, BARE, POSE_IDENTITY, 0);
    struct node_state under = NODE_STATE_DEFAULTS;
    under.parent = MAX_NODE_DEPTH;
    assert_fails(scene_add(scene, 99, BARE, &under, &failure), FAILURE_LIMIT, "64 levels");
    assert_fails(scene_update(scene, 2, &under, &failure), FAILURE_INVALID, "cycle");
    under.parent = 2;
    assert_fails(scene_update(scene, 2, &under, &failure), FAILURE_INVALID, "cycle");
    under.parent = 100;
    assert_fails(scene_update(scene, 1, &under, &failure), FAILURE_LIMIT, "64 levels");
    assert_int_equal(look_at(MAX_NODE_DEPTH, 0).id, MAX_NODE_DEPTH);

    assert_true(scene_update(scene, 2, &under, &failure));
    assert_int_equal(look_at(MAX_NODE_DEPTH - 2, 0).id, MAX_NODE_DEPTH);
}

static void poses_and_corners_follow_the_parent(void **state)
{
    struct node_state parent = NODE_STATE_DEFAULTS;
    parent.pose = (struct pose){VECTOR(10, 0, 0), glms_quat(GLM_PI_2f, 0, 0, 1)};
    parent.scale = VECTOR(2, 1, 1);
    parent.name = "shelf";
    assert_true(scene_add(scene, 1, BARE, &parent, &failure));
    add_at(scene, 2, BOX(1, 2, 3), pose_at(1, 0, 0), 1);
    assert_at(point_within(scene_pose_of(scene, 2), VECTOR(1, 0, 0)), VECTOR(10, 3, 0), 1e-5);
    vec3s box[8];
    scene_corners_of(scene, 2, box);
    assert_at(box[1], VECTOR(12, 4, -3), 1e-5);
    assert_at(box[6], VECTOR(8, 0, 3), 1e-5);

    assert_true(scene_update(scene, 1, scene_find(scene, 1, NULL), &failure));
    assert_string_equal(scene_find(scene, 1, NULL)->name, "shelf");
}

static void a_bad_mesh_is_not_made(void **state)
{
    assert_fails(mesh_create(corners, 2, indices, 1, &failure), FAILURE_INVALID, "index 2");
    assert_fails(mesh_create(corners, 3, indices, 0, &failure), FAILURE_INVALID, "one triangle");
    assert_fails(mesh_create((float[9]){[4] = 2e6F}, 3, indices, 1, &failure), FAILURE_LIMIT,
                 "vertex 1");
    uint32_t *many = alloc_zeroed(MAX_MESH_TRIANGLES + 1, sizeof(indices));
    assert_fails(mesh_create(corners, 3, many, MAX_MESH_TRIANGLES + 1, &failure), FAILURE_LIMIT,
                 "1000000 triangles");
    free(many);
}

/* One triangle that claims to be many, since eight million would take seconds to build. */
static struct mesh *heavy_mesh(size_t triangle_count)
{
    struct mesh *mesh = mesh_create(corners, 3, indices, 1, &failure);
    mesh->triangle_count = triangle_count;
    return mesh;
}

static void a_forgotten_mesh_counts_until_its_nodes_go(void **state)
{
    assert_true(scene_set_mesh(scene, 1, heavy_mesh(MAX_SCENE_TRIANGLES), &failure));
    assert_true(scene_set_mesh(scene, 1, heavy_mesh(MAX_SCENE_TRIANGLES), &failure));
    add_at(scene, 5, MESH(1), POSE_IDENTITY, 0);
    struct mesh *extra = heavy_mesh(1);
    assert_fails(scene_set_mesh(scene, 1, extra, &failure), FAILURE_LIMIT, "8000000 triangles");
    assert_true(scene_set_mesh(scene, 1, NULL, &failure));
    assert_fails(scene_set_mesh(scene, 1, NULL, &failure), FAILURE_NOT_FOUND, "mesh 1");
    assert_fails(scene_set_mesh(scene, 2, extra, &failure), FAILURE_LIMIT, "8000000 triangles");
    assert_int_equal(look_at(0, 0).id, 5);
    assert_true(scene_remove(scene, 5, &failure));
    assert_true(scene_set_mesh(scene, 2, extra, &failure));
}

/* The ids differ only in their high bits. Few have a shape, to keep it quick. */
static void a_scene_holds_nodes_up_to_the_limit(void **state)
{
    const node_id root = 1;
    add_at(scene, root, BARE, POSE_IDENTITY, 0);
    for (node_id i = 1; i < MAX_NODES; i++)
        add_at(scene, i << 44, i % 64 ? BARE : SPHERE(1), pose_at((float)i, 0, 0), root);
    assert_fails(scene_add(scene, 2, BARE, &NODE_STATE_DEFAULTS, &failure), FAILURE_LIMIT,
                 "262144 nodes");
    for (node_id i = 64; i < MAX_NODES; i += 64)
        assert_int_equal(look_at((float)i, 0).id, i << 44);
    assert_true(scene_remove(scene, root, &failure));
    assert_int_equal(look_at(64, 0).id, 0);
}

static void colliders_that_coincide_are_each_found(void **state)
{
    enum {
        COUNT = 600
    };
    for (node_id id = 1; id <= COUNT; id++)
        add_at(scene, id, BOX(1, 1, 1), POSE_IDENTITY, 0);
    for (int i = 0; i < COUNT; i++)
        assert_true(scene_remove(scene, look_at(0, 0).id, &failure));
    assert_int_equal(look_at(0, 0).id, 0);
}

#define scene_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_bad_node_is_not_added),
        scene_test(a_bad_move_moves_nothing_and_stops_nothing),
        scene_test(the_later_of_two_poses_counts),
        scene_test(parents_make_no_cycle_and_no_chain_past_the_limit),
        scene_test(poses_and_corners_follow_the_parent),
        scene_test(a_bad_mesh_is_not_made),
        scene_test(a_forgotten_mesh_counts_until_its_nodes_go),
        scene_test(a_scene_holds_nodes_up_to_the_limit),
        scene_test(colliders_that_coincide_are_each_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* libinteract-model, with the sandbox's cockpit. The measures are those of cockpit.py. */
#include "test.h"

#include <interact_model.h>
#include <signal.h>

#include "scene_game.h"

#define assert_close(actual, expected) assert_true(fabs((double)(actual) - (expected)) < 1e-4)

static interact_client *game;
static interact_model *cockpit;

static int set_up(void **state)
{
    interact_options *options = make_options();
    game = interact_connect(options, NULL);
    interact_options_destroy(options);
    cockpit = interact_model_load(SOURCE "/client/examples/sandbox/cockpit.glb", NULL);
    return !game || !cockpit;
}

static int tear_down(void **state)
{
    interact_model_destroy(cockpit);
    interact_disconnect(game);
    return 0;
}

/* What a ray meets that comes from the pilot, at the height of the stand. */
static int64_t stand_at(float x)
{
    interact_hit hit;
    assert_true(interact_scene_raycast(game, VEC3(x, 0.5F, 5), VEC3(0, 0, -1), 10,
                                       INTERACT_ALL_LAYERS, &hit, NULL));
    return hit.id;
}

static void a_model_can_be_added_twice_and_removed_by_its_root(void **state)
{
    int64_t stand = interact_model_find(cockpit, "stand");
    assert_true(stand >= 2 && stand <= (int64_t)interact_model_node_count(cockpit));
    assert_true(interact_model_add(cockpit, game, 0, AT(0, 0, 0), NULL));
    add_node(game, 50, ball(AT(3, -10, 0), 0));
    assert_true(interact_model_set_first_id(cockpit, 101));
    assert_true(interact_model_add(cockpit, game, 50, AT(1, 10, 0), NULL));
    assert_int_equal(interact_model_find(cockpit, "stand"), stand + 100);
    assert_int_equal(stand_at(0), stand);
    assert_int_equal(stand_at(4), stand + 100);
    interact_scene_remove(game, 1);
    assert_int_equal(stand_at(0), 0);
    assert_int_equal(stand_at(4), stand + 100);
}

static void a_failure_takes_back_its_own_nodes_only(void **state)
{
    int64_t taken = interact_model_find(cockpit, "stick grip");
    add_node(game, taken, ball(AT(7, 0.5F, 0), 0));
    interact_error *error;
    assert_false(interact_model_add(cockpit, game, 0, AT(0, 0, 0), &error));
    assert_string_equal(interact_error_code(error), "exists");
    assert_contains(interact_error_message(error), "cockpit.glb: node \"stick grip\": ");
    interact_error_destroy(error);
    assert_int_equal(stand_at(0), 0);

    interact_model_set_first_id(cockpit, taken);
    assert_false(interact_model_add(cockpit, game, 0, AT(0, 0, 0), NULL));
    assert_int_equal(stand_at(7), taken);
}

static void a_model_comes_back_with_the_next_daemon(void **state)
{
    interact_disconnect(game);
    interact_options *options = make_options();
    interact_options_set_manual_clock(options, false);
    game = interact_connect(options, NULL);
    interact_options_destroy(options);
    assert_true(interact_model_add(cockpit, game, 0, AT(0, 0, 0), NULL));
    assert_int_not_equal(daemon_pid(), 0);
    kill(daemon_pid(), SIGKILL);
    poll_until(game, false);
    poll_until(game, true);
    assert_int_equal(stand_at(0), interact_model_find(cockpit, "stand"));
}

static void matrices_follow_the_controls(void **state)
{
    assert_true(interact_model_add(cockpit, game, 0, AT(9, 9, 9), NULL));
    int64_t grip = interact_model_find(cockpit, "lever grip");
    float matrix[16];
    interact_model_matrix(cockpit, game, grip, matrix);

    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "action", "throttle");
    interact_data_add_number(parameters, "value", 1);
    call(game, "control.set", parameters);
    parameters = interact_data_create();
    interact_data_add_number(parameters, "t", 2);
    call(game, "clock.advance", parameters);
    interact_poll(game);

    /* The panel leans 30° towards the pilot, and full throttle is 30° away. */
    interact_model_matrix(cockpit, game, grip, matrix);
    assert_close(matrix[12], -0.28);
    assert_close(matrix[13], 1.16);
    assert_close(matrix[14], 0);
    interact_model_matrix(cockpit, NULL, grip, matrix);
    assert_close(matrix[14], 0.08);
}

static void a_box_has_its_size_and_colour(void **state)
{
    int64_t slider = interact_model_find(cockpit, "slider");
    size_t count;
    const float *vertices = interact_model_vertices(cockpit, slider, &count);
    const uint32_t *triangles = interact_model_triangles(cockpit, slider, &count);
    assert_int_equal(count, 12);
    static const double half_extents[] = {0.02, 0.016, 0.03};
    for (size_t i = 0; i < 3 * count; i++) {
        for (int axis = 0; axis < 3; axis++)
            assert_close(fabsf(vertices[3 * triangles[i] + axis]), half_extents[axis]);
        assert_int_equal(interact_model_colors(cockpit, slider)[i / 3], 0x58d880);
    }
}

static void what_is_not_there_reads_as_nothing(void **state)
{
    assert_int_equal(interact_model_find(cockpit, "ejector seat"), 0);
    assert_int_equal(interact_model_find(cockpit, ""), 0);
    assert_false(interact_model_set_first_id(cockpit, 0));
    assert_false(interact_model_set_first_id(cockpit, INT64_MAX));
    assert_null(interact_model_describe(cockpit, INT64_MIN));
    assert_null(interact_model_warning(cockpit, 0));
    size_t count = 1;
    assert_null(interact_model_triangles(cockpit, 1000, &count));
    assert_int_equal(count, 0);

    interact_error *error;
    assert_null(interact_model_load(SOURCE "/missing.glb", &error));
    assert_string_equal(interact_error_code(error), "file");
    interact_error_destroy(error);
}

#define with_cockpit(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        with_cockpit(a_model_can_be_added_twice_and_removed_by_its_root),
        with_cockpit(a_failure_takes_back_its_own_nodes_only),
        with_cockpit(a_model_comes_back_with_the_next_daemon),
        with_cockpit(matrices_follow_the_controls),
        with_cockpit(a_box_has_its_size_and_colour),
        with_cockpit(what_is_not_there_reads_as_nothing),
    };
    struct service service;
    service_init(&service);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    service_finish(&service);
    return failures;
}

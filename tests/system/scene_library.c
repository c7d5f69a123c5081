/* The typed functions of interact_scene.h. */
#include "test.h"

#include "scene_game.h"

static interact_client *game;

static int set_up(void **state)
{
    interact_options *options = make_options();
    interact_options_set_manual_clock(options, false);
    interact_options_set_profiles(options, false);
    interact_options_set_socket(options, ((struct service *)*state)->socket);
    game = interact_connect(options, NULL);
    interact_options_destroy(options);
    return game == NULL;
}

static int tear_down(void **state)
{
    interact_disconnect(game);
    return 0;
}

static void one_description_serves_each_shape(void **state)
{
    assert_true(set_triangle(game, 7, 4, NULL));
    interact_node *node = ball(AT(0, 0, -10), 0);
    assert_true(interact_scene_add(game, 1, node));
    assert_ahead(game, 0, 1, 9);
    interact_node_set_box(node, VEC3(1, 1, 2));
    assert_true(interact_scene_add(game, 2, node));
    assert_ahead(game, 0, 2, 8);
    interact_node_set_capsule(node, 3, 0.5F);
    assert_true(interact_scene_add(game, 3, node));
    assert_ahead(game, 0, 3, 7);
    interact_node_set_mesh(node, 7);
    add_node(game, 4, node);
    assert_ahead(game, 0, 4, 6);
    assert_true(interact_scene_remove(game, 4));
    assert_ahead(game, 0, 3, 7);
    assert_ahead(game, 50, 0, 0);
}

static void an_update_changes_only_what_is_set(void **state)
{
    add_node(game, 1, ball(AT(0, 0, -10), 0));
    interact_node *node = interact_node_create();
    interact_node_set_scale(node, VEC3(1, 1, 3));
    interact_node_set_name(node, "egg");
    interact_node_set_kinematic(node, true);
    interact_node_set_layers(node, 2);
    interact_node_set_role(node, INTERACT_ROLE_TELEPORT);
    interact_node_set_max_hover(node, 3);
    interact_node_set_max_select(node, 2);
    update_node(game, 1, node);
    assert_ahead(game, 0, 1, 7);

    interact_hit hit;
    assert_true(interact_scene_raycast(game, VEC3(0, 0, 0), VEC3(0, 0, -1), 20, 1, &hit, NULL));
    assert_int_equal(hit.id, 0);
}

static void a_sweep_meets_what_has_moved(void **state)
{
    add_node(game, 1, ball(AT(0, 0, -6), 0));
    add_node(game, 2, ball(AT(9, 9, 9), 0));
    const interact_pose poses[] = {AT(5, 0, -5), AT(0, 0, 2)};
    assert_true(interact_scene_move(game, (const int64_t[]){2, 1}, poses, 2, 0.5F));
    assert_ahead(game, 5, 2, 4);

    interact_hit hit;
    assert_true(interact_scene_sweep(game, VEC3(0, 0, 0), VEC3(0, 0, 0), 1, 1, &hit, NULL));
    assert_int_equal(hit.id, 1);
    assert_float_equal(hit.fraction, 0.5, 1e-3);
    assert_vec3(hit.point, VEC3(0, 0, -1));
    assert_vec3(hit.normal, VEC3(0, 0, 1));
    assert_vec3(hit.velocity, VEC3(0, 0, 16));
}

static void assert_error(interact_error *error, const char *code, const char *part)
{
    assert_string_equal(interact_error_code(error), code);
    assert_contains(interact_error_message(error), part);
    interact_error_destroy(error);
}

static void what_waits_gives_its_error(void **state)
{
    interact_error *error;
    assert_false(set_triangle(game, 1, NAN, &error));
    assert_error(error, "invalid", "finite");
    assert_false(interact_scene_mesh(game, 1, NULL, 0, NULL, 1000001, &error));
    assert_error(error, "limit", "1 million");
    interact_hit hit = {.id = 1};
    assert_false(interact_scene_raycast(game, VEC3(0, 0, 0), VEC3(0, 0, 0), 1, 1, &hit, &error));
    assert_error(error, "invalid", "direction");
    assert_int_equal(hit.id, 0);
}

static const char *next_refusal(void)
{
    const interact_event *event;
    do
        event = interact_next_event(game);
    while (event && strcmp(interact_event_name(event), "call.failed") != 0);
    return event ? interact_data_text(interact_data_get(interact_event_data(event), "method")) : "";
}

static void what_does_not_wait_is_refused_by_one_event(void **state)
{
    assert_false(interact_scene_add(game, 1, NULL));
    add_node(game, 1, ball(AT(0, 0, 0), 9));
    move_node(game, 1, AT(0, 0, 0));
    call(game, "status", NULL);
    interact_poll(game);
    assert_string_equal(next_refusal(), "scene.add");
    assert_string_equal(next_refusal(), "scene.move");
    assert_string_equal(next_refusal(), "");

    assert_true(interact_scene_remove(game, 1));
    const char *method;
    do
        assert_true(is_readable(game, PATIENCE) && interact_poll(game));
    while (!*(method = next_refusal()));
    assert_string_equal(method, "scene.remove");
}

#define with_game(test) cmocka_unit_test_prestate_setup_teardown(test, set_up, tear_down, &service)

int main(void)
{
    struct service service;
    const struct CMUnitTest tests[] = {
        with_game(one_description_serves_each_shape),
        with_game(an_update_changes_only_what_is_set),
        with_game(a_sweep_meets_what_has_moved),
        with_game(what_waits_gives_its_error),
        with_game(what_does_not_wait_is_refused_by_one_event),
    };
    service_init(&service);
    service_start(&service);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    service_finish(&service);
    return failures;
}

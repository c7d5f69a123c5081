/* The scene and the players' avatars, while the daemon dies and returns. */
#include "test.h"

#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include <interact_xr.h>

#include "scene_game.h"

static struct service service;
static interact_client *game;
static char heard[1024]; /* of refusals, interactors and the connection */

static int set_up(void **state)
{
    service_init(&service);
    service_start(&service);
    game = connect_on_real_clock(false);
    return 0;
}

static int tear_down(void **state)
{
    interact_disconnect(game);
    service_finish(&service);
    return daemon_pid();
}

static void note(const interact_event *event)
{
    const char *name = interact_event_name(event);
    const interact_data *data = interact_event_data(event);
    char *end = heard + strlen(heard);
    size_t room = sizeof heard - strlen(heard);
    if (strcmp(name, "call.failed") == 0)
        snprintf(end, room, "%s failed; ", interact_data_text(interact_data_get(data, "method")));
    else if (strstr(name, "connected"))
        snprintf(end, room, "%s; ", name);
    else if (interact_data_get(data, "interactor"))
        snprintf(end, room, "%s %d %s %d%s; ", name, interact_event_player(event),
                 interact_data_text(interact_data_get(data, "interactor")),
                 (int)interact_data_integer(interact_data_get(data, "id")),
                 interact_data_count(interact_data_get(data, "angular_velocity")) ? " thrown" : "");
}

static void hear_until(bool connected)
{
    for (bool done = false; !done; assert_true(done || is_readable(game, PATIENCE))) {
        done = interact_poll(game) == connected;
        for (const interact_event *event; (event = interact_next_event(game));)
            note(event);
    }
}

static void catch_up(void)
{
    call(game, "status", NULL);
    hear_until(true);
}

static void lose_service(void)
{
    heard[0] = '\0';
    service_stop(&service, SIGKILL);
    hear_until(false);
}

static void regain_service(void)
{
    service_start(&service);
    hear_until(true);
}

static void restart(void)
{
    catch_up();
    lose_service();
    regain_service();
}

static interact_node *child_of(int64_t parent)
{
    interact_node *node = interact_node_create();
    interact_node_set_parent(node, parent);
    return node;
}

static void the_scene_comes_back_as_it_stands(void **state)
{
    add_node(game, 1, ball(AT(0, 0, -1), 0));
    add_node(game, 2, ball(AT(10, 0, -2), 0));
    add_node(game, 3, ball(AT(10, 0, -3), 2));
    add_node(game, 4, ball(AT(10, 0, -4), 3));
    add_node(game, 5, ball(AT(0, 0, 50), 0));
    interact_node *scaled = child_of(5);
    interact_node_set_scale(scaled, VEC3(2, 2, 2));
    update_node(game, 1, scaled);
    update_node(game, 1, child_of(5));
    move_node(game, 5, AT(0, 0, -20));
    assert_true(interact_scene_remove(game, 3));
    add_node(game, 3, ball(AT(40, 0, -6), 0));

    for (int round = 0; round < 2; round++) {
        restart();
        assert_string_equal(heard, "disconnected; reconnected; ");
        assert_ahead(game, 1.2F, 1, 19.4F);
        assert_ahead(game, 10, 2, 1);
        assert_ahead(game, 20, 0, 0);
        assert_ahead(game, 30, 0, 0);
        assert_ahead(game, 40, 3, 5);
    }
}

static void nodes_come_back_with_the_mesh_that_they_had(void **state)
{
    assert_true(set_triangle(game, 1, -1, NULL));
    add_node(game, 1, meshed(AT(0, 0, 0), 1));
    assert_true(set_triangle(game, 1, -2, NULL));
    add_node(game, 2, meshed(AT(10, 0, 0), 1));
    assert_true(set_triangle(game, 2, -3, NULL));
    add_node(game, 3, meshed(AT(20, 0, 0), 2));
    assert_true(interact_scene_mesh(game, 2, NULL, 0, NULL, 0, NULL));

    restart();
    for (int mesh = 1; mesh <= 3; mesh++)
        add_node(game, 3 + mesh, meshed(AT(30, 0, 0), mesh));
    catch_up();
    assert_string_equal(heard, "disconnected; reconnected; scene.add failed; scene.add failed; ");
    assert_ahead(game, 0, 1, 1);
    assert_ahead(game, 10, 2, 2);
    assert_ahead(game, 20, 3, 3);
    assert_ahead(game, 30, 4, 2);
}

static interact_data *ball_data(int64_t id, double x, const char *role)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_integer(parameters, "id", id);
    interact_data_add_number(parameters, "sphere", 1);
    interact_data_add_text(parameters, "role", role);
    add_numbers(parameters, "pose", (const double[]){x, 0, -5, 0, 0, 0, 1}, 7);
    return parameters;
}

static void generic_calls_come_back_unless_they_were_refused(void **state)
{
    for (int id = 1; id <= 3; id++) {
        for (int right = 0; right < 2; right++) {
            interact_data *data = ball_data(id, right ? 10 * id : 0, right ? NULL : "wall");
            if (id == 1)
                assert_int_equal(interact_call(game, "scene.add", data, NULL, NULL), right);
            else
                assert_true(id == 2 ? interact_notify(game, "scene.add", data)
                                    : interact_send(game, "scene.add", data));
            interact_data_destroy(data);
        }
    }
    update_node(game, 1, ball(AT(0, 0, -5), 0));
    assert_true(interact_scene_move(game, (const int64_t[]){2}, &AT(0, 0, -5), 1, -1));

    restart();
    assert_string_equal(heard, "disconnected; reconnected; ");
    assert_ahead(game, 0, 0, 0);
    for (int id = 1; id <= 3; id++)
        assert_ahead(game, 10 * (float)id, id, 4);
}

static void calls_that_no_daemon_has_judged_go_to_the_next(void **state)
{
    catch_up();
    kill(service.pid, SIGSTOP);
    add_node(game, 1, ball(AT(0, 0, -5), 0));
    interact_data *abandoned = ball_data(3, 20, NULL);
    assert_true(interact_send(game, "scene.add", abandoned));
    interact_data_destroy(abandoned);
    lose_service();
    add_node(game, 2, ball(AT(10, 0, 0), 1));
    move_node(game, 1, AT(0, 0, -7));
    update_node(game, 1, ball(AT(0, 0, -9), 0));
    assert_false(set_triangle(game, 1, 0, NULL));

    regain_service();
    assert_string_equal(heard, "disconnected; scene.update failed; reconnected; ");
    restart();
    assert_string_equal(heard, "disconnected; reconnected; ");
    assert_ahead(game, 0, 1, 6);
    assert_ahead(game, 10, 2, 6);
    assert_ahead(game, 20, 0, 0);
}

static size_t memory_in_use(void)
{
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

/* About 10 MB of calls, which leave node 1 at that distance. */
static void churn(float distance)
{
    for (int frame = 0; frame < 50000; frame++) {
        add_node(game, 2 + frame, ball(AT(10, 0, 0), 1));
        move_node(game, 1, AT(0, 0, -distance - 1));
        assert_true(interact_scene_remove(game, 2 + frame));
        if (frame % 500 == 0) {
            interact_call(game, "status", NULL, NULL, NULL);
            interact_poll(game);
        }
    }
}

static void memory_follows_the_scene_with_a_daemon_and_without(void **state)
{
    add_node(game, 1, ball(AT(0, 0, 0), 0));
    size_t before = memory_in_use();
    churn(5);
    assert_true(memory_in_use() <= before + (2 << 20));
    catch_up();
    lose_service();
    churn(7);
    assert_true(memory_in_use() <= before + (6 << 20));

    regain_service();
    assert_string_equal(heard, "disconnected; reconnected; ");
    assert_ahead(game, 0, 1, 7);
    assert_ahead(game, 10, 0, 0);
}

static void each_mistake_in_a_long_absence_is_told_once(void **state)
{
    add_node(game, 1, ball(AT(0, 0, -5), 0));
    catch_up();
    lose_service();
    move_node(game, 1, AT(NAN, 0, 0));
    move_node(game, 9, AT(0, 0, 0));
    update_node(game, 1, child_of(1));
    add_node(game, 1, ball(AT(0, 0, 0), 0));
    add_node(game, 2, meshed(AT(0, 0, 0), 9));
    assert_true(interact_scene_remove(game, 9));
    for (int frame = 0; frame < 20000; frame++) /* about 2 MB */
        move_node(game, 1, AT(0, 0, -7));

    regain_service();
    assert_string_equal(heard, "disconnected; scene.move failed; scene.move failed; "
                               "scene.update failed; scene.add failed; scene.add failed; "
                               "scene.remove failed; reconnected; ");
    assert_ahead(game, 0, 1, 6);
}

/* More than a daemon may otherwise leave unread. */
static void a_mistake_in_a_long_absence_costs_no_other_node(void **state)
{
    add_node(game, 1, ball(AT(0, 0, -5), 0));
    add_node(game, 2, ball(AT(10, 0, 0), 1));
    add_node(game, 3, ball(AT(20, 0, -5), 0));
    catch_up();
    lose_service();
    interact_node *doubled = interact_node_create();
    interact_node_set_scale(doubled, VEC3(2, 2, 2));
    update_node(game, 2, doubled);
    update_node(game, 1, ball(AT(0, 0, -5), 0)); /* a shape cannot change */
    interact_data *refused = ball_data(4, 30, "wall");
    assert_true(interact_notify(game, "scene.add", refused));
    interact_data_destroy(refused);
    update_node(game, 3, child_of(4));
    for (int frame = 0; frame < 20000; frame++) /* about 2 MB */
        move_node(game, 1, AT(0, 0, -7));

    regain_service();
    assert_contains(heard, "scene.add failed");
    assert_contains(heard, "scene.update failed");
    assert_ahead(game, 20, 3, 4);
    add_node(game, 4, ball(AT(30, 0, -5), 0));
    restart();
    assert_ahead(game, 0, 1, 6);
    assert_ahead(game, 10, 2, 5);
    assert_ahead(game, 20, 3, 4);
    assert_ahead(game, 30, 4, 4);
}

static void the_game_goes_on_while_large_meshes_are_restored(void **state)
{
    enum {
        VERTICES = 2500000
    };
    float *vertices = calloc(VERTICES, 3 * sizeof *vertices);
    assert_non_null(vertices);
    for (size_t i = 0; i < 3 * (size_t)VERTICES; i++)
        vertices[i] = (float)(i % 7) + 0.5F;
    const uint32_t triangle[] = {0, 1, 2};
    assert_true(interact_scene_mesh(game, 1, vertices, VERTICES, triangle, 1, NULL));
    free(vertices);
    add_node(game, 1, ball(AT(0, 0, 0), 0));
    catch_up();
    lose_service();

    service_start(&service);
    float distance = 0;
    do
        move_node(game, 1, AT(0, 0, -(distance += 0.125F) - 1));
    while (is_readable(game, PATIENCE) && !interact_poll(game));
    assert_ahead(game, 0, 1, distance);
}

static void start_avatar(void)
{
    assert_true(interact_reload(game, avatar_script, avatar_bindings, NULL));
    add_device(game, "spatial");
    add_device(game, "keyboard");
}

static void hovers_and_selections_end_before_the_game_hears_of_the_loss(void **state)
{
    start_avatar();
    add_node(game, 1, interactable(AT(10, 0, -5)));
    add_node(game, 2, interactable(AT(0, 0, -5)));
    assert_true(track(game, "right/aim", 10) && track(game, "right/aim", 0));
    set_key(game, "space", true);
    catch_up();
    assert_contains(heard, "hover.exit 1 right 1; hover.enter 1 right 2; select.enter 1 right 2; ");
    lose_service();
    assert_string_equal(heard,
                        "select.exit 1 right 2 thrown; hover.exit 1 right 2; disconnected; ");
    regain_service();
    restart();
    assert_string_equal(heard, "disconnected; reconnected; ");
}

static void interactors_keep_each_key_that_was_accepted(void **state)
{
    start_avatar();
    interact_path hover = interact_find(game, "/interactor/right/hover");
    for (int id = 1; id <= 3; id++) {
        interact_node *node = interactable(AT(10 * (float)id, 0, id == 1 ? -20 : -5));
        interact_node_set_layers(node, id == 2 ? 1 : 2);
        add_node(game, id, node);
    }
    assert_true(interact_interactor_set_number(game, 1, "right", "distance", 1));
    assert_true(interact_interactor_set_number(game, 1, "right", "layers", 2));
    assert_true(interact_interactor_set_number(game, 1, "right", "distance", 10));
    assert_true(interact_interactor_set_text(game, 1, "right", "distance", "far"));
    assert_true(interact_interactor_enable(game, 2, "right", false));

    restart();
    assert_string_equal(heard, "disconnected; reconnected; ");
    for (int id = 1; id <= 3; id++) {
        assert_true(track(game, "right/aim", 10 * id));
        catch_up();
        assert_int_equal(interact_get_integer(game, 1, hover), id == 3 ? 3 : 0);
    }
}

static void assert_origin(int player, interact_vec3 expected)
{
    interact_path origin = interact_find(game, "/origin");
    catch_up();
    assert_vec3(interact_get_pose(game, player, origin).position, expected);
}

static void players_come_back_where_they_had_gone(void **state)
{
    start_avatar();
    add_node(game, 1, ball(AT(100, 0, 0), 0));
    assert_true(interact_origin_ride(game, 1, 1));
    assert_true(interact_origin_place(game, 1, AT(0, 0, 7)));
    assert_true(interact_origin_set_floor_offset(game, 1, 0.5F));
    assert_true(interact_origin_place(game, 2, AT(1, 2, 3)));
    assert_true(track(game, "head", 2) && interact_origin_recenter(game, 1, 0));
    for (int round = 0; round < 2; round++) {
        restart();
        assert_origin(1, VEC3(98, 0.5F, 7));
        assert_origin(2, VEC3(1, 2, 3));
    }
    move_node(game, 1, AT(200, 0, 0));
    assert_origin(1, VEC3(198, 0.5F, 7));

    assert_true(interact_scene_remove(game, 1));
    add_node(game, 1, ball(AT(0, 50, 0), 0));
    catch_up();
    lose_service();
    assert_true(interact_origin_place(game, 2, AT(4, 5, 6)));
    regain_service();
    assert_string_equal(heard, "disconnected; reconnected; ");
    assert_origin(1, VEC3(198, 0.5F, 7));
    assert_origin(2, VEC3(4, 5, 6));
}

static void a_seated_player_comes_back_at_the_height_of_the_last_recentring(void **state)
{
    start_avatar();
    assert_true(interact_origin_set_floor_offset(game, 1, 0.5F));
    assert_true(track(game, "head", 2) && interact_origin_recenter(game, 1, 1.25F));
    assert_true(interact_origin_place(game, 1, AT(0, 0, 7)));
    for (int round = 0; round < 2; round++) {
        restart();
        assert_origin(1, VEC3(0, 1.25F, 7));
    }
}

static void the_last_way_of_placing_a_player_comes_back_with_later_moves(void **state)
{
    start_avatar();
    for (int player = 1; player <= 2; player++)
        assert_true(interact_origin_set_floor_offset(game, player, 0.5F));
    assert_true(interact_origin_place(game, 1, AT(0, 0, 7)));
    assert_true(interact_origin_set(game, 1, AT(1, 2, 3)));
    assert_true(interact_origin_set(game, 2, AT(1, 2, 3)));
    assert_true(interact_origin_place(game, 2, AT(0, 0, 7)));
    assert_origin(1, VEC3(1, 2, 3));
    restart();
    assert_origin(1, VEC3(1, 2, 3));
    assert_origin(2, VEC3(0, 0.5F, 7));
    assert_true(interact_origin_move(game, 2, VEC3(1, 0, 0), 0));
    assert_origin(2, VEC3(1, 0.5F, 7));
    restart();
    assert_origin(2, VEC3(1, 0.5F, 7));
}

static void a_climber_comes_back_where_they_hung(void **state)
{
    start_avatar();
    interact_path body = interact_find(game, "/body/state");
    interact_node *rock = ball(AT(0, 0, -1.02F), 0);
    interact_node_set_role(rock, INTERACT_ROLE_CLIMB);
    add_node(game, 1, rock);
    assert_true(track(game, "right/grip", 0));
    set_key(game, "space", true);
    for (int step = 1; step <= 8; step++)
        set_numbers(game, "spatial", "right/grip", (double[]){0, -step / 16.0, 0, 0, 0, 0, 1}, 7);
    assert_origin(1, VEC3(0, 0.5F, 0));
    restart();
    assert_contains(heard, "select.exit 1 right 1");
    assert_origin(1, VEC3(0, 0.5F, 0));
    assert_string_equal(interact_get_text(game, 1, body), "placed");
}

/* A body that is on would not let the head into the ball. */
static void a_body_that_is_off_stays_off(void **state)
{
    start_avatar();
    interact_node *post = ball(AT(1, 0, 0), 0);
    interact_node_set_sphere(post, 0.5F);
    interact_node_set_role(post, INTERACT_ROLE_OBSTACLE);
    add_node(game, 1, post);
    interact_path fade = interact_find(game, "/body/fade");
    assert_true(interact_body_enable(game, 1, false));
    assert_true(interact_body_set_number(game, 1, "radius", 0.25));
    assert_true(interact_body_set_layers(game, 1, 1));
    restart();
    for (int enabled = 0; enabled <= 1; enabled++) {
        assert_true(track(game, "head", 0) && track(game, "head", 0.3F) &&
                    track(game, "head", 0.6F));
        catch_up();
        assert_float_equal(interact_get_axis(game, 1, fade), enabled, 0);
        assert_true(interact_body_enable(game, 1, true));
    }
}

static void a_keyboard_that_is_shown_comes_back(void **state)
{
    interact_pose pose = AT(1, 2, 3);
    pose.tracked = true;
    for (int player = 1; player <= 2; player++)
        assert_true(interact_keyboard_show(game, player, pose, NULL));
    assert_true(interact_keyboard_hide(game, 1));
    restart();
    assert_int_equal(interact_keyboard_keys(game, 1, &pose, NULL, 0), 0);
    size_t key_count = interact_keyboard_keys(game, 2, &pose, NULL, 0);
    assert_true(key_count >= 26 && key_count <= 128);
    assert_vec3(pose.position, VEC3(1, 2, 3));
}

#define with_service(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        with_service(the_scene_comes_back_as_it_stands),
        with_service(nodes_come_back_with_the_mesh_that_they_had),
        with_service(generic_calls_come_back_unless_they_were_refused),
        with_service(calls_that_no_daemon_has_judged_go_to_the_next),
        with_service(memory_follows_the_scene_with_a_daemon_and_without),
        with_service(each_mistake_in_a_long_absence_is_told_once),
        with_service(a_mistake_in_a_long_absence_costs_no_other_node),
        with_service(the_game_goes_on_while_large_meshes_are_restored),
        with_service(hovers_and_selections_end_before_the_game_hears_of_the_loss),
        with_service(interactors_keep_each_key_that_was_accepted),
        with_service(players_come_back_where_they_had_gone),
        with_service(a_seated_player_comes_back_at_the_height_of_the_last_recentring),
        with_service(the_last_way_of_placing_a_player_comes_back_with_later_moves),
        with_service(a_climber_comes_back_where_they_hung),
        with_service(a_body_that_is_off_stays_off),
        with_service(a_keyboard_that_is_shown_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

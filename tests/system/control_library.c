/* Controls through libinteract, also across the death of a service. */
#include "test.h"

#include <signal.h>
#include <stdio.h>

#include "scene_game.h"

struct cockpit {
    struct service service;
    interact_client *game;
};

static void add_control(interact_client *game, int64_t id, const char *action)
{
    interact_node *node = ball(AT(0, 0, -2), 0);
    interact_node_set_control(node, "slider", action, "tX;0;100");
    add_node(game, id, node);
}

static void wait_for_value(interact_client *game, interact_path path, float value)
{
    while (interact_poll(game) && interact_get_axis(game, 0, path) != value)
        assert_true(is_readable(game, PATIENCE));
    assert_near(interact_get_axis(game, 0, path), value);
}

static int start(void **state)
{
    static struct cockpit cockpit;
    service_init(&cockpit.service);
    service_start(&cockpit.service);
    interact_disconnect(connect_bridge());
    interact_options *options = interact_options_create("test");
    interact_options_set_players(options, 2);
    cockpit.game = interact_connect(options, NULL);
    interact_options_destroy(options);
    assert_non_null(cockpit.game);
    *state = &cockpit;
    return 0;
}

static int finish(void **state)
{
    struct cockpit *cockpit = *state;
    interact_disconnect(cockpit->game);
    service_stop(&cockpit->service, SIGTERM);
    service_finish(&cockpit->service);
    return 0;
}

static void every_player_reads_the_value_and_the_pose(void **state)
{
    interact_client *game = ((struct cockpit *)*state)->game;
    add_control(game, 1, "yoke;50;;50;0;1;0");
    interact_path yoke = interact_find(game, "/control/yoke");
    interact_path node = interact_find(game, "/node/1");
    assert_true(interact_control_set(game, "yoke", 0.25F));
    wait_for_value(game, yoke, 0.25F);
    for (int player = 0; player <= 2; player++) {
        assert_near(interact_get_axis(game, player, yoke), 0.25);
        assert_vec3(interact_get_pose(game, player, node).position, VEC3(0.25F, 0, -2));
    }
    assert_true(interact_control_let_go(game, "yoke"));
    wait_for_value(game, yoke, 0);

    interact_node *plain = interact_node_create();
    interact_node_set_control(plain, NULL, NULL, NULL);
    update_node(game, 1, plain);
    assert_true(interact_call(game, "status", NULL, NULL, NULL) && interact_poll(game));
    assert_false(interact_get_pose(game, 1, node).tracked);
}

static void a_game_can_find_more_controls_than_it_may_have_watches(void **state)
{
    interact_client *game = ((struct cockpit *)*state)->game;
    interact_path last = INTERACT_NO_PATH;
    for (int id = 1; id <= 1100; id++) {
        char text[64];
        snprintf(text, sizeof text, "n%d;;;;%d;2000", id, id);
        add_control(game, id, text);
        snprintf(text, sizeof text, "/control/n%d", id);
        last = interact_find(game, text);
    }
    wait_for_value(game, last, 1100);
}

/* Asks the service, so that the library does not come to watch the control. */
static double ask_for_value(interact_client *game, const char *action)
{
    char path[64];
    snprintf(path, sizeof path, "/control/%s", action);
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "path", path);
    interact_data *result;
    assert_true(interact_call(game, "path.get", parameters, &result, NULL));
    double value = interact_data_number(result);
    interact_data_destroy(result);
    interact_data_destroy(parameters);
    return value;
}

static void restart_service(struct cockpit *cockpit)
{
    assert_true(interact_call(cockpit->game, "status", NULL, NULL, NULL));
    service_stop(&cockpit->service, SIGKILL);
    poll_until(cockpit->game, false);
    service_start(&cockpit->service);
    poll_until(cockpit->game, true);
}

static void more_values_come_back_than_one_call_can_restore(void **state)
{
    struct cockpit *cockpit = *state;
    char text[64];
    for (int id = 1; id <= 1100; id++) {
        snprintf(text, sizeof text, "n%d;;;;0;2000;0", id);
        add_control(cockpit->game, id, text);
        snprintf(text, sizeof text, "n%d", id);
        assert_true(interact_control_restore(cockpit->game, text, (float)id));
    }
    restart_service(cockpit);
    for (int id = 1; id <= 1100; id++) {
        snprintf(text, sizeof text, "n%d", id);
        assert_near(ask_for_value(cockpit->game, text), id);
    }
}

static void controls_that_the_game_never_looked_up_come_back(void **state)
{
    struct cockpit *cockpit = *state;
    interact_client *game = cockpit->game;
    add_control(game, 1, "slow;0.001;;;0;1;0");
    add_control(game, 2, "removed;;;;0;1;0");
    assert_true(interact_control_restore(game, "removed", 1));
    assert_true(interact_scene_remove(game, 2));
    assert_true(interact_control_restore(game, "later", 0.25F));
    assert_true(interact_control_set(game, "slow", 0.75F));
    double deadline = interact_now() + PATIENCE / 1000.0;
    while (ask_for_value(game, "slow") == 0)
        assert_true(interact_now() < deadline);

    restart_service(cockpit);
    restart_service(cockpit);
    add_control(game, 2, "removed;;;;0;1;0");
    add_control(game, 3, "later;;;;0;1;0");
    assert_near(ask_for_value(game, "slow"), 0.75);
    assert_near(ask_for_value(game, "removed"), 0);
    assert_near(ask_for_value(game, "later"), 0.25);
}

static void a_lever_stays_where_it_is_while_the_service_is_away_and_a_horn_stops(void **state)
{
    struct cockpit *cockpit = *state;
    interact_client *game = cockpit->game;
    add_control(game, 1, "flaps;0.001;;;0;1;0");
    add_control(game, 2, "horn;50;;50;0;1");
    interact_path flaps = interact_find(game, "/control/flaps");
    interact_path lever = interact_find(game, "/node/1");
    interact_path horn = interact_find(game, "/control/horn");
    assert_true(interact_control_restore(game, "flaps", 0.5F));
    assert_true(interact_control_set(game, "horn", 1));
    wait_for_value(game, horn, 1);

    service_stop(&cockpit->service, SIGKILL);
    poll_until(game, false);
    assert_near(interact_get_axis(game, 1, horn), 0);
    assert_near(interact_get_axis(game, 1, flaps), 0.5);
    assert_vec3(interact_get_pose(game, 1, lever).position, VEC3(0.5F, 0, -2));

    service_start(&cockpit->service);
    poll_until(game, true);
    assert_ahead(game, 1.25F, 1, 2 - sqrtf(1 - 0.75F * 0.75F));
    assert_true(interact_poll(game));
    assert_near(interact_get_axis(game, 1, horn), 0);
    assert_near(interact_get_axis(game, 1, flaps), 0.5);
}

#define IN_COCKPIT(test) cmocka_unit_test_setup_teardown(test, start, finish)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_COCKPIT(every_player_reads_the_value_and_the_pose),
        IN_COCKPIT(a_game_can_find_more_controls_than_it_may_have_watches),
        IN_COCKPIT(more_values_come_back_than_one_call_can_restore),
        IN_COCKPIT(controls_that_the_game_never_looked_up_come_back),
        IN_COCKPIT(a_lever_stays_where_it_is_while_the_service_is_away_and_a_horn_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

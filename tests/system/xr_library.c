/* The functions of interact_xr.h, against a private daemon. */
#include "test.h"

#include <interact_grasp.h>
#include <interact_scene.h>
#include <interact_xr.h>

#include "game.h"

static const interact_pose AHEAD = {{0, 1, -1}, {0, 0, 0, 1}, true};

static void aim_from(interact_client *game, double x, double y)
{
    set_numbers(game, "spatial", "right/aim", (double[]){x, y, 0, 0, 0, 0, 1}, 7);
}

static void set_axis(interact_client *game, const char *input, double level)
{
    interact_data *report = interact_data_create();
    interact_data_add_text(report, "device", "xr");
    interact_data_add_number(interact_data_add_map(report, "values"), input, level);
    call(game, "device.set", report);
}

static void set_trigger(interact_client *game, double level)
{
    set_axis(game, "right/trigger/value", level);
}

/* A call that waits comes after those that don't. */
static void catch_up(interact_client *game)
{
    assert_true(interact_call(game, "status", NULL, NULL, NULL));
    assert_true(interact_poll(game));
}

static const interact_event *find_event(interact_client *game, const char *name)
{
    const interact_event *event;
    while ((event = interact_next_event(game)) && strcmp(interact_event_name(event), name) != 0)
        assert_string_not_equal(interact_event_name(event), "call.failed");
    assert_non_null(event);
    return event;
}

static int connect_game(void **state)
{
    interact_options *options = interact_options_create("test");
    interact_options_set_stock(options, "xr");
    interact_options_set_manual_clock(options, true);
    interact_options_set_socket(options, "/nonexistent/socket");
    *state = interact_connect(options, NULL);
    interact_options_destroy(options);
    assert_non_null(*state);
    add_device(*state, "xr");
    add_device(*state, "spatial");
    return 0;
}

static int disconnect_game(void **state)
{
    interact_disconnect(*state);
    return 0;
}

static void add_ball(interact_client *game)
{
    interact_data *ball = interact_data_create();
    interact_data_add_integer(ball, "id", 7);
    interact_data_add_number(ball, "sphere", 1);
    interact_data_add_text(ball, "role", "interactable");
    call(game, "scene.add", ball);
}

static void a_line_reads_as_points_and_follows_its_keys(void **state)
{
    interact_client *game = *state;
    interact_path line = interact_find(game, "/interactor/right/line");
    size_t count;
    aim_from(game, 0, 1);
    assert_true(interact_interactor_set_number(game, 1, "right", "distance", 5));
    catch_up(game);
    assert_near(interact_get_points(game, 1, line, &count)[1].z, -5);
    assert_int_equal(count, 2);

    assert_true(interact_interactor_set_text(game, 1, "right", "line", "projectile"));
    assert_true(interact_interactor_set_number(game, 1, "right", "samples", 9));
    catch_up(game);
    assert_true(interact_get_points(game, 1, line, &count)[8].y < 0);
    assert_int_equal(count, 9);

    assert_true(interact_interactor_enable(game, 1, "right", false));
    catch_up(game);
    assert_null(interact_get_points(game, 1, line, &count));
    assert_int_equal(count, 0);
}

static void events_name_the_interactor_the_node_and_the_throw(void **state)
{
    interact_client *game = *state;
    add_ball(game);
    assert_true(interact_origin_place(game, 1, (interact_pose){{0, 0, 5}, {0, 0, 0, 1}, true}));
    aim_from(game, 0, 0);
    set_trigger(game, 1);
    interact_data *later = interact_data_create();
    interact_data_add_number(later, "t", 0.05);
    call(game, "clock.advance", later);
    aim_from(game, 0, 0.1);
    set_trigger(game, 0);
    catch_up(game);
    const interact_event *event = find_event(game, "select.exit");
    assert_string_equal(interact_event_interactor(event), "right");
    assert_int_equal(interact_event_node(event), 7);
    assert_float_equal(interact_event_vec3(event, "velocity").y, 2, 1e-4);
    assert_string_equal(interact_event_text(event), "");
}

static void the_origin_rides_rises_and_recentres(void **state)
{
    interact_client *game = *state;
    interact_path origin = interact_find(game, "/origin");
    add_ball(game);
    assert_true(interact_origin_ride(game, 1, 7));
    assert_true(interact_origin_place(game, 1, AHEAD));
    assert_true(interact_origin_set_floor_offset(game, 1, 0.5F));
    catch_up(game);
    assert_near(interact_get_pose(game, 1, origin).position.y, 1.5);

    set_numbers(game, "spatial", "head", (double[]){3, 1, 0, 0, 0, 0, 1}, 7);
    assert_true(interact_origin_recenter(game, 1, 1.25F));
    catch_up(game);
    assert_near(interact_get_pose(game, 1, origin).position.x, -3);
    assert_near(interact_get_pose(game, 1, origin).position.y, 1.25);
}

static void the_keyboard_gives_its_keys_and_types(void **state)
{
    interact_client *game = *state;
    interact_key keys[6];
    interact_pose pose;
    assert_true(interact_keyboard_show(game, 1, AHEAD, "numbers"));
    catch_up(game);
    assert_int_equal(interact_keyboard_keys(game, 1, &pose, keys, 6), 14);
    assert_near(pose.position.z, -1);
    assert_string_equal(keys[5].label, "5");

    aim_from(game, (keys[5].low.x + keys[5].high.x) / 2, 1 + (keys[5].low.y + keys[5].high.y) / 2);
    set_trigger(game, 1);
    catch_up(game);
    assert_string_equal(interact_event_text(find_event(game, "text")), "5");
    interact_keyboard_keys(game, 1, NULL, keys, 6);
    assert_int_equal(keys[4].state, INTERACT_KEY_UP);
    assert_int_equal(keys[5].state, INTERACT_KEY_PRESSED);

    assert_true(interact_keyboard_hide(game, 1));
    catch_up(game);
    assert_int_equal(interact_keyboard_keys(game, 1, &pose, keys, 6), 0);
    assert_false(pose.tracked);
}

#define WITH_GAME(test) cmocka_unit_test_setup_teardown(test, connect_game, disconnect_game)

struct hand_reading {
    const char *name;
    const char *chosen;
    float amount;
    float force;
    interact_pose bone;
    size_t option_count;
    interact_grasp_option options[2];
    bool has_joints;
    interact_hand_joints joints;
};

static struct hand_reading read_hand(interact_client *game, interact_hand hand)
{
    struct hand_reading reading = {
        .name = interact_grasp_name(game, 1, hand),
        .chosen = interact_grasp_chosen(game, 1, hand),
        .amount = interact_grasp_amount(game, 1, hand),
        .force = interact_grasp_force(game, 1, hand, INTERACT_FINGER_MIDDLE),
        .bone = interact_grasp_bone(game, 1, hand, "thumb_02_r"),
    };
    reading.option_count = interact_grasp_options(game, 1, hand, reading.options, 2);
    reading.has_joints = interact_grasp_joints(game, 1, hand, &reading.joints);
    return reading;
}

static void assert_pose(interact_pose pose, const float expected[7])
{
    const float *q = pose.rotation;
    const float actual[] = {
        pose.position.x, pose.position.y, pose.position.z, q[0], q[1], q[2], q[3]};
    assert_true(pose.tracked);
    for (size_t i = 0; i < 7; i++)
        assert_float_equal(actual[i], expected[i], 1e-4);
}

/* It goes at 2 m/s, and makes a quarter turn about Y in 50 ms. It starts a quarter turn about X. */
static void a_pose_is_given_for_another_time(void **state)
{
    interact_client *game = *state;
    assert_false(interact_pose_at(interact_get_motion(game, 1, "right/grip"), 0).tracked);
    assert_false(interact_get_motion(game, 1, "right/foot").pose.tracked);
    set_numbers(game, "spatial", "right/grip/velocity", (double[]){2, 0, 0}, 3);
    set_numbers(game, "spatial", "right/grip/angular_velocity", (double[]){0, 31.415927, 0}, 3);
    set_numbers(game, "spatial", "right/grip", (double[]){0, 1, 0, 0.7071068, 0, 0, 0.7071068}, 7);
    catch_up(game);
    interact_motion grip = interact_get_motion(game, 1, "right/grip");
    interact_pose later = interact_pose_at(grip, 0.05);
    assert_pose(later, (float[]){0.1F, 1, 0, 0.5F, 0.5F, -0.5F, 0.5F});
    assert_pose(interact_pose_at(grip, -0.05), (float[]){-0.1F, 1, 0, 0.5F, -0.5F, 0.5F, 0.5F});
    assert_pose(interact_pose_at(grip, 9), (float[]){0.2F, 1, 0, 0, 0.7071F, -0.7071F, 0});
    assert_pose(interact_pose_within(later, AHEAD), (float[]){1.1F, 2, 0, 0.5F, 0.5F, -0.5F, 0.5F});
}

static void a_hand_closes_on_a_ball(void **state)
{
    interact_client *game = *state;
    assert_false(read_hand(game, INTERACT_HAND_RIGHT).has_joints);
    interact_node *ball = interact_node_create();
    interact_node_set_sphere(ball, 0.03F);
    interact_node_set_role(ball, INTERACT_ROLE_INTERACTABLE);
    interact_node_set_pose(ball, (interact_pose){{-0.02F, -0.03F, 0}, {0, 0, 0, 1}, true});
    assert_true(interact_scene_add(game, 77, ball));
    interact_node_destroy(ball);
    set_numbers(game, "spatial", "right/grip", (double[]){0, 0, 0, 0, 0, 0, 1}, 7);
    set_trigger(game, 1);
    set_axis(game, "right/squeeze/value", 0.75);
    assert_true(interact_grasp_select(game, 1, INTERACT_HAND_RIGHT, "point"));
    catch_up(game);

    struct hand_reading hand = read_hand(game, INTERACT_HAND_RIGHT);
    assert_string_equal(hand.name, "power");
    assert_string_equal(hand.chosen, "point");
    assert_near(hand.amount, 0.75);
    assert_true(hand.force > 0.1F && hand.force < 0.75F && hand.bone.tracked && hand.has_joints);
    assert_int_equal(hand.option_count, 5);
    assert_string_equal(hand.options[1].name, "pinch");
    assert_near(hand.joints.wrist.y, 0.057);
    assert_true(hand.joints.fingers[INTERACT_FINGER_INDEX][0].z <
                hand.joints.fingers[INTERACT_FINGER_LITTLE][0].z);
    assert_false(read_hand(game, INTERACT_HAND_LEFT).bone.tracked);
}

static void add_and_destroy(interact_client *game, int64_t id, interact_node *node)
{
    assert_true(interact_scene_add(game, id, node));
    interact_node_destroy(node);
}

/* A tool of one ball, whose handle is 10 cm behind it, and a socket where the hand will be. */
static void add_tool_and_socket(interact_client *game)
{
    interact_node *node = interact_node_create();
    interact_node_set_pose(node, AHEAD);
    interact_node_set_role(node, INTERACT_ROLE_INTERACTABLE);
    interact_node_set_whole(node, true);
    interact_node_set_pull(node, true);
    interact_node_set_resize(node, 0.5F, 2);
    add_and_destroy(game, 1, node);

    node = interact_node_create();
    interact_node_set_parent(node, 1);
    interact_node_set_sphere(node, 0.1F);
    add_and_destroy(game, 2, node);

    node = interact_node_create();
    interact_node_set_parent(node, 1);
    interact_node_set_pose(node, (interact_pose){{0, 0, 0.1F}, {0, 0, 0, 1}, true});
    interact_node_set_attach(node, INTERACT_ATTACH_RIGHT);
    add_and_destroy(game, 3, node);

    node = interact_node_create();
    interact_node_set_pose(node, (interact_pose){{0.1F, 1, 0}, {0, 1, 0, 0}, true});
    interact_node_set_socket(node, 0.2F, 1);
    add_and_destroy(game, 4, node);
}

static void a_tool_comes_to_the_hand_and_goes_into_a_socket(void **state)
{
    interact_client *game = *state;
    interact_path held = interact_find(game, "/interactor/right/held_in_hand");
    add_tool_and_socket(game);
    aim_from(game, 0, 1);
    set_numbers(game, "spatial", "right/grip", (double[]){0, 1, 0, 0, 0, 0, 1}, 7);
    set_trigger(game, 1);
    interact_data *advance = interact_data_create();
    interact_data_add_number(advance, "t", 1);
    call(game, "clock.advance", advance);
    catch_up(game);
    const interact_event *event = find_event(game, "select.enter");
    assert_int_equal(interact_event_node(event), 1);
    assert_int_equal(interact_event_socket(event), 0);
    assert_false(interact_event_pose(event).tracked);
    assert_near(interact_get_pose(game, 1, held).position.z, -0.1);

    set_trigger(game, 0);
    catch_up(game);
    event = find_event(game, "select.exit");
    interact_pose pose = interact_event_pose(event);
    assert_int_equal(interact_event_socket(event), 4);
    assert_true(pose.tracked);
    assert_near(pose.position.x, 0.1);
    assert_near(pose.rotation[1], 1);
    assert_false(interact_event_flag(event, "still_held"));
}

static void a_panel_is_clicked(void **state)
{
    interact_client *game = *state;
    interact_node *node = interact_node_create();
    interact_node_set_box(node, (interact_vec3){0.5F, 0.5F, 0.01F});
    interact_node_set_pose(node, AHEAD);
    interact_node_set_role(node, INTERACT_ROLE_PANEL);
    add_and_destroy(game, 1, node);
    aim_from(game, 0.25, 1);
    set_trigger(game, 1);
    set_trigger(game, 0);
    catch_up(game);
    const interact_event *event = find_event(game, "select.exit");
    assert_true(interact_event_flag(event, "clicked"));
    assert_near(interact_event_vec3(event, "local_hit").x, 0.25);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_GAME(a_line_reads_as_points_and_follows_its_keys),
        WITH_GAME(events_name_the_interactor_the_node_and_the_throw),
        WITH_GAME(the_origin_rides_rises_and_recentres),
        WITH_GAME(the_keyboard_gives_its_keys_and_types),
        WITH_GAME(a_hand_closes_on_a_ball),
        WITH_GAME(a_pose_is_given_for_another_time),
        WITH_GAME(a_tool_comes_to_the_hand_and_goes_into_a_socket),
        WITH_GAME(a_panel_is_clicked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

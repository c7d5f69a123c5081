/* libinteract while its daemon dies and returns. */
#include "test.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include <interact_grasp.h>

#include "game.h"

static struct service service;
static interact_client *game;
static char heard[1024]; /* the names of the events since restart() */

static interact_options *make_real_options(interact_assign assign)
{
    interact_options *options = make_options();
    interact_options_set_socket(options, NULL);
    interact_options_set_manual_clock(options, false);
    interact_options_set_private_daemon(options, false);
    interact_options_set_assign(options, assign);
    return options;
}

static void connect_with(interact_options *options)
{
    game = interact_connect(options, NULL);
    interact_options_destroy(options);
    assert_non_null(game);
}

static int set_up(void **state)
{
    service_init(&service);
    service_start(&service);
    return 0;
}

static int tear_down(void **state)
{
    interact_disconnect(game);
    service_finish(&service);
    return daemon_pid();
}

static void hear_until(bool connected)
{
    for (bool done = false; !done; assert_true(done || is_readable(game, PATIENCE))) {
        done = interact_poll(game) == connected;
        for (const interact_event *event; (event = interact_next_event(game));) {
            if (strcmp(interact_event_name(event), "device.output") != 0)
                snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "%s%s",
                         *heard ? " " : "", interact_event_name(event));
        }
    }
}

static void catch_up(void)
{
    call(game, "status", NULL);
    interact_poll(game);
}

static void lose_service(void)
{
    catch_up();
    heard[0] = '\0';
    service_stop(&service, SIGKILL);
    hear_until(false);
}

static void restart(void)
{
    lose_service();
    service_start(&service);
    hear_until(true);
}

/* Takes a text key and a text or, after "#", an integer. */
static interact_data *pairs(const char *const *words)
{
    interact_data *data = interact_data_create();
    for (; *words; words += 2) {
        if (words[1][0] == '#')
            interact_data_add_integer(data, words[0], strtol(words[1] + 1, NULL, 10));
        else
            interact_data_add_text(data, words[0], words[1]);
    }
    return data;
}

#define PAIRS(...) pairs((const char *[]){__VA_ARGS__, NULL})

static void add_pad(interact_client *client, const char *id)
{
    interact_data *parameters = PAIRS("device", id, "class", "gamepad");
    interact_data_add_bool(parameters, "shared", client != game);
    call(client, "device.add", parameters);
}

static void press_pad(interact_client *client, const char *id)
{
    interact_data *parameters = PAIRS("device", id);
    interact_data_add_bool(interact_data_add_map(parameters, "values"), "a", true);
    call(client, "device.set", parameters);
}

/* Gives "DEVICE:PLAYER ...", or "PROFILE:PLAYER ...". */
static const char *listed(const char *method, const char *key)
{
    static char text[256];
    interact_data *list;
    assert_true(interact_call(game, method, NULL, &list, NULL));
    text[0] = '\0';
    for (size_t i = 0; i < interact_data_count(list); i++) {
        const interact_data *item = interact_data_at(list, i);
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s:%d", i ? " " : "",
                 interact_data_text(interact_data_get(item, key)),
                 (int)interact_data_integer(interact_data_get(item, "player")));
    }
    interact_data_destroy(list);
    return text;
}

static void handles_watches_sets_devices_and_profiles_come_back(void **state)
{
    connect_with(make_real_options(INTERACT_ASSIGN_AUTO));
    int fd = interact_fd(game);
    interact_path jump = interact_find(game, "/action/jump");
    interact_path back = interact_find(game, "/action/back");
    interact_path key = interact_find(game, "/dev/keyboard/input/q");
    interact_path prompt = interact_find(game, "/action/jump/prompt");
    add_device(game, "keyboard");
    add_device(game, "mouse");
    call(game, "device.remove", PAIRS("device", "mouse"));
    call(game, "player.profile", PAIRS("player", "#2", "profile", "sam"));
    interact_switch_set(game, 1, "menu", true);
    interact_switch_set(game, 0, "menu", false);
    set_key(game, "space", true);

    lose_service();
    assert_int_equal(interact_released(game, 1, jump), 1);
    service_start(&service);
    hear_until(true);
    assert_string_equal(heard, "disconnected bindings.changed reconnected");
    assert_false(interact_held(game, 1, jump));

    set_key(game, "esc", true);
    set_key(game, "space", true);
    set_key(game, "q", true);
    interact_poll(game);
    assert_true(interact_pressed(game, 1, jump) && interact_held(game, 1, key));
    assert_false(interact_held(game, 1, back));
    assert_string_equal(interact_get_text(game, 1, prompt), "Space");
    assert_string_equal(listed("device.list", "device"), "keyboard:1");
    assert_string_equal(listed("player.list", "profile"), "player1:1 sam:2");
    assert_int_equal(interact_fd(game), fd);
    set_key(game, "space", false);
    set_key(game, "q", false);
    poll_until_quiet(game);
}

static double output_of(int player, const char *path, size_t part)
{
    interact_data *parameters = PAIRS("path", path);
    interact_data_add_integer(parameters, "player", player);
    interact_data *value;
    assert_true(interact_call(game, "path.get", parameters, &value, NULL));
    double number =
        interact_data_bool(value) +
        interact_data_number(interact_data_count(value) ? interact_data_at(value, part) : value);
    interact_data_destroy(value);
    interact_data_destroy(parameters);
    return number;
}

/* Takes a list that ends with NULL. Returns the value of the path's only change, or NULL. */
static const interact_data *find_change(const interact_data *const *changes, const char *path)
{
    const interact_data *value = NULL;
    for (; *changes; changes++) {
        if (strcmp(interact_data_text(interact_data_get(*changes, "path")), path) != 0)
            continue;
        assert_null(value);
        assert_int_equal(interact_data_integer(interact_data_get(*changes, "player")), 1);
        value = interact_data_get(*changes, "value");
    }
    return value;
}

static void what_is_released_at_a_loss_comes_as_change_events(void **state)
{
    interact_options *options = make_real_options(INTERACT_ASSIGN_AUTO);
    interact_options_set_change_events(options, true);
    connect_with(options);
    add_device(game, "keyboard");
    set_key(game, "space", true);
    set_key(game, "w", true);
    catch_up();
    service_stop(&service, SIGKILL);
    poll_until(game, false);

    const interact_data *changes[32] = {0};
    size_t count = 0;
    for (const interact_event *event; (event = interact_next_event(game)) && count < 31;) {
        if (strcmp(interact_event_name(event), "change") == 0)
            changes[count++] = interact_event_data(event);
    }
    const interact_data *jump = find_change(changes, "/action/jump");
    assert_int_equal(interact_data_get_type(jump), INTERACT_DATA_BOOL);
    assert_false(interact_data_bool(jump));
    const interact_data *move = find_change(changes, "/action/move");
    assert_int_equal(interact_data_count(move), 2);
    assert_true(interact_data_number(interact_data_at(move, 1)) == 0);
    assert_null(find_change(changes, "/action/back"));
    assert_null(find_change(changes, "/action/look"));
}

static void outputs_come_back_as_they_were_last_set(void **state)
{
    const char *bar = "/dev/gamepad/output/light_bar";
    const char *caps = "/dev/keyboard/output/led/capslock";
    const char *num = "/dev/keyboard/output/led/numlock";
    connect_with(make_real_options(INTERACT_ASSIGN_AUTO));
    interact_data *both = interact_data_create();
    interact_data *values = interact_data_add_map(both, "values");
    interact_data_add_bool(values, caps, true);
    interact_data_add_bool(values, num, true);
    call(game, "output.set", both);
    interact_output_release(game, 1, num);
    interact_output_color(game, 2, bar, 0, 0.25F, 0);
    for (int frame = 0; frame <= 4096; frame++)
        interact_output_color(game, 1, bar, (float)frame / 8192, 0, 1);

    lose_service();
    assert_true(interact_output_button(game, 2, num, true));
    interact_output_axis(game, 1, "/dev/wheel/output/force", 1);
    interact_output_axis(game, 1, "/dev/wheel/output/spring", 1);
    service_start(&service);
    hear_until(true);
    assert_true(output_of(1, bar, 0) == 0.5 && output_of(1, bar, 2) == 1);
    assert_true(output_of(1, "/dev/wheel/output/force", 0) == 0);
    assert_true(output_of(1, "/dev/wheel/output/spring", 0) == 1);
    assert_true(output_of(2, bar, 1) == 0.25);
    assert_true(output_of(1, caps, 0) == 1 && output_of(1, num, 0) == 0);
    assert_true(output_of(2, caps, 0) == 0 && output_of(2, num, 0) == 1);
}

static void a_refused_output_leaves_the_value_before_it(void **state)
{
    const char *bar = "/dev/gamepad/output/light_bar";
    const char *spring = "/dev/wheel/output/spring";
    const char *damper = "/dev/wheel/output/damper";
    connect_with(make_real_options(INTERACT_ASSIGN_AUTO));
    interact_output_color(game, 1, bar, 0, 0.25F, 0);
    interact_output_axis(game, 1, spring, 0.5F);
    interact_output_axis(game, 1, damper, 0.75F);
    for (int frame = 0; frame < 4096; frame++)
        interact_output_color(game, 1, bar, 0, 255, 0);
    interact_output_axis(game, 1, spring, -1);
    interact_output_color(game, 1, damper, 1, 1, 1);
    restart();
    assert_true(output_of(1, bar, 1) == 0.25);
    assert_true(output_of(1, spring, 0) == 0.5);
    assert_true(output_of(1, damper, 0) == 0.75);
}

static void the_last_script_that_loaded_comes_back(void **state)
{
    connect_with(make_real_options(INTERACT_ASSIGN_AUTO));
    add_device(game, "keyboard");
    assert_true(interact_reload(game, "function startup() interact.action('fly', 'button') end",
                                "[keyboard]\nfly = f", NULL));
    assert_true(interact_reload(game, NULL, "[keyboard]\nfly = g", NULL));
    assert_true(interact_reload(game, NULL, "[keyboard]\nfly = h", NULL));
    assert_false(interact_reload(game, "nonsense", "", NULL));
    restart();
    set_key(game, "h", true);
    interact_poll(game);
    assert_true(interact_held(game, 1, interact_find(game, "/action/fly")));
}

static const char WAVE[] = "function startup() interact.action('wave', 'button') end";

static void connect_with_stock(const char *stock)
{
    interact_options *options = make_real_options(INTERACT_ASSIGN_AUTO);
    interact_options_set_script(options, NULL);
    interact_options_set_bindings(options, NULL);
    interact_options_set_stock(options, stock);
    connect_with(options);
}

static bool has_action(const char *path)
{
    interact_data *parameters = PAIRS("path", path);
    bool exists = interact_call(game, "path.describe", parameters, NULL, NULL);
    interact_data_destroy(parameters);
    return exists;
}

static void reloaded_stock_scripts_come_back_beside_the_games_own(void **state)
{
    connect_with_stock("platformer");
    call(game, "session.reload", PAIRS("stock", "shooter, menu"));
    assert_true(interact_reload(game, WAVE, "", NULL));
    restart();
    assert_true(has_action("/action/wave") && has_action("/action/fire"));
}

static void a_stock_script_that_was_replaced_is_gone_before_and_after(void **state)
{
    connect_with_stock("menu");
    assert_true(interact_reload(game, NULL, "[actions]\nfly = button", NULL));
    assert_true(interact_reload(game, WAVE, "", NULL));
    assert_false(has_action("/action/accept"));
    restart();
    assert_true(has_action("/action/wave"));
    assert_false(has_action("/action/accept"));
}

static void each_hands_grasp_comes_back(void **state)
{
    connect_with(make_real_options(INTERACT_ASSIGN_AUTO));
    assert_true(
        interact_reload(game, "function startup() interact.action('next_grasp_left', 'button') end",
                        "[keyboard]\nnext_grasp_left = n", NULL));
    add_device(game, "keyboard");
    assert_true(interact_grasp_select(game, 1, INTERACT_HAND_LEFT, "pinch"));
    set_key(game, "n", true);
    assert_true(interact_grasp_select(game, 1, INTERACT_HAND_RIGHT, "lateral"));
    catch_up();
    assert_true(interact_grasp_select(game, 1, INTERACT_HAND_RIGHT, "unheard-of"));
    lose_service();
    assert_true(interact_grasp_select(game, 2, INTERACT_HAND_RIGHT, "tripod"));
    service_start(&service);
    hear_until(true);

    interact_grasp_name(game, 1, INTERACT_HAND_LEFT);
    interact_grasp_name(game, 1, INTERACT_HAND_RIGHT);
    catch_up();
    assert_string_equal(interact_grasp_name(game, 1, INTERACT_HAND_LEFT), "point");
    assert_string_equal(interact_grasp_name(game, 1, INTERACT_HAND_RIGHT), "lateral");
    assert_string_equal(interact_grasp_name(game, 2, INTERACT_HAND_LEFT), "power");
    assert_string_equal(interact_grasp_name(game, 2, INTERACT_HAND_RIGHT), "tripod");
}

static void what_the_game_switches_meanwhile_holds(void **state)
{
    connect_with(make_real_options(INTERACT_ASSIGN_AUTO));
    interact_path jump = interact_find(game, "/action/jump");
    add_device(game, "keyboard");
    lose_service();
    assert_true(interact_set_focus(game, false));
    assert_true(interact_switch_set(game, 1, "menu", false));
    assert_false(interact_haptic(game, 1, NULL, 1, 1));
    service_start(&service);
    hear_until(true);

    set_key(game, "space", true);
    set_key(game, "space", false);
    interact_set_focus(game, true);
    set_key(game, "esc", true);
    set_key(game, "space", true);
    interact_poll(game);
    assert_int_equal(interact_pressed(game, 1, jump), 1);
    assert_false(interact_held(game, 1, interact_find(game, "/action/back")));
}

static void players_who_joined_keep_their_slots_and_join_once(void **state)
{
    connect_with(make_real_options(INTERACT_ASSIGN_JOIN));
    add_pad(game, "idle");
    add_pad(game, "first");
    add_pad(game, "second");
    press_pad(game, "second");
    press_pad(game, "first");
    for (int i = 0; i < 2; i++) {
        restart();
        assert_string_equal(listed("device.list", "device"), "idle:0 first:2 second:1");
        assert_string_equal(heard, "disconnected reconnected");
    }
}

static void the_games_own_assignment_beats_a_devices_wish(void **state)
{
    connect_with(make_real_options(INTERACT_ASSIGN_MANUAL));
    call(game, "device.add", PAIRS("device", "pad", "class", "gamepad", "player", "#1"));
    call(game, "player.assign", PAIRS("device", "pad", "player", "#2"));
    restart();
    restart();
    assert_string_equal(listed("device.list", "device"), "pad:2");
}

static void a_bridges_pads_leave_and_return_to_their_players(void **state)
{
    connect_with(make_real_options(INTERACT_ASSIGN_JOIN));
    interact_client *bridge = connect_bridge();
    add_pad(bridge, "first");
    add_pad(bridge, "second");
    press_pad(bridge, "second");
    restart();
    assert_string_equal(heard,
                        "disconnected device.removed device.removed player.left reconnected");
    poll_until(bridge, false);
    poll_until(bridge, true);
    assert_string_equal(listed("device.list", "device"), "first:0 second:1");
    interact_disconnect(bridge);
}

static void a_capture_under_way_gets_its_reply(void **state)
{
    connect_with(make_real_options(INTERACT_ASSIGN_AUTO));
    add_device(game, "keyboard");
    uint32_t id = interact_send(game, "binding.capture", NULL);
    catch_up();
    service_stop(&service, SIGKILL);
    poll_until(game, false);
    const interact_data *reply = interact_event_data(interact_next_event(game));
    assert_int_equal(interact_data_integer(interact_data_get(reply, "id")), id);
    assert_string_equal(
        interact_data_text(interact_data_get(interact_data_get(reply, "error"), "code")),
        "disconnected");
}

static void write_settings(const char *text)
{
    char path[128];
    snprintf(path, sizeof path, "%s/interact/user.ini", service.folder);
    FILE *file = fopen(path, "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void a_refused_session_is_told_and_tried_again(void **state)
{
    interact_options *options = make_real_options(INTERACT_ASSIGN_AUTO);
    interact_options_set_script(options, "function startup(user) assert(not user.settings.broken)"
                                         " interact.action('a', 'button') end");
    interact_options_set_bindings(options, "");
    connect_with(options);
    call(game, "app.list", NULL); /* the settings folder is there after this */
    lose_service();
    write_settings("[settings]\nbroken = yes\n");
    service_start(&service);
    while (!strstr(heard, "call.failed")) {
        assert_true(is_readable(game, PATIENCE));
        hear_until(false);
    }
    write_settings("");
    hear_until(true);
}

static void a_private_daemon_is_started_again(void **state)
{
    service_stop(&service, SIGTERM);
    interact_options *options = make_real_options(INTERACT_ASSIGN_AUTO);
    interact_options_set_private_daemon(options, true);
    connect_with(options);
    add_device(game, "keyboard");
    pid_t first = daemon_pid();
    assert_true(first > 0 && kill(first, SIGKILL) == 0);
    poll_until(game, false);
    poll_until(game, true);
    assert_int_not_equal(daemon_pid(), first);
    set_key(game, "space", true);
    interact_poll(game);
    assert_true(interact_held(game, 1, interact_find(game, "/action/jump")));
}

static void a_private_daemon_stands_in_until_the_service_is_back(void **state)
{
    interact_options *options = make_real_options(INTERACT_ASSIGN_AUTO);
    interact_options_set_private_daemon(options, true);
    connect_with(options);
    lose_service();
    hear_until(true);
    assert_true(daemon_pid() > 0);
    service_start(&service);
    hear_until(false);
    hear_until(true);

    interact_client *bridge = connect_bridge();
    add_pad(bridge, "pad");
    assert_contains(listed("device.list", "device"), "pad:");
    interact_disconnect(bridge);
}

#define with_service(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        with_service(handles_watches_sets_devices_and_profiles_come_back),
        with_service(what_is_released_at_a_loss_comes_as_change_events),
        with_service(outputs_come_back_as_they_were_last_set),
        with_service(a_refused_output_leaves_the_value_before_it),
        with_service(the_last_script_that_loaded_comes_back),
        with_service(reloaded_stock_scripts_come_back_beside_the_games_own),
        with_service(a_stock_script_that_was_replaced_is_gone_before_and_after),
        with_service(each_hands_grasp_comes_back),
        with_service(what_the_game_switches_meanwhile_holds),
        with_service(players_who_joined_keep_their_slots_and_join_once),
        with_service(the_games_own_assignment_beats_a_devices_wish),
        with_service(a_bridges_pads_leave_and_return_to_their_players),
        with_service(a_capture_under_way_gets_its_reply),
        with_service(a_refused_session_is_told_and_tried_again),
        with_service(a_private_daemon_is_started_again),
        with_service(a_private_daemon_stands_in_until_the_service_is_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* libinteract-embedded as the stand-in of a service that comes and goes. */
#include "test.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "embedded_game.h"

static size_t count_games_of_service(void)
{
    interact_client *bridge = connect_bridge();
    interact_data *status;
    assert_true(interact_call(bridge, "status", NULL, &status, NULL));
    size_t count = interact_data_count(interact_data_get(status, "sessions"));
    interact_data_destroy(status);
    interact_disconnect(bridge);
    return count;
}

static void uses_the_service_where_that_runs(void **state)
{
    service_start(&service);
    interact_client *game = start_with(make_game_options());
    assert_int_equal(count_games_of_service(), 1);
    interact_disconnect(game);
}

static void a_game_that_allows_no_stand_in_gets_none(void **state)
{
    interact_options *options = make_game_options();
    interact_options_set_private_daemon(options, false);
    interact_error *error;
    assert_null(interact_connect(options, &error));
    assert_string_equal(interact_error_code(error), "no_service");
    interact_error_destroy(error);
    interact_options_destroy(options);
}

static void takes_over_in_one_poll_and_hands_back(void **state)
{
    service_start(&service);
    interact_client *game = start_with(make_game_options());
    interact_path move = interact_find(game, "/action/move");
    for (int round = 0; round < 3; round++) {
        forward_key(game, "w", true);
        call(game, "status", NULL);
        assert_true(interact_poll(game));
        service_stop(&service, SIGKILL);
        assert_true(interact_poll(game));
        assert_true(has_event(game, "disconnected") && has_event(game, "reconnected"));
        assert_true(interact_get_vec2(game, 1, move).y == 1);
        forward_key(game, "w", false);
        assert_int_equal(count_jumps_after_tap(game, "space"), 1);
        assert_true(interact_get_vec2(game, 1, move).y == 0);

        service_start(&service);
        do
            assert_true(is_readable(game, PATIENCE));
        while (!interact_poll(game) || !has_event(game, "reconnected"));
        assert_int_equal(count_games_of_service(), 1);
        assert_int_equal(count_jumps_after_tap(game, "space"), 1);
    }
    interact_disconnect(game);
}

static void poll_and_expect_no_change(interact_client *game, interact_path button)
{
    assert_true(interact_poll(game));
    assert_true(interact_held(game, 1, button));
    assert_int_equal(interact_pressed(game, 1, button), 0);
    assert_int_equal(interact_released(game, 1, button), 0);
}

static interact_client *start_with_space_held(void)
{
    service_start(&service);
    interact_client *game = start_with(make_game_options());
    forward_key(game, "space", true);
    call(game, "status", NULL);
    assert_true(interact_poll(game));
    return game;
}

static void a_held_button_is_not_pressed_again_when_the_service_goes_or_returns(void **state)
{
    interact_client *game = start_with_space_held();
    interact_path jump = interact_find(game, "/action/jump");
    service_stop(&service, SIGKILL);
    poll_and_expect_no_change(game, jump);
    assert_true(has_event(game, "reconnected"));

    service_start(&service);
    do {
        assert_true(is_readable(game, PATIENCE));
        poll_and_expect_no_change(game, jump);
    } while (!has_event(game, "reconnected"));
    call(game, "status", NULL);
    poll_and_expect_no_change(game, jump);
    interact_disconnect(game);
}

static void a_press_that_the_service_never_handled_counts(void **state)
{
    interact_client *game = start_with_space_held();
    interact_path jump = interact_find(game, "/action/jump");
    service_stop(&service, SIGKILL);
    forward_key(game, "space", false);
    forward_key(game, "space", true);
    assert_true(interact_poll(game));
    assert_int_equal(interact_released(game, 1, jump), 1);
    assert_int_equal(interact_pressed(game, 1, jump), 1);
    interact_disconnect(game);
}

static void change_events_release_only_what_the_core_does_not_find_held(void **state)
{
    service_start(&service);
    interact_options *options = make_game_options();
    interact_options_set_change_events(options, true);
    interact_client *game = start_with(options);
    set_key(game, "w", true); /* a call that waits is not sent again */
    forward_key(game, "space", true);
    call(game, "status", NULL);
    assert_true(interact_poll(game));
    service_stop(&service, SIGKILL);
    assert_true(interact_poll(game));

    int stops = 0;
    for (const interact_event *event; (event = interact_next_event(game));) {
        const interact_data *change = interact_event_data(event);
        const char *path = interact_data_text(interact_data_get(change, "path"));
        assert_string_not_equal(path, "/action/jump");
        if (strcmp(path, "/action/move") != 0)
            continue;
        const interact_data *y = interact_data_at(interact_data_get(change, "value"), 1);
        assert_true(interact_data_number(y) == 0);
        stops++;
    }
    assert_int_equal(stops, 1);
    interact_disconnect(game);
}

static void a_button_that_only_the_service_knew_is_released(void **state)
{
    service_start(&service);
    interact_client *game = start_with(make_game_options());
    interact_path jump = interact_find(game, "/action/jump");
    set_key(game, "space", true); /* a call that waits is not sent again */
    assert_true(interact_poll(game));
    service_stop(&service, SIGKILL);
    assert_true(interact_poll(game));
    assert_int_equal(interact_released(game, 1, jump), 1);
    assert_false(interact_held(game, 1, jump));
    interact_disconnect(game);
}

static void a_service_that_refuses_the_game_is_not_tried_again(void **state)
{
    interact_client *game = start_with_space_held();
    service_stop(&service, SIGKILL);
    assert_true(interact_poll(game));

    service_start(&service);
    interact_options *options = make_game_options();
    interact_options_set_private_daemon(options, false);
    interact_client *others[256];
    size_t count = 0;
    while ((others[count] = interact_connect(options, NULL)))
        assert_true(++count < sizeof others / sizeof(interact_client *));
    interact_options_destroy(options);

    do {
        assert_true(is_readable(game, PATIENCE));
        interact_poll(game);
    } while (!has_event(game, "reconnected"));
    assert_int_equal(count_games_of_service(), count);
    forward_key(game, "space", false);
    poll_until_quiet(game);
    assert_false(is_readable(game, 500)); /* by now, the next try would have come */
    while (count > 0)
        interact_disconnect(others[--count]);
    interact_disconnect(game);
}

static void a_service_that_does_not_answer_is_passed_over(void **state)
{
    service_start(&service);
    kill(service.pid, SIGSTOP);
    interact_options *options = make_game_options();
    interact_options_set_timeout(options, 0.1);
    interact_client *game = start_with(options);
    assert_int_equal(count_jumps_after_tap(game, "space"), 1);
    interact_disconnect(game);
    service_stop(&service, SIGKILL);
}

/* Ends at a parameter that the service of 0.3.0 refuses, and with a failure if none comes. */
static void play_old_service(int listener)
{
    int game = accept(listener, NULL, NULL);
    static char bytes[1 << 16];
    for (size_t size = 0; !memmem(bytes, size, "revision", strlen("revision"));) {
        ssize_t more = read(game, bytes + size, sizeof bytes - size);
        if (more <= 0)
            _exit(EXIT_FAILURE);
        size += (size_t)more;
    }
    _exit(EXIT_SUCCESS);
}

static void a_service_that_is_older_than_the_game_is_passed_over(void **state)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    assert_true(strlen(service.socket) < sizeof address.sun_path);
    memcpy(address.sun_path, service.socket, strlen(service.socket));
    int listener = socket(AF_UNIX, SOCK_STREAM, 0);
    assert_int_equal(bind(listener, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(listen(listener, 1), 0);
    pid_t old_service = fork();
    if (old_service == 0)
        play_old_service(listener);
    close(listener);

    interact_client *game = start_with(make_game_options());
    assert_int_equal(count_jumps_after_tap(game, "space"), 1);
    interact_disconnect(game);
    int status;
    waitpid(old_service, &status, 0);
    assert_int_equal(status, 0);
}

static void a_rebinding_is_saved_where_the_service_finds_it(void **state)
{
    interact_client *game = start_with(make_game_options());
    interact_data *binding = interact_data_create();
    interact_data_add_text(binding, "class", "keyboard");
    interact_data_add_text(binding, "action", "jump");
    interact_data_add_text(binding, "inputs", "j");
    call(game, "binding.set", binding);
    assert_int_equal(count_jumps_after_tap(game, "j"), 1);
    interact_disconnect(game);

    service_start(&service);
    game = start_with(make_game_options());
    assert_int_equal(count_games_of_service(), 1);
    assert_int_equal(count_jumps_after_tap(game, "space"), 0);
    assert_int_equal(count_jumps_after_tap(game, "j"), 1);
    interact_disconnect(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(uses_the_service_where_that_runs),
        TEST(a_game_that_allows_no_stand_in_gets_none),
        TEST(takes_over_in_one_poll_and_hands_back),
        TEST(a_held_button_is_not_pressed_again_when_the_service_goes_or_returns),
        TEST(a_press_that_the_service_never_handled_counts),
        TEST(change_events_release_only_what_the_core_does_not_find_held),
        TEST(a_button_that_only_the_service_knew_is_released),
        TEST(a_service_that_refuses_the_game_is_not_tried_again),
        TEST(a_service_that_does_not_answer_is_passed_over),
        TEST(a_service_that_is_older_than_the_game_is_passed_over),
        TEST(a_rebinding_is_saved_where_the_service_finds_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

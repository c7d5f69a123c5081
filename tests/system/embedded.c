/*
 * libinteract-embedded as a guest in a game, and as the stand-in of a service that comes and goes.
 */
#include "game.h"
#include "test.h"

#include <dirent.h>
#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <interact_window.h>

/* A game's own symbols, with the names of those inside the library. None may be called. */
#define OWN_FUNCTION(name)                                                                         \
    void name(void);                                                                               \
    void name(void)                                                                                \
    {                                                                                              \
        abort();                                                                                   \
    }
OWN_FUNCTION(lua_newstate)
OWN_FUNCTION(json_object)
OWN_FUNCTION(msgpack_unpack)
OWN_FUNCTION(service_settle)

/*
 * The linker sends the library's allocations here, and they fail once this has counted down to 0.
 */
static long allocations_left = -1;

static bool may_allocate(void)
{
    if (allocations_left > 0)
        allocations_left--;
    return allocations_left != 0;
}

void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");

void *failing_calloc(size_t count, size_t size)
{
    return may_allocate() ? real_calloc(count, size) : NULL;
}

static struct service service;

static int set_up(void **state)
{
    service_init(&service);
    return 0;
}

static int tear_down(void **state)
{
    service_finish(&service);
    return 0;
}

/* On the real clock, with the user's files, and with the service if that runs. */
static interact_options *make_game_options(void)
{
    interact_options *options = make_options();
    interact_options_set_socket(options, NULL);
    interact_options_set_manual_clock(options, false);
    return options;
}

static interact_client *start_with(interact_options *options)
{
    interact_error *error;
    interact_client *game = interact_connect(options, &error);
    assert_string_equal(interact_error_message(error), "");
    interact_options_destroy(options);
    interact_data *keyboard = interact_data_create();
    interact_data_add_text(keyboard, "device", "keyboard");
    interact_data_add_text(keyboard, "class", "keyboard");
    interact_data_add_bool(keyboard, "fallback", true);
    call(game, "device.add", keyboard);
    return game;
}

static void forward_key(interact_client *game, const char *key, bool down)
{
    interact_data *report = key_report(key, down);
    assert_true(interact_notify(game, "device.set", report));
    interact_data_destroy(report);
}

static unsigned count_jumps_after_tap(interact_client *game, const char *key)
{
    set_key(game, key, true);
    set_key(game, key, false);
    assert_true(interact_poll(game));
    return interact_pressed(game, 1, interact_find(game, "/action/jump"));
}

static void keys_are_called_what_the_window_says(void **state)
{
    static const struct {
        uint32_t character;
        const char *label;
    } keys[] = {
        {'a', "A"},   {0xf6, "Ö"}, {0xdf, "ß"}, {0x17e, "Ž"},  {0x17d, "Ž"},      {0x439, "Й"},
        {0xe46, "ๆ"}, {0, "Q"},    {0x7f, "Q"}, {0xd800, "Q"}, {0x40000039, "Q"},
    };
    interact_client *game = start_with(make_game_options());
    interact_path description = interact_find(game, "/dev/keyboard/input/q/description");
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        uint32_t characters[INTERACT_WINDOW_TYPING_KEYS] = {[20] = keys[i].character};
        assert_true(interact_window_set_layout(game, characters));
        assert_true(interact_poll(game));
        assert_string_equal(interact_get_text(game, 1, description), keys[i].label);
    }

    interact_data *layout = interact_data_create();
    interact_data_add_text(interact_data_add_map(layout, "labels"), "q", "far too long");
    interact_error *error;
    assert_false(interact_call(game, "session.layout", layout, NULL, &error));
    assert_non_null(strstr(interact_error_message(error), "1 to 7 bytes"));
    interact_error_destroy(error);
    interact_data_destroy(layout);
    interact_disconnect(game);
}

static size_t count_threads(void)
{
    size_t count = 0;
    DIR *tasks = opendir("/proc/self/task");
    assert_non_null(tasks);
    for (const struct dirent *task = readdir(tasks); task; task = readdir(tasks))
        count += task->d_name[0] != '.';
    closedir(tasks);
    return count;
}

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

static bool has_event(interact_client *game, const char *name)
{
    for (const interact_event *event; (event = interact_next_event(game));) {
        if (strcmp(interact_event_name(event), name) == 0)
            return true;
    }
    return false;
}

static void plays_with_no_process_thread_or_signal_handler(void **state)
{
    struct sigaction before[32] = {0};
    for (int number = 1; number < 32; number++)
        sigaction(number, NULL, &before[number]);

    interact_client *game = start_with(make_game_options());
    assert_int_equal(count_jumps_after_tap(game, "space"), 1);
    assert_int_equal(daemon_pid(), 0);
    assert_int_equal(count_threads(), 1);
    for (int number = 1; number < 32; number++) {
        struct sigaction now = {0};
        sigaction(number, NULL, &now);
        assert_true(now.sa_handler == before[number].sa_handler);
    }
    interact_disconnect(game);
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

static void a_hold_wakes_a_game_that_waits_and_then_nothing_does(void **state)
{
    interact_options *options = make_game_options();
    interact_options_set_bindings(options, "[keyboard]\njump = space hold 0.05\n");
    interact_client *game = start_with(options);
    interact_path jump = interact_find(game, "/action/jump");
    forward_key(game, "space", true);
    while (!interact_held(game, 1, jump)) {
        assert_true(is_readable(game, PATIENCE));
        interact_poll(game);
    }
    forward_key(game, "space", false);
    poll_until_quiet(game);
    assert_false(interact_held(game, 1, jump));
    interact_disconnect(game);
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

static void an_edited_file_applies_when_the_player_comes_back(void **state)
{
    interact_client *game = start_with(make_game_options());
    interact_set_focus(game, false);
    char path[128];
    snprintf(path, sizeof path, "%s/interact/user.ini", service.folder);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs("[keyboard]\njump = k\n", file);
    fclose(file);
    interact_set_focus(game, true);
    interact_poll(game);
    assert_int_equal(count_jumps_after_tap(game, "k"), 1);
    interact_disconnect(game);
}

static void a_game_that_does_not_poll_loses_no_press(void **state)
{
    interact_client *game = start_with(make_game_options());
    for (int i = 0; i < 2 * 5000; i++)
        forward_key(game, "space", i % 2 == 0);
    assert_true(interact_poll(game));
    assert_int_equal(interact_pressed(game, 1, interact_find(game, "/action/jump")), 5000);
    interact_disconnect(game);
}

/* In Turkish the decimal mark is a comma, and the capital of "i" is not "I". */
static void the_games_locale_neither_matters_nor_changes(void **state)
{
    assert_non_null(setlocale(LC_ALL, "tr_TR.ISO-8859-9"));
    interact_options *options = make_game_options();
    interact_options_set_script(options,
                                "function startup() interact.action('speed', 'axis') end\n"
                                "function poll() if ('i'):upper() == 'I' and 0.5 .. '' == '0.5'\n"
                                "  then interact.set('/action/speed', 0.25) end end");
    interact_options_set_bindings(options, "[keyboard]\nspeed = I\n");
    interact_client *game = start_with(options);
    set_key(game, "i", true);
    interact_poll(game);
    assert_true(interact_get_axis(game, 1, interact_find(game, "/action/speed")) == 0.25F);
    assert_string_equal(localeconv()->decimal_point, ",");
    interact_disconnect(game);
    setlocale(LC_ALL, "C");
}

static void the_games_floating_point_modes_neither_matter_nor_change(void **state)
{
    interact_options *options = make_game_options();
    interact_options_set_script(options,
                                "function startup() interact.action('jump', 'button') end\n"
                                "assert(tostring(0.1) == '0.1' and 1 / 0 == math.huge)");
    interact_options_set_bindings(options, "[keyboard]\njump = space\n");
    fesetround(FE_UPWARD);
    feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW);
    int traps = fegetexcept(); /* none on a processor that cannot trap */
    interact_client *game = start_with(options);
    assert_int_equal(count_jumps_after_tap(game, "space"), 1);
    interact_disconnect(game);
    assert_int_equal(fegetround(), FE_UPWARD);
    assert_int_equal(fegetexcept(), traps);
    fesetenv(FE_DFL_ENV);
}

static void *play_briefly(void *out_jumps)
{
    interact_client *game = start_with(make_game_options());
    *(unsigned *)out_jumps = count_jumps_after_tap(game, "space");
    interact_disconnect(game);
    return NULL;
}

/* That of a fiber is often no larger. */
static void plays_on_a_stack_of_64_kib(void **state)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
#ifndef __SANITIZE_ADDRESS__ /* which makes frames far larger */
    pthread_attr_setstacksize(&attributes, 64 << 10);
#endif
    pthread_attr_setguardsize(&attributes, 1 << 20);
    pthread_t thread;
    unsigned jumps = 0;
    assert_int_equal(pthread_create(&thread, &attributes, play_briefly, &jumps), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    assert_int_equal(jumps, 1);
}

/* The memory of a core that has failed is lost, so this test runs alone, without a leak check. */
static void running_out_of_memory_ends_only_the_core(void **state)
{
    int refusals = 0;
    interact_client *game = NULL;
    for (long count = 1; !game; count += 1 + count / 8) {
        interact_options *options = make_game_options();
        interact_error *error;
        allocations_left = count;
        game = interact_connect(options, &error);
        allocations_left = -1;
        refusals += !game;
        assert_true(game || strstr(interact_error_message(error), "memory"));
        interact_error_destroy(error);
        interact_options_destroy(options);
    }
    assert_true(refusals > 10);

    add_device(game, "keyboard");
    /* The first allocations are the library's own, and their failure does not end the core. */
    long count = 1;
    do {
        allocations_left = count++;
        assert_false(interact_reload(game, NULL, "[keyboard]\njump = j\n", NULL));
        allocations_left = -1;
        assert_true(interact_poll(game));
    } while (!has_event(game, "reconnected"));
    assert_int_equal(count_jumps_after_tap(game, "space"), 1);
    interact_disconnect(game);
}

int main(int argc, char **argv)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest without_memory[] = {TEST(running_out_of_memory_ends_only_the_core)};
    if (argc > 1)
        return cmocka_run_group_tests(without_memory, NULL, NULL);
    const struct CMUnitTest tests[] = {
        TEST(plays_with_no_process_thread_or_signal_handler),
        TEST(uses_the_service_where_that_runs),
        TEST(a_game_that_allows_no_stand_in_gets_none),
        TEST(takes_over_in_one_poll_and_hands_back),
        TEST(a_held_button_is_not_pressed_again_when_the_service_goes_or_returns),
        TEST(a_press_that_the_service_never_handled_counts),
        TEST(change_events_release_only_what_the_core_does_not_find_held),
        TEST(a_button_that_only_the_service_knew_is_released),
        TEST(a_service_that_refuses_the_game_is_not_tried_again),
        TEST(a_service_that_does_not_answer_is_passed_over),
        TEST(a_hold_wakes_a_game_that_waits_and_then_nothing_does),
        TEST(a_rebinding_is_saved_where_the_service_finds_it),
        TEST(an_edited_file_applies_when_the_player_comes_back),
        TEST(a_game_that_does_not_poll_loses_no_press),
        TEST(keys_are_called_what_the_window_says),
        TEST(the_games_locale_neither_matters_nor_changes),
        TEST(the_games_floating_point_modes_neither_matter_nor_change),
        TEST(plays_on_a_stack_of_64_kib),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

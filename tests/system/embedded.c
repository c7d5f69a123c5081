/* libinteract-embedded as a guest in a game's process, with no service. */
#include "test.h"

#include <dirent.h>
#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <interact_window.h>

#include "embedded_game.h"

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
    const struct CMUnitTest without_memory[] = {TEST(running_out_of_memory_ends_only_the_core)};
    if (argc > 1)
        return cmocka_run_group_tests(without_memory, NULL, NULL);
    const struct CMUnitTest tests[] = {
        TEST(plays_with_no_process_thread_or_signal_handler),
        TEST(a_hold_wakes_a_game_that_waits_and_then_nothing_does),
        TEST(an_edited_file_applies_when_the_player_comes_back),
        TEST(a_game_that_does_not_poll_loses_no_press),
        TEST(keys_are_called_what_the_window_says),
        TEST(the_games_locale_neither_matters_nor_changes),
        TEST(the_games_floating_point_modes_neither_matter_nor_change),
        TEST(plays_on_a_stack_of_64_kib),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

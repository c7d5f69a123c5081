/* Fails the library's first allocation, then its second, and so on, through a game's whole life. */
#include "test.h"

#include <stdio.h>

#include <interact_xr.h>

#include "client.h"
#include "scene_game.h"

static long countdown;  /* to the allocation that fails */
static bool stays_full; /* every one after it fails too */
static bool has_failed;

static bool is_refused(void)
{
    bool refused = countdown > 0 && (--countdown == 0);
    has_failed |= refused;
    return refused || (has_failed && stays_full);
}

/* The linker sends the library's calls of NAME to __wrap_NAME. */
#define WRAP(name, parameters, arguments)                                                          \
    void *real_##name parameters __asm__("__real_" #name);                                         \
    void *wrap_##name parameters __asm__("__wrap_" #name);                                         \
    void *wrap_##name parameters                                                                   \
    {                                                                                              \
        return is_refused() ? NULL : real_##name arguments;                                        \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *memory, size_t size), (memory, size))
WRAP(reallocarray, (void *memory, size_t count, size_t size), (memory, count, size))
WRAP(strdup, (const char *text), (text))
WRAP(strndup, (const char *text, size_t size), (text, size))

static struct service service;

static bool check(bool succeeded, interact_error *error)
{
    const char *code = interact_error_code(error);
    assert_int_equal(succeeded, error == NULL);
    assert_true(succeeded || has_failed);
    if (error && strcmp(code, "disconnected") != 0)
        assert_string_equal(code, "no_memory");
    interact_error_destroy(error);
    return succeeded;
}

static bool try_call(interact_client *game, const char *method, interact_data *parameters)
{
    interact_error *error = NULL;
    interact_data *result = NULL;
    bool succeeded = parameters && interact_call(game, method, parameters, &result, &error);
    if (parameters)
        check(succeeded, error);
    interact_data_destroy(result);
    interact_data_destroy(parameters);
    return succeeded;
}

static bool try_device(interact_client *game, const char *name)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "device", name);
    interact_data_add_text(parameters, "class", name);
    return try_call(game, "device.add", parameters);
}

static bool has_ball; /* the library has taken the calls that put it 5 m ahead */

static void build_scene(interact_client *game)
{
    interact_error *error;
    bool has_mesh = set_triangle(game, 1, -9, &error);
    check(has_mesh, error);
    interact_node *node = has_mesh ? meshed(AT(0, 0, 0), 1) : NULL;
    interact_scene_add(game, 1, node);
    interact_node_destroy(node);
    interact_scene_remove(game, 99);

    node = ball(AT(0, 0, -1), 0);
    interact_node_set_name(node, "ball");
    has_ball = interact_scene_add(game, 2, node) &&
               interact_scene_move(game, (const int64_t[]){2}, &AT(0, 0, -6), 1, 0);
    interact_node_destroy(node);
    node = interact_node_create();
    interact_node_set_role(node, INTERACT_ROLE_INTERACTABLE);
    interact_scene_update(game, 2, node);
    interact_node_destroy(node);

    interact_hit hit;
    bool cast = interact_scene_raycast(game, VEC3(0, 0, 0), VEC3(0, 0, -1), 9, 1, &hit, &error);
    check(cast, error);
}

static void live(interact_client *game)
{
    interact_error *error;
    bool added = try_device(game, "keyboard");
    interact_find(game, "/action/jump/prompt");
    interact_switch_set(game, 0, "menu", false);
    bool reloaded = interact_reload(game, avatar_script, avatar_bindings, &error);
    check(reloaded, error);
    interact_send(game, "status", NULL);
    build_scene(game);
    if (try_device(game, "spatial") && track(game, "right/aim", 0) && track(game, "head", 0))
        interact_origin_recenter(game, 1, 0);
    interact_interactor_set_number(game, 1, "right", "distance", 9);
    if (added)
        try_call(game, "device.set", key_report("space", true));
    try_call(game, "device.list", interact_data_create());
    interact_poll(game);
    assert_true(has_failed || interact_pressed(game, 1, interact_find(game, "/action/jump")));

    /* To the library this is a daemon that has died, and it is quicker than starting another. */
    link_close(&game->link);
    poll_until(game, false);
    interact_scene_remove(game, 1);
    while (!interact_poll(game) && !has_failed)
        assert_true(is_readable(game, PATIENCE));
}

/* Once there is memory again, the same client must work. */
static void assert_recovers(interact_client *game)
{
    while (!interact_poll(game) || !interact_call(game, "status", NULL, NULL, NULL))
        assert_true(is_readable(game, PATIENCE));
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "device", "keyboard");
    interact_call(game, "device.remove", parameters, NULL, NULL);
    interact_data_destroy(parameters);
    add_device(game, "keyboard");
    interact_path jump = interact_find(game, "/action/jump");
    interact_poll(game);
    set_key(game, "space", true);
    interact_poll(game);
    assert_int_equal(interact_pressed(game, 1, jump), 1);
    if (has_ball)
        assert_ahead(game, 0, 2, 5);
}

static void sweep(bool lasting)
{
    long count = 0;
    do {
        countdown = ++count;
        stays_full = lasting;
        has_failed = false;
        interact_options *options = make_options();
        interact_options_set_socket(options, service.socket);
        interact_options_set_daemon_path(options, "unused");
        interact_options_set_private_daemon(options, false);
        interact_options_set_manual_clock(options, false);
        interact_options_set_profiles(options, false);
        interact_options_set_change_events(options, true);
        interact_error *error;
        interact_client *game = interact_connect(options, &error);
        interact_options_destroy(options);
        if (check(game, error))
            live(game);
        countdown = 0;
        stays_full = false;
        if (game)
            assert_recovers(game);
        interact_disconnect(game);
    } while (has_failed);
    printf("  %ld allocations\n", count - 1);
    assert_true(count > 100);
}

static void any_one_allocation_may_fail(void **state)
{
    sweep(false);
}

static void memory_may_run_out_at_any_point(void **state)
{
    sweep(true);
}

static void a_frame_of_moves_allocates_nothing(void **state)
{
    enum {
        COUNT = 1000
    };
    static int64_t ids[COUNT];
    static interact_pose poses[COUNT];
    interact_options *options = make_options();
    interact_options_set_socket(options, service.socket);
    interact_options_set_manual_clock(options, false);
    interact_client *game = interact_connect(options, NULL);
    interact_options_destroy(options);
    for (int i = 0; i < COUNT; i++) {
        ids[i] = i + 1;
        poses[i] = AT((float)i * 10, 0, -6);
        add_node(game, ids[i], ball(AT(0, 0, 0), 0));
    }
    for (int frame = 0; frame < 20; frame++) {
        countdown = frame >= 2; /* the buffers have grown by then */
        assert_true(interact_scene_move(game, ids, poses, COUNT, 0));
        assert_true(interact_call(game, "status", NULL, NULL, NULL) && interact_poll(game));
        assert_false(has_failed);
    }
    countdown = 0;
    assert_ahead(game, 20, 3, 5);
    interact_disconnect(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_of_moves_allocates_nothing),
        cmocka_unit_test(any_one_allocation_may_fail),
        cmocka_unit_test(memory_may_run_out_at_any_point),
    };
    service_init(&service);
    service_start(&service);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    countdown = 0;
    service_finish(&service);
    return failures;
}

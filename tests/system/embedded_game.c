#include "embedded_game.h"

#include "test.h"

#include <string.h>

struct service service;

int set_up(void **state)
{
    service_init(&service);
    return 0;
}

int tear_down(void **state)
{
    service_finish(&service);
    return 0;
}

interact_options *make_game_options(void)
{
    interact_options *options = make_options();
    interact_options_set_socket(options, NULL);
    interact_options_set_manual_clock(options, false);
    return options;
}

interact_client *start_with(interact_options *options)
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

void forward_key(interact_client *game, const char *key, bool down)
{
    interact_data *report = key_report(key, down);
    assert_true(interact_notify(game, "device.set", report));
    interact_data_destroy(report);
}

unsigned count_jumps_after_tap(interact_client *game, const char *key)
{
    set_key(game, key, true);
    set_key(game, key, false);
    assert_true(interact_poll(game));
    return interact_pressed(game, 1, interact_find(game, "/action/jump"));
}

bool has_event(interact_client *game, const char *name)
{
    for (const interact_event *event; (event = interact_next_event(game));) {
        if (strcmp(interact_event_name(event), name) == 0)
            return true;
    }
    return false;
}

#include "functions.h"

#include <interact_icon.h>
#include <interact_window.h>
#include <stdlib.h>

#include "data.h"

/* Godot has one window system and one InputMap, so there is one client. */
static interact_client *client;
static variant rumble_callback;

/* Godot's events do not say when they happened. */
static const double NOW = 0;

/*
 * The event of a key or a click carries the actions that it works, so Godot needs the answer to
 * each before it goes on. The service's own reading of the X server could be ahead or behind.
 */
static const bool REPLACES_X11 = true;
static const double LONGEST_WAIT_FOR_ANSWER = 0.1; /* seconds */

/* Returns a dictionary with "result" or "error", like a reply. It destroys both. */
static variant reply_of(interact_data *result, interact_error *error)
{
    variant reply = variant_empty(TYPE_DICTIONARY);
    if (error) {
        variant failure = variant_empty(TYPE_DICTIONARY);
        dictionary_set(&failure, "code", variant_of_text(interact_error_code(error)));
        dictionary_set(&failure, "message", variant_of_text(interact_error_message(error)));
        dictionary_set(&reply, "error", failure);
    } else {
        dictionary_set(&reply, "result", variant_of_data(result));
    }
    interact_error_destroy(error);
    interact_data_destroy(result);
    return reply;
}

static void on_pad_output(void *data, int64_t pad, interact_pad_output output, const float *levels)
{
    if (output != INTERACT_PAD_RUMBLE)
        return;
    variant device = variant_of_int(pad);
    variant heavy = variant_of_float(levels[0]);
    variant light = variant_of_float(levels[1]);
    variant seconds = variant_of_float(INTERACT_PAD_RUMBLE_MILLISECONDS / 1000.0);
    const variant *arguments[] = {&device, &light, &heavy, &seconds};
    variant result = variant_call(&rumble_callback, "call", arguments, 4);
    variant_destroy(&result);
}

bool functions_have_client(void)
{
    return client != NULL;
}

void functions_finish(void)
{
    interact_disconnect(client);
    client = NULL;
    variant_destroy(&rumble_callback);
}

static const char *text_of(const interact_data *map, const char *key)
{
    return interact_data_text(interact_data_get(map, key));
}

static int integer_of(const interact_data *map, const char *key)
{
    return (int)interact_data_integer(interact_data_get(map, key));
}

static variant open_session(const struct argument *arguments)
{
    const interact_data *given = arguments[0].map;
    interact_options *options = interact_options_create(text_of(given, "app"));
    if (*text_of(given, "name"))
        interact_options_set_name(options, text_of(given, "name"));
    if (*text_of(given, "script_name")) {
        interact_options_set_script(options, text_of(given, "script"));
        interact_options_set_script_name(options, text_of(given, "script_name"));
    }
    interact_options_set_bindings(options, text_of(given, "bindings"));
    interact_options_set_bindings_name(options, text_of(given, "bindings_name"));
    interact_options_set_players(options, integer_of(given, "players"));
    interact_options_set_assign(options, (interact_assign)integer_of(given, "assign"));
    interact_options_set_change_events(options, true);

    functions_finish();
    interact_error *error;
    client = interact_connect(options, &error);
    interact_options_destroy(options);
    if (client) {
        rumble_callback = variant_copy(arguments[1].held);
        interact_pad_set_handler(client, on_pad_output, NULL);
        interact_window_attach(client, REPLACES_X11);
    }
    return reply_of(NULL, error);
}

static variant close_session(const struct argument *arguments)
{
    functions_finish();
    return VARIANT_NULL;
}

static variant reload(const struct argument *arguments)
{
    interact_error *error;
    interact_reload(client, NULL, arguments[0].text, &error);
    return reply_of(NULL, error);
}

static variant poll_events(const struct argument *arguments)
{
    interact_poll(client);
    variant events = variant_empty(TYPE_ARRAY);
    for (const interact_event *event; (event = interact_next_event(client));)
        array_append(&events, variant_of_data(interact_event_data(event)));
    return events;
}

static variant request(const struct argument *arguments)
{
    interact_data *result = NULL;
    interact_error *error;
    interact_call(client, arguments[0].text, arguments[1].map, &result, &error);
    return reply_of(result, error);
}

static variant notify(const struct argument *arguments)
{
    return variant_of_bool(interact_notify(client, arguments[0].text, arguments[1].map));
}

static variant send_request(const struct argument *arguments)
{
    return variant_of_int(interact_send(client, arguments[0].text, arguments[1].map));
}

static variant set_focus(const struct argument *arguments)
{
    return variant_of_bool(interact_set_focus(client, arguments[0].flag));
}

static variant window_focus(const struct argument *arguments)
{
    return variant_of_bool(interact_window_focus(client, arguments[0].flag));
}

static variant set_typing(const struct argument *arguments)
{
    return variant_of_bool(interact_set_typing(client, arguments[0].flag));
}

static variant set_layout(const struct argument *arguments)
{
    uint32_t characters[INTERACT_WINDOW_TYPING_KEYS] = {0};
    const variant *given = arguments[0].held;
    for (int64_t i = 0; i < INTERACT_WINDOW_TYPING_KEYS && i < array_size(given); i++) {
        variant character = array_at(given, i);
        if (variant_type_of(&character) == TYPE_INT)
            characters[i] = (uint32_t)variant_int(&character);
        variant_destroy(&character);
    }
    return variant_of_bool(interact_window_set_layout(client, characters));
}

static variant key_name(const struct argument *arguments)
{
    const char *name = interact_window_key_name((unsigned)arguments[0].integer);
    return variant_of_text(name ? name : "");
}

static variant key(const struct argument *arguments)
{
    interact_window_key(client, (unsigned)arguments[0].integer, arguments[1].flag, NOW);
    interact_await_reports(client, LONGEST_WAIT_FOR_ANSWER);
    return VARIANT_NULL;
}

static variant button(const struct argument *arguments)
{
    interact_window_button(client, (unsigned)arguments[0].integer, arguments[1].flag, NOW);
    interact_await_reports(client, LONGEST_WAIT_FOR_ANSWER);
    return VARIANT_NULL;
}

static variant motion(const struct argument *arguments)
{
    interact_window_motion(client, arguments[0].number, arguments[1].number, NOW);
    return VARIANT_NULL;
}

static variant wheel(const struct argument *arguments)
{
    interact_window_wheel(client, arguments[0].number, arguments[1].number, NOW);
    interact_await_reports(client, LONGEST_WAIT_FOR_ANSWER);
    return VARIANT_NULL;
}

static variant cursor(const struct argument *arguments)
{
    interact_window_cursor(client, arguments[0].number, arguments[1].number, NOW);
    return VARIANT_NULL;
}

static variant hover(const struct argument *arguments)
{
    interact_window_hover(client, arguments[0].flag, NOW);
    return VARIANT_NULL;
}

static variant pad_add(const struct argument *arguments)
{
    interact_pad_info info = {
        .name = arguments[1].text,
        .vendor = (uint16_t)arguments[2].integer,
        .product = (uint16_t)arguments[3].integer,
        .features = INTERACT_PAD_HAS_MOTORS, /* Godot does not tell */
    };
    return variant_of_bool(interact_pad_add(client, arguments[0].integer, &info));
}

static variant pad_remove(const struct argument *arguments)
{
    return variant_of_bool(interact_pad_remove(client, arguments[0].integer));
}

static variant pad_button(const struct argument *arguments)
{
    unsigned index = (unsigned)arguments[1].integer;
    interact_pad_button(client, arguments[0].integer, index, arguments[2].flag, NOW);
    return VARIANT_NULL;
}

static variant pad_axis(const struct argument *arguments)
{
    unsigned index = (unsigned)arguments[1].integer;
    interact_pad_axis(client, arguments[0].integer, index, arguments[2].number, NOW);
    return VARIANT_NULL;
}

/* Returns the pixels of a picture at a height, or none if there is nothing to draw. */
static variant draw(const struct argument *arguments)
{
    const char *picture = arguments[0].text;
    int height = (int)arguments[1].integer;
    int width = interact_icon_width(picture, height);
    if (width == 0)
        return variant_empty(TYPE_BYTES);
    int64_t size = 4 * (int64_t)width * height;
    uint8_t *pixels = malloc((size_t)size);
    if (!pixels)
        return variant_empty(TYPE_BYTES);
    interact_icon_draw(picture, pixels, width, height, 4 * width);
    variant bytes = variant_of_bytes(pixels, size);
    free(pixels);
    return bytes;
}

const struct function functions[] = {
    {"open", "dc", open_session, true},
    {"close", "", close_session, true},
    {"key_name", "i", key_name, true},
    {"draw", "si", draw, true},
    {"reload", "s", reload, false},
    {"poll", "", poll_events, false},
    {"request", "sd", request, false},
    {"notify", "sd", notify, false},
    {"send", "sd", send_request, false},
    {"set_focus", "b", set_focus, false},
    {"window_focus", "b", window_focus, false},
    {"set_typing", "b", set_typing, false},
    {"set_layout", "a", set_layout, false},
    {"key", "ib", key, false},
    {"button", "ib", button, false},
    {"motion", "ff", motion, false},
    {"wheel", "ff", wheel, false},
    {"cursor", "ff", cursor, false},
    {"hover", "b", hover, false},
    {"pad_add", "isii", pad_add, false},
    {"pad_remove", "i", pad_remove, false},
    {"pad_button", "iib", pad_button, false},
    {"pad_axis", "iif", pad_axis, false},
    {0},
};

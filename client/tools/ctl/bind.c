/* interactctl bindings, bind, unbind and reset */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "binding_tables.h"
#include "changes.h"
#include "commands.h"
#include "connect.h"
#include "json.h"
#include "output.h"
#include "terminal.h"
#include "wait.h"

static const double WAIT_FOR_FOCUS = 0.5; /* seconds */

static json_t *section_to_json(const struct arguments *arguments)
{
    json_t *class_name = argument_to_json(arguments->operands[0]);
    if (!arguments->texts[FLAG_MODE])
        return class_name;
    json_t *mode = argument_to_json(arguments->texts[FLAG_MODE]);
    json_t *section =
        json_sprintf("%s in %s", json_string_value(class_name), json_string_value(mode));
    json_decref(class_name);
    json_decref(mode);
    return section;
}

/* The operands are CLASS and ACTION, as far as they are given. */
static json_t *line_parameters(const struct arguments *arguments)
{
    json_t *parameters = scope_parameters(arguments);
    if (arguments->operand_count > 0)
        json_object_set_new(parameters, "class", section_to_json(arguments));
    if (arguments->operand_count > 1)
        json_object_set_new(parameters, "action", argument_to_json(arguments->operands[1]));
    return parameters;
}

/* Returns a listing for the app that is named, else for each that is known, else one for none. */
static json_t *list_bindings(interact_client *client, const struct arguments *arguments)
{
    if (!client)
        return NULL;
    json_t *apps = NULL;
    if (!arguments->texts[FLAG_APP]) {
        apps = call(client, "app.list", NULL);
        if (!apps)
            return NULL;
    }
    json_t *listings = json_array();
    for (size_t i = 0; i == 0 || i < json_array_size(apps); i++) {
        json_t *parameters = scope_parameters(arguments);
        if (json_array_size(apps) > 0)
            json_object_set(parameters, "app", json_object_get(json_array_get(apps, i), "app"));
        json_t *listing = call(client, "binding.list", parameters);
        if (!listing) {
            json_decref(listings);
            json_decref(apps);
            return NULL;
        }
        json_array_append_new(listings, listing);
    }
    json_decref(apps);
    return listings;
}

int run_bindings(const struct arguments *arguments)
{
    interact_client *client = connect_client(arguments, 0);
    return answer(arguments, client, list_bindings(client, arguments), print_listings);
}

/* The type of what is to be pressed: a whole stick for "move", but a button for "move.up". */
static json_t *type_to_capture(const json_t *listings, const char *key)
{
    const char *part = strchr(key, '.');
    if (part && (strcasecmp(part, ".x") == 0 || strcasecmp(part, ".y") == 0))
        return json_string("axis");
    if (part)
        return json_string("button");
    for (size_t i = 0; i < json_array_size(listings); i++) {
        const json_t *actions = json_object_get(json_array_get(listings, i), "actions");
        for (size_t j = 0; j < json_array_size(actions); j++) {
            if (strcasecmp(member_text(json_array_get(actions, j), "name"), key) == 0)
                return json_incref(json_object_get(json_array_get(actions, j), "type"));
        }
    }
    return json_null();
}

static json_t *await_reply(interact_client *client)
{
    while (wait_poll(client)) {
        FOR_EACH_EVENT (event, client) {
            if (strcmp(interact_event_name(event), "reply") == 0)
                return event_to_json(event);
        }
        if (!wait_for_news(client, INFINITY))
            break;
    }
    return NULL;
}

static bool hears_class(interact_client *client, const char *class_name)
{
    json_t *devices = call(client, "device.list", NULL);
    bool hears = false;
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const json_t *device = json_array_get(devices, i);
        if (strcasecmp(member_text(device, "class"), class_name) == 0 &&
            !json_object_get(device, "muted"))
            hears = true;
    }
    json_decref(devices);
    return hears;
}

/*
 * Under Wayland, only the terminal gets its keys and clicks. A terminal that has been opened for
 * this command may take a moment to get the focus.
 */
static bool check_reach(interact_client *client, const struct arguments *arguments)
{
    const char *class_name = arguments->operands[0];
    bool is_keyboard = strcasecmp(class_name, "keyboard") == 0;
    if (!is_keyboard && strcasecmp(class_name, "mouse") != 0)
        return true;
    double end = wait_now() + WAIT_FOR_FOCUS;
    while (!hears_class(client, class_name)) {
        if (wait_now() > end)
            return complain("the service cannot hear the %s in this terminal. Name the input "
                            "instead, as in `interactctl bind %s %s %s`, or press it in "
                            "interact-settings",
                            class_name, class_name, arguments->operands[1],
                            is_keyboard ? "space" : "button/left");
        usleep(20000);
    }
    return true;
}

/* Returns the inputs that the user presses, or NULL. Remaps decide what those act as. */
static json_t *capture(const struct arguments *arguments, const json_t *listings)
{
    interact_client *client = connect_client(arguments, CONNECT_SESSION | CONNECT_ONE_PLAYER);
    if (!client || !check_reach(client, arguments)) {
        interact_disconnect(client);
        return NULL;
    }
    const char *class_name = arguments->operands[0];
    json_t *request = json_pack("{soso}", "class", argument_to_json(class_name), "type",
                                type_to_capture(listings, arguments->operands[1]));
    if (arguments->texts[FLAG_SECONDS])
        json_object_set_new(request, "timeout", json_real(arguments->numbers[FLAG_SECONDS]));
    interact_data *parameters = json_to_data(request);
    wait_catch_signals();
    struct muted_terminal terminal = terminal_mute(STDERR_FILENO);
    json_t *reply = NULL;
    json_t *profile = json_object_get(json_array_get(listings, 0), "profile");
    if (call_for_effect(client, "player.profile", json_pack("{sO}", "profile", profile)) &&
        interact_send(client, "binding.capture", parameters) &&
        call_for_effect(client, "status", NULL)) {
        fprintf(stderr, "Press or move what you want on the %s. Escape cancels.\n", class_name);
        reply = await_reply(client);
    }
    interact_disconnect(client);
    terminal_unmute(&terminal);

    json_t *inputs = json_incref(json_object_get(json_object_get(reply, "result"), "inputs"));
    const char *error = member_text(json_object_get(reply, "error"), "message");
    if (!inputs)
        complain("%s", nonempty_or(error, "nothing was pressed, so nothing has changed"));
    json_decref(reply);
    json_decref(request);
    interact_data_destroy(parameters);
    return inputs;
}

static void print_conflict(const json_t *other)
{
    const char *app = member_text(other, "app");
    const char *key = member_text(other, "action");
    const char *value = member_text(other, "inputs");
    if (json_object_get(other, "overrides"))
        print_line("In %s, your own line goes over it: [%s] %s = %s",
                   nonempty_or(app, "every game"), member_text(other, "class"), key, value);
    else
        print_line("Conflict in %s: %s is also bound to %s", app, key, value);
}

static void print_saved(const json_t *result)
{
    print_line("Saved in %s: %s", member_text(result, "file"), member_text(result, "line"));
    print_replaced(result);
    const json_t *conflicts = json_object_get(result, "conflicts");
    for (size_t i = 0; i < json_array_size(conflicts); i++)
        print_conflict(json_array_get(conflicts, i));
    print_warnings(result);
}

/* Takes over the inputs. They are NULL after an error that has been printed. */
static int set_binding(const struct arguments *arguments, interact_client *client, json_t *inputs)
{
    json_t *parameters = line_parameters(arguments);
    if (!inputs) {
        json_decref(parameters);
        interact_disconnect(client);
        return EXIT_FAILURE;
    }
    json_object_set_new(parameters, "inputs", inputs);
    if (arguments->texts[FLAG_SLOT])
        json_object_set_new(parameters, "slot", json_integer((int)arguments->numbers[FLAG_SLOT]));
    return answer(arguments, client, call(client, "binding.set", parameters), print_saved);
}

int run_bind(const struct arguments *arguments)
{
    interact_client *client = connect_client(arguments, 0);
    json_t *inputs = NULL;
    if (arguments->operand_count == 2) {
        json_t *listings = list_bindings(client, arguments);
        if (listings)
            inputs = capture(arguments, listings);
        json_decref(listings);
    }
    for (int i = 2; i < arguments->operand_count; i++) {
        json_t *word = argument_to_json(arguments->operands[i]);
        json_t *joined =
            json_sprintf("%s %s", text_or(json_string_value(inputs), ""), json_string_value(word));
        json_decref(word);
        json_decref(inputs);
        inputs = joined;
    }
    return set_binding(arguments, client, inputs);
}

int run_unbind(const struct arguments *arguments)
{
    return set_binding(arguments, connect_client(arguments, 0), json_string(""));
}

static void print_reset(const json_t *result)
{
    if (!print_removed(result))
        puts("There was no such line, so nothing has changed.");
}

int run_reset(const struct arguments *arguments)
{
    if (arguments->texts[FLAG_MODE] && arguments->operand_count == 0) {
        complain("--mode needs a class, as in `interactctl reset gamepad --mode items`");
        return EXIT_USAGE;
    }
    json_t *parameters = line_parameters(arguments);
    if (arguments->texts[FLAG_OPTIONS])
        json_object_set_new(parameters, "options", json_true());
    return ask(arguments, "binding.reset", parameters, print_reset);
}

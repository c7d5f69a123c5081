/* The commands that ask one question and print its answer. */
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "connect.h"
#include "focus.h"
#include "json.h"
#include "output.h"
#include "table.h"

static void print_value(const json_t *value)
{
    char *text = format_value(value);
    puts(text);
    free(text);
}

static void print_status(const json_t *status)
{
    const json_t *backends = json_object_get(status, "backends");
    const json_t *sessions = json_object_get(status, "sessions");
    printf("interactd %s, protocol %d\nBackends: %s", member_text(status, "version"),
           integer_at(status, "protocol"), json_array_size(backends) ? "" : "none");
    print_value(backends);
    if (*member_text(status, "paused"))
        print_line("Input rests: %s", member_text(status, "paused"));
    char *focus = describe_focus(status);
    print_line("Focus: %s", focus);
    free(focus);
    printf("Sessions: %zu\n", json_array_size(sessions));
    if (json_array_size(sessions) > 0) {
        putchar('\n');
        print_table(sessions, (const char *[]){"app", "players", "assign", "clock", "focused",
                                               "place", "hears", NULL});
    }
    fflush(stdout);
    print_problems(status);
    for (size_t i = 0; i < json_array_size(sessions); i++)
        print_problems(json_array_get(sessions, i));
}

int run_status(const struct arguments *arguments)
{
    interact_client *client = connect_client(arguments, CONNECT_SERVICE_ONLY);
    return answer(arguments, client, call(client, "status", json_pack("{sb}", "focus", true)),
                  print_status);
}

/* Returns a copy of the list, in which each battery is a text. */
static json_t *spell_out_batteries(const json_t *devices)
{
    json_t *rows = checked(json_deep_copy(devices));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        if (json_object_get(row, "battery"))
            json_object_set_new(row, "battery",
                                json_sprintf("%.0f%%%s", 100 * number_at(row, "battery"),
                                             flag_at(row, "charging") ? ", charging" : ""));
    }
    return rows;
}

static void print_devices(const json_t *devices)
{
    json_t *rows = spell_out_batteries(devices);
    if (json_array_size(devices) == 0)
        puts("No devices.");
    else
        print_table(rows, (const char *[]){"device", "alias", "class", "name", "battery", "backend",
                                           "guid", "serial", "port", NULL});
    json_decref(rows);
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const json_t *device = json_array_get(devices, i);
        if (*member_text(device, "notice"))
            print_line("%s: %s", member_text(device, "device"), member_text(device, "notice"));
    }
}

int run_devices(const struct arguments *arguments)
{
    interact_client *client = connect_client(arguments, 0);
    json_t *parameters = json_pack("{sb}", "fresh", true);
    json_t *devices = try_call(client, "device.list", parameters, NULL);
    json_decref(parameters);
    /* A sandbox gets the batteries as they were last read. */
    if (!devices)
        devices = call(client, "device.list", NULL);
    return answer(arguments, client, devices, print_devices);
}

static json_t *path_parameters(const struct arguments *arguments)
{
    return json_pack("{siso}", "player", arguments_number_or_one(arguments, FLAG_PLAYER), "path",
                     argument_to_json(text_or(arguments->operands[0], "/")));
}

static void print_paths(const json_t *paths)
{
    if (json_array_size(paths) == 0)
        puts("No paths below that.");
    else
        print_table(paths, (const char *[]){"path", "type", "value", NULL});
}

int run_tree(const struct arguments *arguments)
{
    interact_client *client = connect_client(arguments, CONNECT_SESSION);
    return answer(arguments, client, call(client, "path.list", path_parameters(arguments)),
                  print_paths);
}

int run_get(const struct arguments *arguments)
{
    interact_client *client = connect_client(arguments, CONNECT_SESSION);
    return answer(arguments, client, call(client, "path.get", path_parameters(arguments)),
                  print_value);
}

static void print_indented(const json_t *result)
{
    if (json_is_null(result))
        return;
    json_dumpf(result, stdout, JSON_ENCODE_ANY | JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    putchar('\n');
}

int run_call(const struct arguments *arguments)
{
    const char *method = arguments->operands[0];
    json_error_t syntax;
    json_t *parameters =
        json_loads(text_or(arguments->operands[1], "{}"), JSON_REJECT_DUPLICATES, &syntax);
    if (!json_is_object(parameters)) {
        const char *rule =
            "the parameters must be a JSON object, such as '{\"path\": \"/active-dev\"}'";
        if (parameters)
            complain("%s", rule);
        else
            complain("%s: %s", rule, syntax.text);
        json_decref(parameters);
        return EXIT_USAGE;
    }

    unsigned flags = CONNECT_SERVICE_ONLY;
    if (arguments_describe_session(arguments))
        flags |= CONNECT_SESSION;
    interact_client *client = connect_client(arguments, flags);
    interact_error *error = NULL;
    json_t *result = try_call(client, method, parameters, &error);
    if (error_is(error, "no_session")) {
        interact_disconnect(client);
        client = connect_client(arguments, flags | CONNECT_SESSION);
        result = call(client, method, json_incref(parameters));
    } else if (error) {
        complain("%s", interact_error_message(error));
    }
    interact_error_destroy(error);
    json_decref(parameters);
    return answer(arguments, client, result, print_indented);
}

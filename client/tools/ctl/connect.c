#include "connect.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "json.h"
#include "output.h"

enum {
    MAX_FILE_SIZE = 1 << 20
};

/* Returns NULL, or why the text cannot be used. */
static const char *read_text(const char *path, char text[MAX_FILE_SIZE + 2])
{
    FILE *file = fopen(path, "re");
    if (!file)
        return strerror(errno);
    size_t size = fread(text, 1, MAX_FILE_SIZE + 1, file);
    const char *problem = NULL;
    if (ferror(file))
        problem = strerror(errno);
    fclose(file);
    text[size] = '\0';
    if (size > MAX_FILE_SIZE)
        return "the file is larger than the limit of 1 MiB";
    if (!problem && strlen(text) < size)
        return "it holds NUL bytes; save it as text, in UTF-8";
    return problem;
}

char *try_read_text_file(const char *path, const char **out_problem)
{
    char *text = checked(malloc(MAX_FILE_SIZE + 2));
    *out_problem = read_text(path, text);
    if (!*out_problem)
        return text;
    free(text);
    return NULL;
}

char *read_text_file(const char *path)
{
    const char *problem;
    char *text = try_read_text_file(path, &problem);
    if (!text)
        complain("%s: %s", path, problem);
    return text;
}

static bool set_file(interact_options *options, const char *path,
                     void (*set_text)(interact_options *, const char *),
                     void (*set_name)(interact_options *, const char *))
{
    if (!path)
        return true;
    char *text = read_text_file(path);
    if (!text)
        return false;
    set_text(options, text);
    set_name(options, path);
    free(text);
    return true;
}

static int count_players(const struct arguments *arguments, unsigned flags)
{
    if (flags & CONNECT_ONE_PLAYER)
        return 1;
    if (arguments->texts[FLAG_PLAYERS])
        return (int)arguments->numbers[FLAG_PLAYERS];
    return arguments_number_or_one(arguments, FLAG_PLAYER);
}

static bool describe_session(interact_options *options, const struct arguments *arguments,
                             unsigned flags)
{
    interact_options_set_stock(options, arguments->texts[FLAG_STOCK]);
    interact_options_set_players(options, count_players(arguments, flags));
    interact_options_set_remembered(options, flags & CONNECT_AS_GAME);
    if (arguments->texts[FLAG_PROFILES])
        interact_options_set_profiles(options, true);
    if (flags & CONNECT_UNASSIGNED)
        interact_options_set_assign(options, INTERACT_ASSIGN_MANUAL);
    else
        interact_options_set_assign(options, (interact_assign)arguments->numbers[FLAG_ASSIGN]);
    interact_options_set_focused(options, !(flags & CONNECT_UNFOCUSED));
    interact_options_set_change_events(options, !(flags & CONNECT_NO_CHANGES));
    if (!set_file(options, arguments->texts[FLAG_SCRIPT], interact_options_set_script,
                  interact_options_set_script_name))
        return false;
    return set_file(options, arguments->texts[FLAG_BINDINGS], interact_options_set_bindings,
                    interact_options_set_bindings_name);
}

interact_client *connect_client(const struct arguments *arguments, unsigned flags)
{
    const char *app = NULL;
    if (flags & CONNECT_SESSION)
        app = text_or(arguments->texts[FLAG_APP], "interactctl");
    interact_options *options = interact_options_create(app);
    interact_options_set_socket(options, arguments->texts[FLAG_SOCKET]);
    interact_options_set_private_daemon(options, !(flags & CONNECT_SERVICE_ONLY));
    interact_options_set_manual_clock(options, flags & CONNECT_MANUAL_CLOCK);

    interact_client *client = NULL;
    interact_error *error = NULL;
    if (!(flags & CONNECT_SESSION) || describe_session(options, arguments, flags))
        client = interact_connect(options, &error);
    if (error)
        complain("%s", interact_error_message(error));
    interact_error_destroy(error);
    interact_options_destroy(options);
    return client;
}

interact_client *try_connect_service(const struct arguments *arguments, interact_error **out_error)
{
    interact_options *options = interact_options_create(NULL);
    interact_options_set_socket(options, arguments->texts[FLAG_SOCKET]);
    interact_options_set_private_daemon(options, false);
    interact_client *client = interact_connect(options, out_error);
    interact_options_destroy(options);
    return client;
}

json_t *try_call(interact_client *client, const char *method, const json_t *parameters,
                 interact_error **out_error)
{
    if (!client)
        return NULL;
    interact_data *data = json_to_data(parameters);
    interact_data *result;
    json_t *json = NULL;
    if (interact_call(client, method, data, &result, out_error))
        json = data_to_json(result);
    interact_data_destroy(result);
    interact_data_destroy(data);
    return json;
}

bool error_is(const interact_error *error, const char *code)
{
    return strcmp(interact_error_code(error), code) == 0;
}

json_t *call(interact_client *client, const char *method, json_t *parameters)
{
    interact_error *error = NULL;
    json_t *result = try_call(client, method, parameters, &error);
    if (error)
        complain("%s", interact_error_message(error));
    interact_error_destroy(error);
    json_decref(parameters);
    return result;
}

bool call_for_effect(interact_client *client, const char *method, json_t *parameters)
{
    json_t *result = call(client, method, parameters);
    bool succeeded = result != NULL;
    json_decref(result);
    return succeeded;
}

int answer(const struct arguments *arguments, interact_client *client, json_t *result,
           void (*print_for_people)(const json_t *result))
{
    interact_disconnect(client);
    if (!result)
        return EXIT_FAILURE;
    if (arguments->texts[FLAG_JSON])
        print_json(stdout, result);
    else
        print_for_people(result);
    json_decref(result);
    return EXIT_SUCCESS;
}

int ask(const struct arguments *arguments, const char *method, json_t *parameters,
        void (*print_for_people)(const json_t *result))
{
    interact_client *client = connect_client(arguments, 0);
    return answer(arguments, client, call(client, method, parameters), print_for_people);
}

json_t *argument_to_json(const char *argument)
{
    json_t *json = json_string(argument);
    if (!json) {
        complain("an argument is not UTF-8");
        exit(EXIT_USAGE);
    }
    return json;
}

bool watch_prefixes(interact_client *client, const char *const *prefixes, size_t count)
{
    json_t *paths = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(paths, argument_to_json(prefixes[i]));
    return call_for_effect(client, "path.watch", json_pack("{so}", "paths", paths));
}

json_t *scope_parameters(const struct arguments *arguments)
{
    json_t *parameters = json_object();
    if (arguments->texts[FLAG_APP])
        json_object_set_new(parameters, "app", argument_to_json(arguments->texts[FLAG_APP]));
    if (arguments->texts[FLAG_PROFILE])
        json_object_set_new(parameters, "profile",
                            argument_to_json(arguments->texts[FLAG_PROFILE]));
    if (arguments->texts[FLAG_PLAYER])
        json_object_set_new(parameters, "player",
                            json_integer((int)arguments->numbers[FLAG_PLAYER]));
    return parameters;
}

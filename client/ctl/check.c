/* interactctl check */
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "connect.h"
#include "output.h"

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcasecmp(text + strlen(text) - strlen(end), end) == 0;
}

static void print_verdict(const json_t *result)
{
    if (!print_problems(result))
        puts("No mistakes.");
}

/* A profile's apps/APP.ini is for that game. */
static json_t *app_of(const struct arguments *arguments, const char *path)
{
    const char *name = basename(path);
    bool in_apps = name - path >= (long)strlen("apps/") &&
                   strncmp(name - strlen("apps/"), "apps/", strlen("apps/")) == 0;
    if (arguments->texts[FLAG_APP])
        return argument_to_json(arguments->texts[FLAG_APP]);
    return in_apps && ends_with(name, ".ini") ? json_stringn(name, strlen(name) - strlen(".ini"))
                                              : NULL;
}

static json_t *check_ini(const struct arguments *arguments, interact_client *client,
                         bool has_script)
{
    const char *path = arguments->operands[0];
    char *text = read_text_file(path);
    if (!text)
        return NULL;
    json_t *parameters =
        json_pack("{sososs}", "text", json_string_nocheck(text), "name", argument_to_json(path),
                  "kind", strcmp(basename(path), "interactd.ini") == 0 ? "service" : "user");
    if (!has_script)
        json_object_set_new(parameters, "app", app_of(arguments, path));
    free(text);
    return call(client, "settings.check", parameters);
}

int run_check(const struct arguments *arguments)
{
    struct arguments own = *arguments;
    bool is_script = ends_with(arguments->operands[0], ".lua");
    if (is_script)
        own.texts[FLAG_SCRIPT] = arguments->operands[0];
    bool has_script = own.texts[FLAG_SCRIPT] || own.texts[FLAG_STOCK];

    interact_client *client =
        connect_client(&own, CONNECT_MANUAL_CLOCK | (has_script ? CONNECT_SESSION : 0));
    json_t *result = !client     ? NULL
                     : is_script ? json_pack("{s[]}", "problems")
                                 : check_ini(arguments, client, has_script);
    bool clean = json_array_size(json_object_get(result, "problems")) == 0;
    int status = answer(arguments, client, result, print_verdict);
    return clean ? status : EXIT_FAILURE;
}

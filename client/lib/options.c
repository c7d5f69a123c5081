#include "options.h"

#include <stdlib.h>
#include <string.h>

#include "errors.h"
#include "utf8.h"

static const double DEFAULT_TIMEOUT = 10; /* seconds */

static void set_text(interact_options *options, enum option_text which, const char *text)
{
    if (!options)
        return;
    free(options->texts[which]);
    options->texts[which] = NULL;
    if (!text)
        return;
    options->texts[which] = strdup(text);
    if (!options->texts[which])
        options->failed = true;
}

interact_options *interact_options_create(const char *app)
{
    interact_options *options = malloc(sizeof *options);
    if (!options)
        return NULL;
    *options = (interact_options){
        .players = 1,
        .focused = true,
        .remembered = true,
        .private_daemon = true,
        .descriptor = -1,
        .timeout = DEFAULT_TIMEOUT,
    };
    set_text(options, TEXT_APP, app);
    return options;
}

void interact_options_destroy(interact_options *options)
{
    if (!options)
        return;
    for (size_t i = 0; i < TEXT_COUNT; i++)
        free(options->texts[i]);
    free(options);
}

void interact_options_set_name(interact_options *options, const char *name)
{
    set_text(options, TEXT_NAME, name);
}

void interact_options_set_script(interact_options *options, const char *text)
{
    set_text(options, TEXT_SCRIPT, text);
}

void interact_options_set_bindings(interact_options *options, const char *text)
{
    set_text(options, TEXT_BINDINGS, text);
}

void interact_options_set_script_name(interact_options *options, const char *name)
{
    set_text(options, TEXT_SCRIPT_NAME, name);
}

void interact_options_set_bindings_name(interact_options *options, const char *name)
{
    set_text(options, TEXT_BINDINGS_NAME, name);
}

void interact_options_set_stock(interact_options *options, const char *name)
{
    set_text(options, TEXT_STOCK, name);
}

void interact_options_set_socket(interact_options *options, const char *path)
{
    set_text(options, TEXT_SOCKET, path);
}

void interact_options_set_daemon_path(interact_options *options, const char *path)
{
    set_text(options, TEXT_DAEMON_PATH, path);
}

void interact_options_set_players(interact_options *options, int count)
{
    if (options)
        options->players = count;
}

void interact_options_set_assign(interact_options *options, interact_assign assign)
{
    if (options)
        options->assign = assign;
}

void interact_options_set_focused(interact_options *options, bool focused)
{
    if (options)
        options->focused = focused;
}

void interact_options_set_manual_clock(interact_options *options, bool manual)
{
    if (options)
        options->manual_clock = manual;
}

void interact_options_set_profiles(interact_options *options, bool apply)
{
    if (options) {
        options->profiles = apply;
        options->profiles_set = true;
    }
}

void interact_options_set_remembered(interact_options *options, bool remembered)
{
    if (options)
        options->remembered = remembered;
}

void interact_options_set_change_events(interact_options *options, bool enabled)
{
    if (options)
        options->change_events = enabled;
}

void interact_options_set_private_daemon(interact_options *options, bool allowed)
{
    if (options)
        options->private_daemon = allowed;
}

void interact_options_set_descriptor(interact_options *options, int fd)
{
    if (options)
        options->descriptor = fd;
}

void interact_options_set_timeout(interact_options *options, double seconds)
{
    if (options)
        options->timeout = seconds;
}

static bool check_encoding(const char *text, const char *name, const char *default_name,
                           const char *code, interact_error **out_error)
{
    if (!text)
        return true;
    size_t valid = utf8_valid_length(text, strlen(text));
    if (!text[valid])
        return true;
    if (!name)
        name = default_name;
    return error_set(out_error, code,
                     "%s:%d: the line is not UTF-8; save the file in that encoding", name,
                     utf8_line_at(text, valid));
}

bool texts_check(const char *script, const char *script_name, const char *bindings,
                 const char *bindings_name, interact_error **out_error)
{
    if (!check_encoding(script, script_name, "script.lua", "script", out_error))
        return false;
    return check_encoding(bindings, bindings_name, "bindings.ini", "bindings", out_error);
}

bool options_check(const interact_options *options, interact_error **out_error)
{
    if (!options || options->failed)
        return error_no_memory(out_error);
    if ((unsigned)options->assign > INTERACT_ASSIGN_SPREAD)
        return error_set(out_error, "invalid", "%d is not an interact_assign", options->assign);
    char *const *texts = options->texts;
    return texts_check(texts[TEXT_SCRIPT], texts[TEXT_SCRIPT_NAME], texts[TEXT_BINDINGS],
                       texts[TEXT_BINDINGS_NAME], out_error);
}

interact_data *options_to_parameters(const interact_options *options)
{
    static const char *const keys[] = {
        [TEXT_APP] = "app",
        [TEXT_NAME] = "name",
        [TEXT_SCRIPT] = "script",
        [TEXT_BINDINGS] = "bindings",
        [TEXT_SCRIPT_NAME] = "script_name",
        [TEXT_STOCK] = "stock",
        [TEXT_BINDINGS_NAME] = "bindings_name",
    };
    static const char *const assign_names[] = {"auto", "join", "manual", "spread"};
    interact_data *parameters = interact_data_create();
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        if (options->texts[i])
            interact_data_add_text(parameters, keys[i], options->texts[i]);
    }
    interact_data_add_integer(parameters, "players", options->players);
    interact_data_add_text(parameters, "assign", assign_names[options->assign]);
    interact_data_add_bool(parameters, "focused", options->focused);
    interact_data_add_text(parameters, "clock", options->manual_clock ? "manual" : "real");
    interact_data_add_bool(parameters, "remember", options->remembered);
    if (options->profiles_set)
        interact_data_add_bool(parameters, "profiles", options->profiles);
    return parameters;
}

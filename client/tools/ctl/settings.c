/* interactctl settings */
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "connect.h"
#include "json.h"
#include "output.h"
#include "table.h"

/* Returns a value as it is written in a file, for the caller to free. */
static char *format_setting(const json_t *value)
{
    if (json_is_boolean(value))
        return format_text("%s", json_is_true(value) ? "yes" : "no");
    if (json_is_number(value))
        return format_text("%g", json_number_value(value));
    return format_text("%s", text_or(json_string_value(value), "(not set)"));
}

/* Returns what the setting takes, for the caller to free. */
static char *format_takes(const json_t *setting)
{
    const char *type = member_text(setting, "type");
    if (json_object_get(setting, "min"))
        return format_text("%g to %g", number_at(setting, "min"), number_at(setting, "max"));
    if (json_object_get(setting, "choices"))
        return format_value(json_object_get(setting, "choices"));
    if (strcmp(type, "boolean") == 0)
        return format_text("yes, no");
    if (strcmp(type, "color") == 0)
        return format_text("#rrggbb");
    if (strcmp(type, "text") == 0)
        return format_text("any text");
    return format_text("a name");
}

static void set_text(json_t *row, const char *key, char *text)
{
    json_object_set_new(row, key, json_string(text));
    free(text);
}

static void print_rows(const json_t *settings, const char *value_key)
{
    json_t *rows = checked(json_array());
    for (size_t i = 0; i < json_array_size(settings); i++) {
        const json_t *setting = json_array_get(settings, i);
        json_t *row = checked(json_copy((json_t *)setting));
        set_text(row, value_key, format_setting(json_object_get(setting, value_key)));
        set_text(row, "takes", format_takes(setting));
        json_array_append_new(rows, row);
    }
    print_table(rows, (const char *[]){"name", value_key, "takes", "label", "app", "stock", NULL});
    json_decref(rows);
}

static void print_settings(const json_t *listing)
{
    print_rows(json_object_get(listing, "settings"), "value");
    puts("\nOptions follow an action, as in move.dead_zone:");
    print_rows(json_object_get(listing, "options"), "default");
}

int run_settings(const struct arguments *arguments)
{
    json_t *parameters = scope_parameters(arguments);
    json_object_set_new(parameters, "all", json_boolean(!arguments->texts[FLAG_APP]));
    return ask(arguments, "settings.list", parameters, print_settings);
}

/* interactctl light */
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "connect.h"
#include "json.h"
#include "output.h"
#include "table.h"
#include "wait.h"

static const double USUAL_SECONDS = 3;

static bool parse_color(const char *text, unsigned long *out_color)
{
    static const struct {
        const char *name;
        unsigned long color;
    } names[] = {{"red", 0xff0000},    {"green", 0x00ff00}, {"blue", 0x0000ff},
                 {"yellow", 0xffff00}, {"cyan", 0x00ffff},  {"magenta", 0xff00ff},
                 {"white", 0xffffff},  {"on", 0xffffff},    {"off", 0}};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        *out_color = names[i].color;
        if (strcasecmp(text, names[i].name) == 0)
            return true;
    }
    const char *digits = text + (*text == '#');
    *out_color = strtoul(digits, NULL, 16);
    if (strlen(digits) == 6 && strspn(digits, "0123456789abcdefABCDEF") == 6)
        return true;
    return complain("\"%s\" is not a colour; give six hexadecimal digits, as in ff8000, or one of: "
                    "red, green, blue, yellow, cyan, magenta, white, on, off",
                    text);
}

/*
 * Returns the player's outputs that take a colour or are on or off, which no motor or force does.
 */
static json_t *list_lights(interact_client *client, int player)
{
    json_t *paths =
        call(client, "path.list", json_pack("{siss}", "player", player, "path", "/dev"));
    if (!paths)
        return NULL;
    json_t *lights = checked(json_array());
    for (size_t i = 0; i < json_array_size(paths); i++) {
        const char *path = member_text(json_array_get(paths, i), "path");
        const char *type = member_text(json_array_get(paths, i), "type");
        const char *class_name = path + strlen("/dev/");
        const char *rest = class_name + strcspn(class_name, "/");
        if (!starts_with(rest, "/output/") ||
            (strcmp(type, "vec3") != 0 && strcmp(type, "button") != 0))
            continue;
        json_t *name =
            json_sprintf("%.*s%s", (int)(rest - class_name), class_name, rest + strlen("/output"));
        json_array_append_new(lights,
                              json_pack("{sossss}", "light", name, "path", path, "type", type));
    }
    json_decref(paths);
    if (json_array_size(lights) > 0)
        return lights;
    json_decref(lights);
    complain("player %d has no lights. A pad's light bar and a keyboard's LEDs need the udev rules "
             "that `interactctl doctor` names, and other lighting needs interact-openrgb",
             player);
    return NULL;
}

static bool starts_with_segments(const char *name, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncasecmp(name, prefix, length) == 0 && (!name[length] || name[length] == '/');
}

static json_t *value_for(const json_t *light, unsigned long color)
{
    if (text_is(light, "type", "button"))
        return json_boolean(color != 0);
    return json_pack("[fff]", (double)(color >> 16) / 255, (double)(color >> 8 & 255) / 255,
                     (double)(color & 255) / 255);
}

/* Adds a value for each light below the name, or for all without one. */
static bool choose(const json_t *lights, const char *name, unsigned long color, json_t *values)
{
    bool found = false;
    for (size_t i = 0; i < json_array_size(lights); i++) {
        const json_t *light = json_array_get(lights, i);
        if (name &&
            !starts_with_segments(member_text(light, *name == '/' ? "path" : "light"), name))
            continue;
        json_object_set_new(values, member_text(light, "path"), value_for(light, color));
        found = true;
    }
    if (found)
        return true;
    return complain("there is no light \"%s\"; `interactctl light` lists them", name);
}

static bool lights_are_allowed(interact_client *client, int player)
{
    json_t *listing = call(client, "binding.list", json_pack("{si}", "player", player));
    const json_t *lines = json_object_get(listing, "settings");
    const json_t *last = NULL;
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        if (text_is(line, "section", "settings") && text_is(line, "key", "game_lights"))
            last = line;
    }
    static const char *const refusals[] = {"no", "off", "false", "0"};
    bool allowed = true;
    for (size_t i = 0; i < sizeof refusals / sizeof refusals[0]; i++) {
        if (strcasecmp(member_text(last, "value"), refusals[i]) == 0)
            allowed = false;
    }
    if (!allowed)
        complain("%s:%d: game_lights keeps player %d's lights from being changed",
                 member_text(last, "file"), integer_at(last, "line"), player);
    json_decref(listing);
    return allowed;
}

/* The operands after the colour name lights. Without any, all lights are meant. */
static bool choose_all(const struct arguments *arguments, const json_t *lights, unsigned long color,
                       json_t *values)
{
    if (arguments->operand_count == 1)
        return choose(lights, NULL, color, values);
    for (int i = 1; i < arguments->operand_count; i++) {
        if (!choose(lights, arguments->operands[i], color, values))
            return false;
    }
    return true;
}

/* The lights go back when the session ends, so this keeps it open for a while. */
static bool hold_lights(const struct arguments *arguments, interact_client *client, json_t *setting)
{
    if (!call_for_effect(client, "output.set", json_incref(setting)))
        return false;
    double seconds = arguments->numbers[FLAG_SECONDS];
    if (seconds == 0)
        seconds = USUAL_SECONDS;
    double end = wait_now() + seconds;
    while (wait_now() < end && wait_for_news(client, end)) {
        if (!wait_poll(client))
            return false;
    }
    return true;
}

/* Returns what was set, or NULL after printing an error. */
static json_t *shine(const struct arguments *arguments, interact_client *client, int player,
                     const json_t *lights, unsigned long color)
{
    if (!lights_are_allowed(client, player))
        return NULL;
    json_t *values = json_object();
    json_t *setting = json_pack("{siso}", "player", player, "values", values);
    if (choose_all(arguments, lights, color, values) && hold_lights(arguments, client, setting))
        return setting;
    json_decref(setting);
    return NULL;
}

static void print_lights(const json_t *lights)
{
    print_table(lights, (const char *[]){"light", "path", "type", NULL});
}

int run_light(const struct arguments *arguments)
{
    int player = arguments_number_or_one(arguments, FLAG_PLAYER);
    unsigned long color = 0;
    if (arguments->operand_count > 0 && !parse_color(arguments->operands[0], &color))
        return EXIT_USAGE;
    wait_catch_signals();
    interact_client *client = connect_client(arguments, CONNECT_SESSION);
    json_t *lights = list_lights(client, player);
    if (!lights || arguments->operand_count == 0)
        return answer(arguments, client, lights, print_lights);
    json_t *result = shine(arguments, client, player, lights, color);
    json_decref(lights);
    return answer(arguments, client, result, print_nothing);
}

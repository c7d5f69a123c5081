/* interactctl haptic */
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "connect.h"
#include "json.h"
#include "output.h"
#include "table.h"
#include "wait.h"

static const double HEADSET_PATIENCE = 5; /* seconds for the runtime to bring its controllers */
static const double AFTERMATH = 0.05;     /* for the last change to reach the motors */

static bool is_for_hands(const char *target)
{
    return strcasecmp(target, "left") == 0 || strcasecmp(target, "right") == 0;
}

static bool has_motors(interact_client *client, int player, const char *target)
{
    json_t *devices = call(client, "device.list", NULL);
    bool found = false;
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const json_t *device = json_array_get(devices, i);
        const json_t *players = json_object_get(device, "players");
        bool is_xr = text_is(device, "class", "xr");
        bool fits = flag_at(device, "motors") &&
                    (is_xr == is_for_hands(target) || strcasecmp(target, "all") == 0 ||
                     strcasecmp(target, "active") == 0);
        for (size_t at = 0; fits && at < json_array_size(players); at++) {
            if (json_integer_value(json_array_get(players, at)) == player)
                found = true;
        }
    }
    json_decref(devices);
    return found;
}

/* Watching their outputs is what starts the runtime. */
static void await_controllers(interact_client *client, int player, const char *target)
{
    double end = wait_now() + HEADSET_PATIENCE;
    bool going = watch_prefixes(client, (const char *[]){"/dev/xr/output"}, 1);
    while (going && !has_motors(client, player, target) && wait_now() < end)
        going = wait_poll(client) && wait_for_news(client, end);
}

static json_t *describe_effect(const struct arguments *arguments, int player, const char *target)
{
    static const struct {
        enum flag flag;
        const char *key;
    } numbers[] = {{FLAG_AMPLITUDE, "amplitude"},
                   {FLAG_DURATION, "duration"},
                   {FLAG_FREQUENCY, "frequency"},
                   {FLAG_ATTACK, "attack"},
                   {FLAG_FADE, "fade"}};
    json_t *effect = json_pack("{siso}", "player", player, "target", argument_to_json(target));
    if (arguments->operand_count > 0)
        json_object_set_new(effect, "pattern", argument_to_json(arguments->operands[0]));
    else
        json_object_set_new(effect, "duration", json_real(0.5));
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        if (arguments->texts[numbers[i].flag])
            json_object_set_new(effect, numbers[i].key,
                                json_real(arguments->numbers[numbers[i].flag]));
    }
    return effect;
}

static double length_of(const json_t *effect, const json_t *patterns)
{
    for (size_t i = 0; i < json_array_size(patterns); i++) {
        const json_t *pattern = json_array_get(patterns, i);
        if (strcasecmp(member_text(pattern, "pattern"), member_text(effect, "pattern")) == 0)
            effect = pattern;
    }
    return number_at(effect, "duration");
}

static json_t *play(const struct arguments *arguments, interact_client *client, int player,
                    const json_t *patterns)
{
    const char *target = text_or(arguments->texts[FLAG_TARGET], "all");
    if (is_for_hands(target))
        await_controllers(client, player, target);
    json_t *effect = describe_effect(arguments, player, target);
    double length = length_of(effect, patterns);
    if (!call_for_effect(client, "haptic.play", effect))
        return NULL;
    if (!has_motors(client, player, target)) {
        complain("player %d has no %s", player,
                 is_for_hands(target) ? "XR controllers" : "device with motors");
        return NULL;
    }
    double end = wait_now() + length + AFTERMATH;
    while (wait_now() < end && wait_for_news(client, end)) {
        if (!wait_poll(client))
            return NULL;
    }
    return json_pack("{sisf}", "player", player, "duration", length);
}

static void print_patterns(const json_t *patterns)
{
    print_table(patterns, (const char *[]){"pattern", "duration", "pulses", NULL});
}

int run_haptic(const struct arguments *arguments)
{
    int player = arguments_number_or_one(arguments, FLAG_PLAYER);
    wait_catch_signals();
    interact_client *client = connect_client(arguments, CONNECT_SESSION);
    json_t *patterns = call(client, "haptic.list", json_pack("{si}", "player", player));
    if (!patterns || arguments->texts[FLAG_LIST])
        return answer(arguments, client, patterns, print_patterns);
    json_t *result = play(arguments, client, player, patterns);
    json_decref(patterns);
    return answer(arguments, client, result, print_nothing);
}

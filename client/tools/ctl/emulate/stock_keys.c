#include "stock_keys.h"

#include <stdlib.h>
#include <string.h>

#include "controls.h"
#include "output.h"

static bool is_of_class(const interact_data *device, const char *class_name)
{
    return strcmp(interact_data_text(interact_data_get(device, "class")), class_name) == 0;
}

static uint64_t players_of(const interact_data *device)
{
    const interact_data *players = interact_data_get(device, "players");
    uint64_t set = 0;
    for (size_t i = 0; i < interact_data_count(players); i++)
        set |= 1ULL << (interact_data_integer(interact_data_at(players, i)) - 1);
    return set;
}

static bool is_pinned(const interact_data *device)
{
    return interact_data_get(interact_data_get(device, "settings"), "player") != NULL;
}

static bool is_keyboard(const interact_data *device)
{
    return is_of_class(device, "keyboard");
}

static bool is_movable_keyboard(const interact_data *device)
{
    return is_keyboard(device) && !is_pinned(device);
}

static bool is_gamepad(const interact_data *device)
{
    return is_of_class(device, "gamepad");
}

/* A remapper's pad is there all day, so it counts only once it has been used. */
static bool is_pad_at_hand(const interact_data *device)
{
    const char *origin = interact_data_text(interact_data_get(device, "origin"));
    bool is_spare = interact_data_get(device, "idle") && strcmp(origin, "virtual") == 0;
    return is_gamepad(device) && (!is_spare || is_pinned(device));
}

static bool is_played_with(const interact_data *device)
{
    if (!is_gamepad(device) && !is_of_class(device, "sdl-joystick") &&
        !is_of_class(device, "wheel"))
        return false;
    return is_pinned(device) || !interact_data_get(device, "idle");
}

static uint64_t players_with(const interact_data *devices,
                             bool (*fits)(const interact_data *device))
{
    uint64_t set = 0;
    for (size_t i = 0; i < interact_data_count(devices); i++) {
        if (fits(interact_data_at(devices, i)))
            set |= players_of(interact_data_at(devices, i));
    }
    return set;
}

static bool can_keys_play(const interact_data *devices, int player_count)
{
    /* With no keyboard it makes no difference, and one that comes can then play at once. */
    uint64_t typists = players_with(devices, is_keyboard);
    if (!typists || (typists & ~players_with(devices, is_pad_at_hand)))
        return true;
    /* A keyboard moves to a free player at its first press, so the keys must be bound by then. */
    if (player_count == 1 || !players_with(devices, is_movable_keyboard))
        return false;
    return __builtin_popcountll(players_with(devices, is_played_with)) < player_count;
}

bool stock_keys_follow(interact_client *client, const interact_data *devices, int player_count,
                       bool bound)
{
    bool wanted = can_keys_play(devices, player_count);
    if (wanted == bound)
        return bound;
    char *bindings = NULL;
    if (!wanted)
        bindings = controls_format_unbound_keys();
    interact_data *texts = checked(interact_data_create());
    interact_data_add_text(texts, "stock", STOCK_SCRIPT);
    interact_data_add_text(texts, "bindings", bindings);
    interact_data_add_bool(texts, "restart", false);
    interact_notify(client, "session.reload", texts);
    interact_data_destroy(texts);
    free(bindings);
    return wanted;
}

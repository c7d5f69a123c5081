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

/* A keyboard moves to a player without a pad at its first press, so the keys must be there by then.
 */
static bool can_keys_play(const interact_data *devices, int player_count)
{
    uint64_t typists = 0;
    uint64_t with_pads = 0;
    uint64_t playing = 0;
    bool can_move = false;
    for (size_t i = 0; i < interact_data_count(devices); i++) {
        const interact_data *device = interact_data_at(devices, i);
        if (is_of_class(device, "keyboard")) {
            typists |= players_of(device);
            can_move |= player_count > 1 && !is_pinned(device);
        }
        if (is_of_class(device, "gamepad"))
            with_pads |= players_of(device);
        bool holds_slot = is_of_class(device, "gamepad") || is_of_class(device, "sdl-joystick") ||
                          is_of_class(device, "wheel");
        if (holds_slot && (is_pinned(device) || !interact_data_get(device, "idle")))
            playing |= players_of(device);
    }
    /* With no keyboard it makes no difference, and one that comes can then play at once. */
    if (!typists || (typists & ~with_pads))
        return true;
    return can_move && __builtin_popcountll(playing) < player_count;
}

bool stock_keys_follow(interact_client *client, const interact_data *devices, int player_count,
                       bool bound)
{
    bool wanted = can_keys_play(devices, player_count);
    if (wanted == bound)
        return bound;
    char *bindings = wanted ? NULL : controls_format_unbound_keys();
    interact_data *texts = checked(interact_data_create());
    interact_data_add_text(texts, "stock", STOCK_SCRIPT);
    interact_data_add_text(texts, "bindings", bindings);
    interact_data_add_bool(texts, "restart", false);
    interact_notify(client, "session.reload", texts);
    interact_data_destroy(texts);
    free(bindings);
    return wanted;
}

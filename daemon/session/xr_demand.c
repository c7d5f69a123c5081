/* Whether a session wants a headset. Asking for one can start its runtime, so nothing else does. */
#include "session_private.h"

static bool is_of_headset(const char *path)
{
    return path_has_prefix(path, "/dev/xr") || path_has_prefix(path, "/dev/hand") ||
           (path_has_prefix(path, "/dev/spatial") &&
            !path_has_prefix(path, "/dev/spatial/input/gamepad"));
}

static bool player_wants_xr(const struct player *player)
{
    const struct device_class *captured = player->capture ? capture_class(player->capture) : NULL;
    bool wanted = captured && captured->group == GROUP_XR;
    const struct watch_list *watches = &player->context->watches;
    for (size_t i = 0; !wanted && player->number == 1 && i < watches->count; i++)
        wanted = is_of_headset(watches->prefixes[i]);
    for (size_t i = 0; !wanted && i < player->tree.count; i++)
        wanted = player->tree.paths[i].used && is_of_headset(player->tree.paths[i].name);
    return wanted && !player->simulator;
}

void session_follow_xr_demand(struct session *session, struct player *player)
{
    player->tree.has_new_use = false;
    session->xr_players &= ~only_player(player->number);
    if (!session->manual_clock && player_wants_xr(player))
        session->xr_players |= only_player(player->number);
}

#include "headset_demand.h"

static bool is_of_headset(const char *path)
{
    if (path_has_prefix(path, "/dev/spatial/input/gamepad"))
        return false;
    return path_has_prefix(path, "/dev/xr") || path_has_prefix(path, "/dev/hand") ||
           path_has_prefix(path, "/dev/spatial");
}

static bool captures_headset(const struct player *player)
{
    if (!player->capture)
        return false;
    const struct device_class *captured = capture_class(player->capture);
    return captured && captured->group == GROUP_XR;
}

static bool watches_headset(const struct watch_list *watches)
{
    for (size_t i = 0; i < watches->count; i++) {
        if (is_of_headset(watches->prefixes[i]))
            return true;
    }
    return false;
}

static bool uses_headset(const struct path_tree *tree)
{
    for (size_t i = 0; i < tree->count; i++) {
        if (tree->paths[i].used && is_of_headset(tree->paths[i].name))
            return true;
    }
    return false;
}

bool player_wants_headset(const struct xr_player *xr)
{
    const struct player *player = xr->player;
    if (xr->simulator)
        return false;
    /* The watches are the whole session's, so they count for the first player alone. */
    if (player->number == 1 && watches_headset(&player->context->watches))
        return true;
    return captures_headset(player) || uses_headset(&player->tree);
}

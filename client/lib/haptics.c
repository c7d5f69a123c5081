/* The functions that play and stop haptic effects. Each builds one call. */
#include "call.h"

static interact_data *begin_effect(int player, const char *target, float amplitude)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_integer(parameters, "player", player);
    interact_data_add_text(parameters, "target", target);
    interact_data_add_number(parameters, "amplitude", amplitude);
    return parameters;
}

bool interact_haptic(interact_client *client, int player, const char *target, float amplitude,
                     float seconds)
{
    interact_data *parameters = begin_effect(player, target, amplitude);
    interact_data_add_number(parameters, "duration", seconds);
    return notify_and_destroy(client, "haptic.play", parameters);
}

bool interact_haptic_pattern(interact_client *client, int player, const char *target,
                             const char *pattern, float amplitude)
{
    interact_data *parameters = begin_effect(player, target, amplitude);
    interact_data_add_text(parameters, "pattern", pattern);
    return notify_and_destroy(client, "haptic.play", parameters);
}

bool interact_haptic_stop(interact_client *client, int player)
{
    interact_data *parameters = interact_data_create();
    if (player)
        interact_data_add_integer(parameters, "player", player);
    return notify_and_destroy(client, "haptic.stop", parameters);
}

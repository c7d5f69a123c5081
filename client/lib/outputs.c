/* The functions that set outputs, such as lights. Each builds one call. */
#include "call.h"

/* Returns the parameters, and gives the map for the value. */
static interact_data *begin_setting(int player, interact_data **out_values)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_integer(parameters, "player", player);
    *out_values = interact_data_add_map(parameters, "values");
    return parameters;
}

bool interact_output_button(interact_client *client, int player, const char *path, bool on)
{
    interact_data *values;
    interact_data *parameters = begin_setting(player, &values);
    interact_data_add_bool(values, path, on);
    return notify_and_destroy(client, "output.set", parameters);
}

bool interact_output_axis(interact_client *client, int player, const char *path, float value)
{
    interact_data *values;
    interact_data *parameters = begin_setting(player, &values);
    interact_data_add_number(values, path, value);
    return notify_and_destroy(client, "output.set", parameters);
}

bool interact_output_color(interact_client *client, int player, const char *path, float red,
                           float green, float blue)
{
    interact_data *values;
    interact_data *parameters = begin_setting(player, &values);
    interact_data *color = interact_data_add_list(values, path);
    interact_data_add_number(color, NULL, red);
    interact_data_add_number(color, NULL, green);
    interact_data_add_number(color, NULL, blue);
    return notify_and_destroy(client, "output.set", parameters);
}

bool interact_output_release(interact_client *client, int player, const char *path)
{
    interact_data *values;
    interact_data *parameters = begin_setting(player, &values);
    interact_data_add_null(values, path);
    return notify_and_destroy(client, "output.set", parameters);
}

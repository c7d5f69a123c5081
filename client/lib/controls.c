/* The functions for controls, such as levers and dials. Each builds one call. */
#include <interact_scene.h>

#include "call.h"

static interact_data *begin(const char *action)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "action", action);
    return parameters;
}

bool interact_control_set(interact_client *client, const char *action, float value)
{
    interact_data *parameters = begin(action);
    interact_data_add_number(parameters, "value", value);
    return notify_and_destroy(client, "control.set", parameters);
}

bool interact_control_let_go(interact_client *client, const char *action)
{
    interact_data *parameters = begin(action);
    interact_data_add_bool(parameters, "let_go", true);
    return notify_and_destroy(client, "control.set", parameters);
}

bool interact_control_restore(interact_client *client, const char *action, float value)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_number(interact_data_add_map(parameters, "values"), action, value);
    return notify_and_destroy(client, "control.restore", parameters);
}

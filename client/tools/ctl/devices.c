#include "devices.h"

#include <string.h>

#include "changes.h"
#include "connect.h"
#include "json.h"
#include "output.h"

const json_t *find_device(const json_t *devices, const char *text)
{
    static const char *const keys[] = {"device", "alias", "serial", "port", "guid", "name"};
    for (size_t i = 0; *text && i < json_array_size(devices); i++) {
        const json_t *device = json_array_get(devices, i);
        for (size_t key = 0; key < sizeof keys / sizeof keys[0]; key++) {
            if (strcasecmp(member_text(device, keys[key]), text) == 0)
                return device;
        }
    }
    if (devices)
        complain("there is no device \"%s\"; `interactctl devices` shows those that are plugged in",
                 text);
    return NULL;
}

static void print_configured(const json_t *result)
{
    print_line("Saved in %s, under [device %s]", member_text(result, "file"),
               member_text(result, "name"));
    print_replaced(result);
}

int configure_device(const struct arguments *arguments, interact_client *client, json_t *settings)
{
    json_t *parameters = json_pack("{soso}", "device", argument_to_json(arguments->operands[0]),
                                   "settings", settings);
    if (arguments->texts[FLAG_NAME])
        json_object_set_new(parameters, "name", argument_to_json(arguments->texts[FLAG_NAME]));
    return answer(arguments, client, call(client, "device.configure", parameters),
                  print_configured);
}

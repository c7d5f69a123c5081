/* interactctl calibrate */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "connect.h"
#include "devices.h"
#include "json.h"
#include "output.h"
#include "travel.h"
#include "wait.h"

/* Without operands after the device, every axis is wanted except those of trackballs. */
static bool is_wanted(const struct arguments *arguments, const char *input)
{
    if (arguments->operand_count == 1)
        return !starts_with(input, "ball/");
    for (int i = 1; i < arguments->operand_count; i++) {
        if (strcasecmp(arguments->operands[i], input) == 0)
            return true;
    }
    return false;
}

static void note_report(const struct arguments *arguments, json_t *travels,
                        const interact_data *values)
{
    for (size_t i = 0; i < interact_data_count(values); i++) {
        const interact_data *value = interact_data_at(values, i);
        const char *input = interact_data_key(value);
        if (interact_data_get_type(value) == INTERACT_DATA_NUMBER && is_wanted(arguments, input))
            travels_note(travels, input, interact_data_number(value));
    }
}

static bool take_reports(const struct arguments *arguments, interact_client *client, const char *id,
                         json_t *travels)
{
    bool connected = wait_poll(client);
    FOR_EACH_EVENT (event, client) {
        const interact_data *data = interact_event_data(event);
        if (strcmp(interact_data_text(interact_data_get(data, "device")), id) == 0)
            note_report(arguments, travels, interact_data_get(data, "values"));
    }
    return connected;
}

static bool measure(const struct arguments *arguments, interact_client *client, const char *id,
                    json_t *travels)
{
    double seconds = arguments->numbers[FLAG_SECONDS];
    double end = wait_deadline(seconds);
    if (!call_for_effect(client, "device.record", NULL))
        return false;
    fprintf(stderr,
            "Starting from rest, with throttles at idle, move each axis all the way and back.%s\n",
            seconds ? "" : " Then press Enter.");
    do {
        if (!take_reports(arguments, client, id, travels))
            return false;
    } while (wait_for_news_or_end(client, end));
    /* The reply comes after every report that was on its way. */
    if (!call_for_effect(client, "status", NULL))
        return false;
    return take_reports(arguments, client, id, travels);
}

int run_calibrate(const struct arguments *arguments)
{
    interact_client *client = connect_client(arguments, CONNECT_SESSION | CONNECT_UNASSIGNED);
    json_t *devices = call(client, "device.list", NULL);
    json_t *travels = json_object();
    const json_t *device = find_device(devices, arguments->operands[0]);
    const char *id = member_text(device, "device");
    json_t *ranges = NULL;
    if (device && measure(arguments, client, id, travels))
        ranges = travels_to_ranges(travels);
    json_decref(travels);
    json_decref(devices);
    if (json_object_size(ranges) > 0)
        return configure_device(arguments, client, ranges);
    if (ranges)
        complain("no axis moved far enough, so nothing has changed");
    json_decref(ranges);
    interact_disconnect(client);
    return EXIT_FAILURE;
}

#include "pads.h"

#include <stdio.h>
#include <stdlib.h>

#include "call.h"
#include "call_limits.h"
#include "client.h"
#include "utf8.h"

enum {
    VENDOR_SONY = 0x054c,
    VENDOR_NINTENDO = 0x057e,
    VENDOR_MICROSOFT = 0x045e,
    VENDOR_VALVE = 0x28de,
    STEAM_VIRTUAL_PAD = 0x11ff,
    ANY_PRODUCT = 0,
};

static const char *const layouts[] = {
    [INTERACT_PAD_XBOX_360] = "xbox360",           [INTERACT_PAD_XBOX] = "xbox",
    [INTERACT_PAD_PLAYSTATION_3] = "playstation3", [INTERACT_PAD_PLAYSTATION_4] = "playstation",
    [INTERACT_PAD_PLAYSTATION_5] = "playstation5", [INTERACT_PAD_SWITCH] = "switch",
    [INTERACT_PAD_JOYCON_LEFT] = "joycon-left",    [INTERACT_PAD_JOYCON_RIGHT] = "joycon-right",
};

/* The first row that fits counts. */
static const struct model {
    uint16_t vendor;
    uint16_t product;
    interact_pad_kind kind;
} models[] = {
    {VENDOR_SONY, 0x0268, INTERACT_PAD_PLAYSTATION_3},
    {VENDOR_SONY, 0x0ce6, INTERACT_PAD_PLAYSTATION_5},
    {VENDOR_SONY, 0x0df2, INTERACT_PAD_PLAYSTATION_5},
    {VENDOR_SONY, ANY_PRODUCT, INTERACT_PAD_PLAYSTATION_4},
    {VENDOR_NINTENDO, 0x2006, INTERACT_PAD_JOYCON_LEFT},
    {VENDOR_NINTENDO, 0x2007, INTERACT_PAD_JOYCON_RIGHT},
    {VENDOR_NINTENDO, ANY_PRODUCT, INTERACT_PAD_SWITCH},
    {VENDOR_MICROSOFT, 0x028e, INTERACT_PAD_XBOX_360},
    {0},
};

static const char *const sensor_inputs[PAD_SENSOR_COUNT] = {"gamepad/gyro", "gamepad/accel"};

static struct forwarded_pad *find_pad(const interact_client *client, int64_t number)
{
    struct forwarded_pad *pad = client->pads.first;
    while (pad && pad->number != number)
        pad = pad->next;
    return pad;
}

static const char *layout_of(const interact_pad_info *info)
{
    if (info->kind > INTERACT_PAD_UNKNOWN && info->kind <= INTERACT_PAD_JOYCON_RIGHT)
        return layouts[info->kind];
    for (const struct model *model = models; model->vendor; model++) {
        bool is_product = model->product == ANY_PRODUCT || model->product == info->product;
        if (model->vendor == info->vendor && is_product)
            return layouts[model->kind];
    }
    return layouts[INTERACT_PAD_XBOX];
}

static bool is_id_taken(const struct pads *pads, const char *id)
{
    for (const struct forwarded_pad *pad = pads->first; pad; pad = pad->next) {
        if (strcmp(pad->id, id) == 0)
            return true;
    }
    return false;
}

/* The id has the lowest free count of its model, so a pad that returns gets its player back. */
static void make_ids(const struct pads *pads, struct forwarded_pad *pad,
                     const interact_pad_info *info)
{
    char id[sizeof "window-pad-0000-0000-4294967295"];
    unsigned count = 0;
    do
        snprintf(id, sizeof id, "window-pad-%04x-%04x-%u", info->vendor, info->product, ++count);
    while (is_id_taken(pads, id));
    snprintf(pad->id, sizeof pad->id, "%s", id);
    snprintf(pad->motion_id, sizeof pad->motion_id, "%s-motion", id);
    snprintf(pad->touchpad_id, sizeof pad->touchpad_id, "%s-touchpad", id);
}

/* A driver's text may be too long, or no UTF-8. The pad must not be refused for that. */
static void add_clipped_text(interact_data *device, const char *key, const char *text)
{
    if (!text)
        return;
    char clipped[MAX_NAME + 1];
    snprintf(clipped, sizeof clipped, "%s", text);
    clipped[utf8_valid_length(clipped, strlen(clipped))] = '\0';
    if (*clipped)
        interact_data_add_text(device, key, clipped);
}

static bool add_whole(interact_client *client, const struct forwarded_pad *pad,
                      const interact_pad_info *info)
{
    bool is_steams = info->vendor == VENDOR_VALVE && info->product == STEAM_VIRTUAL_PAD;
    interact_data *device = interact_data_create();
    interact_data_add_text(device, "device", pad->id);
    interact_data_add_text(device, "class", "gamepad");
    add_clipped_text(device, "name", info->name);
    add_clipped_text(device, "serial", info->serial);
    add_clipped_text(device, "node", info->node);
    interact_data_add_integer(device, "vendor", info->vendor);
    interact_data_add_integer(device, "product", info->product);
    interact_data_add_text(device, "layout", layout_of(info));
    interact_data_add_text(device, "origin", is_steams ? "steam" : "hardware");
    interact_data_add_bool(device, "fallback", true);
    interact_data_add_bool(device, "motors", info->features & INTERACT_PAD_HAS_MOTORS);
    interact_data *outputs = interact_data_add_list(device, "outputs");
    if (info->features & INTERACT_PAD_HAS_LIGHT_BAR)
        interact_data_add_text(outputs, NULL, "light_bar");
    return notify_and_destroy(client, "device.add", device);
}

static bool add_part(interact_client *client, const struct forwarded_pad *pad, const char *id,
                     const char *class_name, const char *const inputs[2])
{
    interact_data *device = interact_data_create();
    interact_data_add_text(device, "device", id);
    interact_data_add_text(device, "class", class_name);
    interact_data_add_text(device, "part_of", pad->id);
    interact_data *list = interact_data_add_list(device, "inputs");
    interact_data_add_text(list, NULL, inputs[0]);
    interact_data_add_text(list, NULL, inputs[1]);
    return notify_and_destroy(client, "device.add", device);
}

/* The pad goes without a part that cannot be added. */
static void add_parts(interact_client *client, struct forwarded_pad *pad)
{
    static const char *const touch_inputs[] = {"touchpad", "touchpad/active"};
    if ((pad->features & INTERACT_PAD_HAS_MOTION) &&
        !add_part(client, pad, pad->motion_id, "spatial", sensor_inputs))
        pad->features &= ~(unsigned)INTERACT_PAD_HAS_MOTION;
    if ((pad->features & INTERACT_PAD_HAS_TOUCHPAD) &&
        !add_part(client, pad, pad->touchpad_id, "cursor", touch_inputs))
        pad->features &= ~(unsigned)INTERACT_PAD_HAS_TOUCHPAD;
}

bool interact_pad_add(interact_client *client, int64_t pad, const interact_pad_info *info)
{
    if (find_pad(client, pad))
        return false;
    struct forwarded_pad *added = malloc(sizeof *added);
    if (!added)
        return false;
    *added = (struct forwarded_pad){
        .next = client->pads.first, .number = pad, .features = info->features};
    make_ids(&client->pads, added, info);
    if (!add_whole(client, added, info)) {
        free(added);
        return false;
    }
    add_parts(client, added);
    client->pads.first = added;
    return true;
}

bool interact_pad_remove(interact_client *client, int64_t pad)
{
    struct forwarded_pad **link = &client->pads.first;
    while (*link && (*link)->number != pad)
        link = &(*link)->next;
    struct forwarded_pad *removed = *link;
    if (!removed)
        return false;
    *link = removed->next;
    pad_rest(&client->pads, removed);
    input_set_remove(&client->saved.reports.held, removed->touchpad_id, NULL);
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "device", removed->id);
    notify_and_destroy(client, "device.remove", parameters);
    free(removed);
    return true;
}

void interact_pad_button(interact_client *client, int64_t pad, unsigned button, bool down,
                         double time)
{
    /* clang-format off */
    static const char *const names[] = {
        "a", "b", "x", "y", "select", "guide", "start",
        "thumbstick_left/click", "thumbstick_right/click", "shoulder_left", "shoulder_right",
        "dpad/up", "dpad/down", "dpad/left", "dpad/right",
        "misc", "paddle/1", "paddle/2", "paddle/3", "paddle/4", "touchpad/click",
    };
    /* clang-format on */
    static const unsigned place_of_label[] = {INTERACT_PAD_EAST, INTERACT_PAD_SOUTH,
                                              INTERACT_PAD_NORTH, INTERACT_PAD_WEST};
    const struct forwarded_pad *found = find_pad(client, pad);
    if (!found || button > INTERACT_PAD_TOUCHPAD)
        return;
    if ((found->features & INTERACT_PAD_BY_NINTENDO_LABELS) && button <= INTERACT_PAD_NORTH)
        button = place_of_label[button];
    call_report_one(client, found->id, report_button(names[button], down), time);
}

void interact_pad_axis(interact_client *client, int64_t pad, unsigned axis, double position,
                       double time)
{
    static const struct {
        const char *input;
        double sign;
        double lowest;
    } axes[] = {
        {"thumbstick_left/x", 1, -1},  {"thumbstick_left/y", -1, -1},
        {"thumbstick_right/x", 1, -1}, {"thumbstick_right/y", -1, -1},
        {"trigger_left", 1, 0},        {"trigger_right", 1, 0},
    };
    const struct forwarded_pad *found = find_pad(client, pad);
    if (!found || axis > INTERACT_PAD_RIGHT_TRIGGER)
        return;
    position = report_clamp(position * axes[axis].sign, axes[axis].lowest, 1);
    struct report_value value = {axes[axis].input, VALUE_AXIS, {position}};
    call_report_one(client, found->id, value, time);
}

static void add_sample(struct forwarded_pad *pad, size_t sensor, const float xyz[3], double time)
{
    if (!pad || !(pad->features & INTERACT_PAD_HAS_MOTION))
        return;
    for (size_t axis = 0; axis < 3; axis++)
        pad->samples[sensor].sum[axis] += xyz[axis];
    pad->samples[sensor].count++;
    pad->sampled_at = time;
}

void interact_pad_gyro(interact_client *client, int64_t pad, const float xyz[3], double time)
{
    add_sample(find_pad(client, pad), 0, xyz, time);
}

void interact_pad_accel(interact_client *client, int64_t pad, const float xyz[3], double time)
{
    add_sample(find_pad(client, pad), 1, xyz, time);
}

/* Engines may give all of a frame's samples one time. Their mean loses none of the turn. */
static void send_motion(interact_client *client, struct forwarded_pad *pad)
{
    struct report report = {.device = pad->motion_id, .time = pad->sampled_at};
    for (size_t sensor = 0; sensor < PAD_SENSOR_COUNT; sensor++) {
        struct pad_samples *samples = &pad->samples[sensor];
        if (samples->count == 0)
            continue;
        struct report_value *value = &report.values[report.count++];
        *value = (struct report_value){.input = sensor_inputs[sensor], .type = VALUE_VEC3};
        for (size_t axis = 0; axis < 3; axis++)
            value->numbers[axis] = samples->sum[axis] / samples->count;
        *samples = (struct pad_samples){0};
    }
    if (report.count > 0)
        call_report(client, &report);
}

void pads_send_motion(interact_client *client)
{
    for (struct forwarded_pad *pad = client->pads.first; pad; pad = pad->next)
        send_motion(client, pad);
}

void interact_pad_touch(interact_client *client, int64_t pad, bool is_touching, double x, double y,
                        double time)
{
    const struct forwarded_pad *found = find_pad(client, pad);
    if (!found || !(found->features & INTERACT_PAD_HAS_TOUCHPAD))
        return;
    struct report report = {.device = found->touchpad_id, .time = time};
    report.values[report.count++] = report_button("touchpad/active", is_touching);
    if (is_touching)
        report.values[report.count++] = report_place("touchpad", x, y);
    call_report(client, &report);
}

void pads_finish(struct pads *pads)
{
    pads_rest(pads);
    while (pads->first) {
        struct forwarded_pad *pad = pads->first;
        pads->first = pad->next;
        free(pad);
    }
}

/* The Players page: who has which device, and which profile. */
#include "activity.h"
#include "classes.h"
#include "devices.h"
#include "edits.h"
#include "mapping_sheet.h"
#include "pages.h"
#include "pictures.h"
#include "profiles.h"
#include "rumble.h"
#include "sheet.h"

enum {
    SLOTS_IN_A_ROW = 4,
    PLAYER_COLOURS = 4,
};

static const double LOW_BATTERY = 0.15;

static const char *describe_pin(const char *pin)
{
    if (!pin)
        return "Automatic";
    if (strcmp(pin, "none") == 0)
        return "Kept out of games";
    return format("Always player %s", pin);
}

static void on_device_choice(const json_t *device, const json_t *choice)
{
    const char *pin = json_string_value(choice);
    if (g_strcmp0(pin, "(profile)") == 0)
        choose_device_profile(device);
    else if (g_strcmp0(pin, "(map)") == 0)
        mapping_sheet_open(device, NULL);
    else if (g_strcmp0(pin, "(vibrate)") == 0)
        rumble(pack("[O]", device), NULL);
    else
        edit_device(format("%s – %s", device_name(device), describe_pin(pin)), device,
                    pack("{sO}", "player", choice));
}

static void on_device(const json_t *device, const json_t *unused)
{
    json_t *choices = pack("[]");
    choices_add(choices, describe_pin(NULL), "Each game decides", json_null());
    for (int player = 1; player <= MIN(shown_player_count() + 1, MODEL_PLAYERS); player++)
        choices_add(choices, describe_pin(format("%d", player)), NULL,
                    pack("s", format("%d", player)));
    choices_add(choices, describe_pin("none"), NULL, pack("s", "none"));
    choices_add(choices, "Bring a profile along…", device_setting(device, "profile"),
                pack("s", "(profile)"));
    if (flag_at(device, "motors"))
        choices_add(choices, "Vibrate to find it", NULL, pack("s", "(vibrate)"));
    if (json_object_get(device, "mapping"))
        choices_add(choices, "Set up its buttons…", "As those of a pad", pack("s", "(map)"));
    sheet_choose(device_name(device), choices, pack("s?", device_setting(device, "player")),
                 CALLBACK(on_device_choice, device));
}

/* Returns NULL for a device without one. */
static const char *describe_battery(const json_t *device)
{
    if (!json_object_get(device, "battery"))
        return NULL;
    return format("%s %.0f%%", flag_at(device, "charging") ? "Charging," : "Battery",
                  100 * number_at(device, "battery"));
}

static bool battery_is_low(const json_t *device)
{
    return number_at(device, "battery") <= LOW_BATTERY && !flag_at(device, "charging");
}

static void show_device(const json_t *device, int player)
{
    const char *id = member_text(device, "device");
    const char *pin = describe_pin(device_setting(device, "player"));
    const char *profile = device_setting(device, "profile");
    const char *seat = "no player";
    if (player)
        seat = format("player %d", player);
    const char *battery = describe_battery(device);
    control_tile(format("unique %s", id),
                 join(pack("[sss*]", device_name(device), seat, battery), ", "),
                 activity_is_lit(id) ? "device lit" : "device", CALLBACK(on_device, device));
    picture_class(member_text(device, "class"), "middle");
    view_column(NULL, "grow middle lines");
    view_label(device_name(device), "grow wrap short");
    view_label(pin, "detail grow");
    if (battery)
        view_label(battery, battery_is_low(device) ? "detail grow problem" : "detail grow");
    if (profile)
        view_label(format("Brings %s", profile), "detail grow");
    view_end();
    view_end();
}

/* The mouse's own cursor would only repeat the mouse. */
static bool is_shown(const json_t *device)
{
    return !class_has(member_text(device, "class"), "may_duplicate") ||
           device_can_be_worked(device, NULL);
}

static json_t *devices_of(int player)
{
    json_t *devices = pack("[]");
    FOR_EACH (device, model_get("devices")) {
        if (device_is_of(device, player) && is_shown(device))
            json_array_append(devices, (json_t *)device);
    }
    return devices;
}

static void show_slot(int player)
{
    const json_t *devices = devices_of(player);
    view_column(format("%d", player),
                format("card slot colour%d %s", (player - 1) % PLAYER_COLOURS + 1,
                       json_array_size(devices) ? "" : "vacant"));
    view_label(format("Player %d", player), "slot-title centre");
    view_row(NULL, "wears");
    view_label("Profile", "detail");
    show_slot_profile(player);
    view_end();
    FOR_EACH (device, devices)
        show_device(device, player);
    if (json_array_size(devices) == 0)
        view_label("No device", "detail centre vacancy");
    view_end();
}

static void show_spare_devices(void)
{
    const json_t *devices = devices_of(0);
    if (json_array_size(devices) == 0)
        return;
    view_heading("Without a player", NULL);
    view_end();
    for (size_t first = 0; first < json_array_size(devices); first += SLOTS_IN_A_ROW) {
        view_row(NULL, "even slots");
        for (size_t i = first; i < first + SLOTS_IN_A_ROW; i++) {
            if (json_array_get(devices, i))
                show_device(json_array_get(devices, i), 0);
            else
                view_label("", "");
        }
        view_end();
    }
}

/* A listed game keeps seats for whoever may yet pick up a pad. */
static bool is_spare_seat(const json_t *slot)
{
    const json_t *app = find_by(model_get("apps"), "app", member_text(slot, "app"));
    return flag_at(app, "listed") && json_array_size(json_object_get(slot, "devices")) == 0;
}

static void show_running_games(void)
{
    bool any = false;
    FOR_EACH (slot, model_get("slots")) {
        if (!json_object_get(slot, "app") || is_spare_seat(slot))
            continue;
        if (!any) {
            view_heading("Playing now",
                         "A running game may have handed out devices in its own way.");
            view_end();
            view_column("games", "card");
        }
        any = true;
        json_t *names = pack("[]");
        FOR_EACH (id, json_object_get(slot, "devices")) {
            const json_t *device = device_by_id(json_string_value(id));
            if (!device)
                json_array_append(names, (json_t *)id);
            else if (is_shown(device))
                json_array_append(names, pack("s", device_name(device)));
        }
        view_row(NULL, "line");
        view_caption(format("Player %d in %s", integer_at(slot, "player"),
                            model_app_name(member_text(slot, "app"))),
                     nonempty_or(join(names, ", "), "No device"));
        view_label(member_text(slot, "profile"), "tag middle");
        view_end();
    }
    if (any)
        view_end();
}

static const char *describe_last_press(void)
{
    const json_t *device = device_by_id(activity_last_device());
    if (!device)
        return "";
    int player = integer_at(device, "player");
    if (player == 0)
        return format("Last pressed: %s", device_name(device));
    return format("Last pressed: %s, player %d", device_name(device), player);
}

void show_players(void)
{
    show_unknown_pads();
    view_heading("Who has which device",
                 "Press a button to see which device is which. Select a device to move it.");
    view_label(describe_last_press(), "detail middle long");
    view_end();
    for (int first = 1; first <= shown_player_count(); first += SLOTS_IN_A_ROW) {
        view_row(format("%d", first), "even slots");
        for (int player = first; player < first + SLOTS_IN_A_ROW; player++)
            show_slot(player);
        view_end();
    }
    show_spare_devices();
    show_running_games();
}

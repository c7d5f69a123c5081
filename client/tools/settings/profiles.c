#include "profiles.h"

#include "binding_row.h"
#include "chooser.h"
#include "devices.h"
#include "edits.h"
#include "rebind.h"
#include "sheet.h"
#include "text_sheet.h"

/* Values of choices, which no profile can be called. */
static const char NEW[] = "(new)";
static const char REMOVE[] = "(remove)";

const char *slot_profile(int player)
{
    FOR_EACH (slot, model_get("slots")) {
        if (!json_object_get(slot, "app") && integer_at(slot, "player") == player)
            return member_text(slot, "profile");
    }
    return format("player%d", player);
}

static json_t *use_call(int player, const char *profile)
{
    return pack("[s{siss}]", "profile.use", "player", player, "profile", profile);
}

static void use(int player, const char *profile)
{
    edit_call(format("Player %d wears %s", player, profile), use_call(player, profile),
              use_call(player, slot_profile(player)), NO_CALLBACK);
}

static void on_created(const json_t *slot, const json_t *result)
{
    sheet_close();
    use(integer_at(slot, "player"), member_text(slot, "profile"));
}

static void on_name(const json_t *player, const json_t *name)
{
    const char *from = slot_profile((int)json_integer_value(player));
    edit_call("", pack("[s{sOss}]", "profile.create", "profile", name, "from", from), NULL,
              CALLBACK(on_created, pack("{sOsO}", "player", player, "profile", name)));
}

static void ask_for_name(const json_t *player)
{
    struct text_question question = {
        .title = "Name the new profile",
        .detail =
            format("It starts as a copy of %s.", slot_profile((int)json_integer_value(player))),
        .field = "Name",
        .text = "",
        .button = "Create",
    };
    text_sheet_open(question, CALLBACK(on_name, player));
}

static void on_remove(const json_t *unused, const json_t *profile)
{
    edit_call(format("%s is now in removed-profiles, in your settings folder",
                     json_string_value(profile)),
              pack("[s{sO}]", "profile.remove", "profile", profile), NULL, NO_CALLBACK);
}

static json_t *removable_profiles(void)
{
    json_t *choices = pack("[]");
    FOR_EACH (profile, model_get("profiles")) {
        const char *name = member_text(profile, "profile");
        if (!flag_at(profile, "stock") &&
            json_array_size(json_object_get(profile, "players")) == 0 &&
            !find_by(model_get("seats"), "profile", name))
            choices_add(choices, name, NULL, pack("s", name));
    }
    return choices;
}

static void on_slot_choice(const json_t *player, const json_t *choice)
{
    const char *name = json_string_value(choice);
    if (strcmp(name, NEW) == 0) {
        ask_for_name(player);
    } else if (strcmp(name, REMOVE) == 0) {
        sheet_choose("Remove a profile that nobody wears", removable_profiles(), NULL,
                     CALLBACK(on_remove, NULL));
    } else {
        use((int)json_integer_value(player), name);
    }
}

static void add_profiles(json_t *choices)
{
    FOR_EACH (profile, model_get("profiles")) {
        const char *name = member_text(profile, "profile");
        if (!find_by(choices, "value", name))
            choices_add(choices, name, flag_at(profile, "stock") ? "Built in" : NULL,
                        pack("s", name));
    }
}

void show_slot_profile(int player)
{
    const char *own = format("player%d", player);
    json_t *choices = pack("[]");
    choices_add(choices, own, NULL, pack("s", own));
    add_profiles(choices);
    choices_add(choices, "New profile…", NULL, pack("s", NEW));
    if (json_array_size(removable_profiles()) > 0)
        choices_add(choices, "Remove a profile…", NULL, pack("s", REMOVE));
    chooser_show(format("Profile of player %d", player), choices, pack("s", slot_profile(player)),
                 "grow", CALLBACK(on_slot_choice, pack("i", player)));
}

static void on_device_choice(const json_t *device, const json_t *profile)
{
    edit_device(format("%s brings %s", device_name(device),
                       text_or(json_string_value(profile), "no profile")),
                device, pack("{sO}", "profile", profile));
}

void choose_device_profile(const json_t *device)
{
    json_t *choices = pack("[]");
    choices_add(choices, "None", "The player keeps theirs", json_null());
    add_profiles(choices);
    sheet_choose(format("The profile that %s brings along", device_name(device)), choices,
                 pack("s?", device_setting(device, "profile")), CALLBACK(on_device_choice, device));
}

static void on_button_profile(const json_t *section, const json_t *profile)
{
    g_autofree char *name = g_ascii_strdown(json_string_value(profile), -1);
    rebind_by_pressing(make_line(json_string_value(section), format(PROFILE_PREFIX "%s", name)),
                       NULL);
}

static void on_add_button(const json_t *section, const json_t *unused)
{
    json_t *choices = pack("[]");
    add_profiles(choices);
    sheet_choose("Which profile does the button switch to?", choices, NULL,
                 CALLBACK(on_button_profile, section));
}

void show_profile_buttons(const char *section)
{
    view_heading("Switching profiles",
                 "A button can put on another profile. To come back, that one needs a button too.");
    control_button("add", "Add a profile button", NULL, "",
                   CALLBACK(on_add_button, pack("s", section)));
    view_end();
    json_t *lines = pack("[]");
    FOR_EACH (command, json_object_get(model_get("game"), "commands")) {
        const char *key = member_text(command, "action");
        if (text_is(command, "class", section) && g_str_has_prefix(key, PROFILE_PREFIX) &&
            *member_text(command, "inputs"))
            json_array_append(lines, make_line(section, key));
    }
    if (json_array_size(lines) == 0)
        return;
    view_column("profiles", "card");
    FOR_EACH (line, lines)
        show_binding_row(line);
    view_end();
}

/* Aiming with a pad's gyro and with a flick stick, beside a live view; and the touchpad. */
#include "activity.h"
#include "aim_preview.h"
#include "binding_row.h"
#include "chooser.h"
#include "classes.h"
#include "gyro.h"
#include "model.h"
#include "pages.h"
#include "scope.h"
#include "setting_rows.h"
#include "sheet.h"

/* These stand beside the view, since they are what one tries out. */
static const char *const first_settings[] = {"gyro_sensitivity", "gyro_invert_x", "gyro_invert_y",
                                             NULL};

static bool has_gyro_device(void)
{
    FOR_EACH (device, model_get("devices")) {
        if (json_object_get(activity_part_values(member_text(device, "device")), "gamepad/gyro"))
            return true;
    }
    return false;
}

static const char *advice(void)
{
    if (!has_gyro_device())
        return "No gyro has been heard yet. If your pad has one, “interactctl doctor” in a "
               "terminal says why.";
    if (strcmp(gyro_state(), "off") == 0)
        return "Switch it on, and turn the pad to try it here.";
    return "Turn the pad to try it. If the view drifts, put the pad down for two seconds.";
}

static void show_state(void)
{
    json_t *choices = pack("[]");
    choices_add(choices, "Off", NULL, pack("s", "off"));
    choices_add(choices, "On", NULL, pack("s", "on"));
    if (game_action("aim") || strcmp(gyro_state(), "aiming") == 0)
        choices_add(choices, "While aiming", NULL, pack("s", "aiming"));
    view_row("state", "line");
    view_label("Aim with the gyro", "grow");
    chooser_show("Aim with the gyro", choices, pack("s", gyro_state()), "value",
                 CALLBACK(gyro_set_state, NULL));
    view_end();
}

static void show_target(void)
{
    json_t *choices = pack("[]");
    FOR_EACH (target, gyro_targets())
        choices_add(choices, line_title(target), NULL, target);
    if (!list_has(gyro_targets(), gyro_target()))
        choices_add(choices, line_title(gyro_target()), NULL, gyro_target());
    view_row("target", "line");
    view_label("The action that it turns", "grow");
    chooser_show("The action that it turns", choices, gyro_target(), "value",
                 CALLBACK(gyro_set_target, NULL));
    view_end();
}

static void show_aiming(void)
{
    view_heading("Gyro", advice());
    view_end();
    view_row("aiming", "card");
    view_column(NULL, "preview");
    aim_preview_show();
    view_end();
    view_column(NULL, "grow middle options");
    show_state();
    show_target();
    for (const char *const *name = first_settings; *name; name++)
        show_brief_setting(*name);
    view_end();
    view_end();
}

static void show_buttons(void)
{
    view_heading("Buttons", "With a button for “Gyro on”, it works only while you press that. "
                            "“Gyro off” pauses it. A row's menu makes a toggle.");
    view_end();
    view_column("buttons", "card");
    show_binding_row(make_line(CLASS_GAMEPAD, GYRO_PREFIX "on"));
    show_binding_row(make_line(CLASS_GAMEPAD, GYRO_PREFIX "off"));
    view_end();
}

/* Returns the word that a setting's name starts with, if a card is about that; else "". */
static const char *subject_of(const char *name)
{
    static const char *const subjects[] = {"gyro", "flick", "touchpad"};
    for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++) {
        if (g_str_has_prefix(name, subjects[i]))
            return subjects[i];
    }
    return "";
}

/* Those without a subject describe the game's camera, so they are saved for that game. */
static void show_settings_about(const char *subject)
{
    FOR_EACH (setting, json_object_get(model_get("settings"), "settings")) {
        const char *name = member_text(setting, "name");
        if (!text_is(setting, "group", GYRO_GROUP) || strcmp(subject_of(name), subject) != 0)
            continue;
        if (strcmp(name, "gyro") == 0 || g_strv_contains(first_settings, name))
            continue;
        if (*subject)
            show_setting_with_reset(setting);
        else
            show_setting_with_reset(merged(setting, pack("{ss}", "app", model_app())));
    }
}

static void show_card(const char *subject, const char *title, const char *detail)
{
    view_heading(title, detail);
    view_end();
    view_column(title, "card");
    show_settings_about(subject);
    view_end();
}

static void show_flick_stick(void)
{
    view_heading("Flick stick", NULL);
    view_end();
    view_column("flick", "card");
    view_row("switch", "line");
    view_caption("Turn with a flick", "Push the stick, and the camera turns to face that way. The "
                                      "gyro looks up and down. In this game.");
    control_switch("Turn with a flick", gyro_flick_stick() != NULL,
                   CALLBACK(gyro_set_flick_stick, NULL));
    view_end();
    show_settings_about("flick");
    view_end();
}

void show_gyro(void)
{
    show_scope();
    if (!gyro_target()) {
        view_column(NULL, "empty");
        view_label(*model_app() ? "This game has nothing to aim" : "No game is added yet",
                   "big centre wrap");
        view_label("The gyro can turn any action that takes a stick or a mouse.", "centre wrap");
        view_end();
        return;
    }
    show_aiming();
    show_buttons();
    show_card("gyro", "Feel", NULL);
    show_flick_stick();
    show_card("", "The game's camera",
              "With these right, the camera turns just as far as it should.");
    show_card("touchpad", "Touchpad", "To use it, open the menu of a stick's row under Bindings.");
}

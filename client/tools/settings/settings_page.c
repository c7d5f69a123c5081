/* Every setting that the service lists: those that the game declares, and then its own. */
#include "edits.h"
#include "model.h"
#include "pages.h"
#include "scope.h"
#include "setting_rows.h"

/* Returns the scope of the profile's file that gives the setting its value; else NULL. */
static const json_t *scope_of_line(const json_t *setting)
{
    if (line_is_in_scope(setting, model_scope("game")))
        return model_scope("game");
    if (line_is_in_scope(setting, model_scope("common")))
        return model_scope("common");
    return NULL;
}

static void on_reset(const json_t *setting, const json_t *unused)
{
    edit_line(format("%s is reset", member_text(setting, "label")), EDIT_STEP,
              scope_of_line(setting), "settings", member_text(setting, "name"), NULL);
}

static void show_line(const json_t *setting)
{
    begin_setting(setting);
    struct callback reset = NO_CALLBACK;
    if (scope_of_line(setting))
        reset = CALLBACK(on_reset, setting);
    const char *name = format("Reset %s", member_text(setting, "label"));
    GtkWidget *button = control_button("reset", "Reset", name, "flat", reset);
    gtk_widget_set_sensitive(button, reset.run != NULL);
    /* A slider takes left and right for itself, so a pad cannot get past it to the button. */
    control_set_clear(gtk_widget_get_parent(button), reset);
    view_end();
}

/* The service lists the settings of a group one after another. */
void show_settings(void)
{
    show_scope();
    const char *group = NULL;
    FOR_EACH (setting, json_object_get(model_get("settings"), "settings")) {
        if (g_strcmp0(group, member_text(setting, "group")) != 0) {
            if (group)
                view_end();
            group = member_text(setting, "group");
            view_heading(group, NULL);
            view_end();
            view_column(group, "card");
        }
        show_line(setting);
    }
    if (group)
        view_end();
}

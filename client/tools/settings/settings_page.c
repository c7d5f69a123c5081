/* Every setting that the service lists: those that the game declares, and then its own. */
#include "model.h"
#include "pages.h"
#include "scope.h"
#include "setting_rows.h"

/* The service lists the settings of a group one after another. */
void show_settings(void)
{
    show_scope();
    const char *group = NULL;
    FOR_EACH (setting, json_object_get(model_get("settings"), "settings")) {
        if (text_is(setting, "group", GYRO_GROUP))
            continue;
        if (g_strcmp0(group, member_text(setting, "group")) != 0) {
            if (group)
                view_end();
            group = member_text(setting, "group");
            view_heading(group, NULL);
            view_end();
            view_column(group, "card");
        }
        show_setting_with_reset(setting);
    }
    if (group)
        view_end();
}

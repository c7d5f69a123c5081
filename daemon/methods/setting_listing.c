#include "setting_listing.h"

#include "binding_listing.h"

static void write_value(struct writer *result, const char *key, const struct setting *setting,
                        const struct setting_value *value)
{
    if (!value->is_set)
        writer_null(result, key);
    else if (setting->type == SETTING_BOOLEAN)
        writer_bool(result, key, value->number != 0);
    else if (setting_is_numeric(setting))
        writer_number(result, key, value->number);
    else
        writer_text(result, key, value->text);
}

static void write_range(struct writer *result, const struct setting *setting)
{
    writer_number(result, "min", setting->lowest);
    writer_number(result, "max", setting->highest);
    writer_number(result, "step", setting->slider.step);
    writer_begin_list(result, "slider");
    writer_number(result, NULL, setting->slider.lowest);
    writer_number(result, NULL, setting->slider.highest);
    writer_end(result);
    writer_text(result, "unit", setting->unit ? setting->unit : "");
}

static void write_choices(struct writer *result, const struct setting *setting)
{
    writer_begin_list(result, "choices");
    const char *choice;
    for (size_t i = 0; (choice = setting_choice_at(setting, i)); i++)
        writer_text(result, NULL, choice);
    writer_end(result);
}

/* Writes members of a map. */
static void write_row(struct writer *result, const struct setting *setting)
{
    struct setting_value initial = setting_default(setting);
    writer_text(result, "name", setting->name);
    writer_text(result, "type", setting_type_names[setting->type]);
    write_value(result, "default", setting, &initial);
    if (setting_is_numeric(setting))
        write_range(result, setting);
    if (setting->type == SETTING_CHOICE)
        write_choices(result, setting);
    writer_text(result, "group", setting->group);
    writer_text(result, "label", setting->label);
    writer_text(result, "help", setting->help);
    writer_bool(result, "restart", setting->flags & SETTING_RESTARTS);
    if (setting->flags & SETTING_IS_PERMISSION)
        writer_bool(result, "permission", true);
}

static void write_state(struct writer *result, const struct binding_view *view,
                        const struct setting *setting, const struct setting_value *value)
{
    write_row(result, setting);
    write_value(result, "value", setting, value);
    if (value->line)
        write_origin(result, view, value->file, value->line->line);
}

static void write_declared(void *result, struct binding_view *view)
{
    const struct declared_settings *declared = &view->settings.declared;
    for (size_t i = 0; i < declared->count; i++) {
        writer_begin_map(result, NULL);
        write_state(result, view, &declared->rows[i], &view->values.declared[i]);
        if (view->stock)
            writer_text(result, "stock", view->stock);
        else
            writer_text(result, "app", view->scope.app);
        writer_end(result);
    }
}

void write_setting_listing(struct writer *result, struct binding_view *view, bool all)
{
    writer_begin_map(result, NULL);
    write_scope(result, &view->scope);
    writer_begin_list(result, "settings");
    if (!all)
        write_declared(result, view);
    for (size_t i = 0; i < SERVICE_SETTING_COUNT; i++) {
        if (!all && declared_settings_find(&view->settings.declared, service_settings[i].name))
            continue;
        writer_begin_map(result, NULL);
        write_state(result, view, &service_settings[i], &view->values.service[i]);
        writer_end(result);
    }
    if (all)
        binding_view_for_each_game(view, write_declared, result);
    writer_end(result);

    writer_begin_list(result, "options");
    for (enum option option = 0; option < OPTION_COUNT; option++) {
        writer_begin_map(result, NULL);
        write_row(result, option_setting(option));
        writer_end(result);
    }
    writer_end(result);
    writer_end(result);
}

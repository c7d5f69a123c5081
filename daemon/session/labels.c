#include "labels.h"

#include <ctype.h>

#include "alloc.h"
#include "stock.h"

static const char *layout_of(const struct player *player, const struct device_class *device_class)
{
    for (size_t i = 0; i < player->mounts.count; i++) {
        const struct device *device = player->mounts.list[i].device;
        if (device->device_class == device_class && device->group != GROUP_ADD_ON)
            return device->layout;
    }
    return "";
}

/*
 * The class's labels come first, then a layout's, which lists what differs from one that it
 * extends.
 */
static const char *look_up(const char *layout, const struct device_class *device_class,
                           const char *section, const char *key)
{
    const struct ini_file *file = stock_ini("config/labels", device_class->name);
    const struct ini_line *line = file ? ini_find(file, section, key) : NULL;
    if (line || device_class->group != GROUP_NONE)
        return line ? line->value : NULL;
    if (!*layout && device_class->layout)
        layout = device_class->layout;
    for (file = stock_ini("config/layouts", layout); file;) {
        line = ini_find(file, section, key);
        if (line)
            return line->value;
        line = ini_find(file, "layout", "extends");
        file = line ? stock_ini("config/layouts", line->value) : NULL;
    }
    return NULL;
}

/* "hat/0/north" becomes "Hat 0 North". */
static void spell_out(char *text)
{
    for (char *c = text; *c; c++) {
        if (*c == '/' || *c == '_')
            *c = ' ';
        else if (c == text || c[-1] == ' ')
            *c = (char)toupper((unsigned char)*c);
    }
}

static const char *direction_of(const struct chord_input *input)
{
    if (!input_in_pair(input->input))
        return input->half > 0 ? "+" : "-";
    if (input->input == &input->device_class->inputs[input->input->family + 1])
        return input->half > 0 ? "Right" : "Left";
    return input->half > 0 ? "Up" : "Down";
}

const char *label_description(const struct player *player, const struct chord_input *input)
{
    return label_in_layout(player, layout_of(player, input->device_class), input);
}

const char *label_in_layout(const struct player *player, const char *layout,
                            const struct chord_input *input)
{
    static _Thread_local char text[2 * MAX_NAME];
    const struct session_host *host = player->context->host;
    const struct device_class *device_class = input->device_class;
    const struct input *named = input->half && input_in_pair(input->input)
                                    ? &device_class->inputs[input->input->family]
                                    : input->input;
    const char *label = look_up(layout, device_class, "description", named->name);
    char typed[KEY_LABEL_SIZE];
    if (!label && strcmp(device_class->name, "keyboard") == 0) {
        host->key_label(host->data, *layout ? layout : player->wiring.key_layout, named->name,
                        typed);
        label = *typed ? typed : NULL;
    }
    const char *name = named->flags & INPUT_NAMED ? strrchr(input->path, '/') + 1 : named->name;
    bool directed = input->half && !(named->flags & INPUT_UNSIGNED);
    snprintf(text, sizeof text, "%s%s%s", label ? label : name, directed ? " " : "",
             directed ? direction_of(input) : "");
    if (!label)
        spell_out(text);
    return text;
}

const char *label_icon(const struct player *player, const struct chord_input *input)
{
    const struct device_class *device_class = input->device_class;
    const char *layout = layout_of(player, device_class);
    const char *icon = look_up(layout, device_class, "icon", input->input->name);
    if (!icon && input_in_pair(input->input))
        icon =
            look_up(layout, device_class, "icon", device_class->inputs[input->input->family].name);
    if (!icon)
        icon = look_up(layout, device_class, "icon", "*");
    return icon ? icon : input->input->type == VALUE_BUTTON ? "button" : "axis";
}

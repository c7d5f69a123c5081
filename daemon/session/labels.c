#include "labels.h"

#include "alloc.h"
#include "ascii.h"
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

/* The file may be NULL. Returns NULL if there is no such line. */
static const char *value_in(const struct ini_file *file, const char *section, const char *key)
{
    if (!file)
        return NULL;
    const struct ini_line *line = ini_find(file, section, key);
    if (!line)
        return NULL;
    return line->value;
}

/*
 * The class's own labels come first. A pad then has those of its layout, whose file lists only what
 * differs from the layout that it extends.
 */
static const char *look_up(const char *layout, const struct device_class *device_class,
                           const char *section, const char *key)
{
    const char *value = value_in(stock_ini("config/labels", device_class->name), section, key);
    if (value || device_class->group != GROUP_NONE)
        return value;
    if (!*layout && device_class->layout)
        layout = device_class->layout;
    while (layout) {
        const struct ini_file *file = stock_ini("config/layouts", layout);
        value = value_in(file, section, key);
        if (value)
            return value;
        layout = value_in(file, "layout", "extends");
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
            *c = ascii_to_upper(*c);
    }
}

/* Returns what follows the label of half an axis, with its space; else "". */
static const char *direction_of(const struct chord_input *input, const struct input *named)
{
    if (!input->half || (named->flags & INPUT_UNSIGNED))
        return "";
    bool is_positive = input->half > 0;
    if (!input_in_pair(input->input))
        return is_positive ? " +" : " -";
    bool is_horizontal = input->input == &input->device_class->inputs[input->input->family + 1];
    if (is_horizontal)
        return is_positive ? " Right" : " Left";
    return is_positive ? " Up" : " Down";
}

/* Returns what a key types, in `buffer`, or NULL if it types nothing. */
static const char *label_of_key(const struct player *player, const char *layout, const char *key,
                                char buffer[KEY_LABEL_SIZE])
{
    const struct session_host *host = player->context->host;
    if (!*layout)
        layout = player->config.key_layout;
    host->key_label(host->data, layout, key, buffer);
    if (!*buffer)
        return NULL;
    return buffer;
}

const char *label_description(const struct player *player, const struct chord_input *input)
{
    return label_in_layout(player, layout_of(player, input->device_class), input);
}

const char *label_in_layout(const struct player *player, const char *layout,
                            const struct chord_input *input)
{
    static _Thread_local char text[2 * MAX_NAME];
    const struct device_class *device_class = input->device_class;
    /* Half of a stick's axis is named after the stick. */
    const struct input *named = input->input;
    if (input->half && input_in_pair(input->input))
        named = &device_class->inputs[input->input->family];

    const char *label = look_up(layout, device_class, "description", named->name);
    char typed[KEY_LABEL_SIZE];
    if (!label && strcmp(device_class->name, "keyboard") == 0)
        label = label_of_key(player, layout, named->name, typed);
    if (label) {
        snprintf(text, sizeof text, "%s%s", label, direction_of(input, named));
        return text;
    }

    const char *name = named->name;
    if (named->flags & INPUT_NAMED)
        name = strrchr(input->path, '/') + 1;
    snprintf(text, sizeof text, "%s%s", name, direction_of(input, named));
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
    if (icon)
        return icon;
    return input->input->type == VALUE_BUTTON ? "button" : "axis";
}

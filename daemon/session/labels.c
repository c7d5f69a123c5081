#include "labels.h"

#include "alloc.h"
#include "ascii.h"
#include "stock.h"
#include "stroke_font.h"

const char *label_layout(const struct player *player, const struct device_class *device_class)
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

static bool is_first_of_pair(const struct chord_input *input)
{
    return input->input == &input->device_class->inputs[input->input->family + 1];
}

/* Returns what follows the label of half an axis, with its space; else "". */
static const char *direction_of(const struct chord_input *input, const struct input *named)
{
    if (!input->half || (named->flags & INPUT_UNSIGNED))
        return "";
    bool is_positive = input->half > 0;
    if (!input_in_pair(input->input))
        return is_positive ? " +" : " -";
    if (is_first_of_pair(input))
        return is_positive ? " Right" : " Left";
    return is_positive ? " Up" : " Down";
}

static const char *label_from_window(const struct window_key *keys, const struct input *key)
{
    for (const struct window_key *row = keys; row && row->key; row++) {
        if (row->key == key)
            return row->label;
    }
    return NULL;
}

/* Returns what a key types, which may be in `buffer`, or NULL if it types nothing. */
static const char *label_of_key(const struct player *player, const char *layout,
                                const struct input *key, char buffer[KEY_LABEL_SIZE])
{
    const struct session_host *host = player->context->host;
    if (!*layout)
        layout = player->config.key_layout;
    host->key_label(host->data, layout, key->name, buffer);
    if (*buffer)
        return buffer;
    if (host->takes_window_keys)
        return label_from_window(player->context->window_keys, key);
    return NULL;
}

const char *label_description(const struct player *player, const struct chord_input *input)
{
    return label_in_layout(player, label_layout(player, input->device_class), input);
}

/* Half of a stick's axis is named after the stick. */
static const struct input *named_input(const struct chord_input *input)
{
    if (input->half && input_in_pair(input->input))
        return &input->device_class->inputs[input->input->family];
    return input->input;
}

/* The label of an input that has no other. The text lasts until the next call. */
static const char *spelled_name(const struct chord_input *input)
{
    static _Thread_local char text[2 * MAX_NAME];
    const struct input *named = named_input(input);
    const char *name = named->name;
    if (named->flags & INPUT_NAMED)
        name = strrchr(input->path, '/') + 1;
    snprintf(text, sizeof text, "%s%s", name, direction_of(input, named));
    spell_out(text);
    return text;
}

const char *label_in_layout(const struct player *player, const char *layout,
                            const struct chord_input *input)
{
    static _Thread_local char text[2 * MAX_NAME];
    const struct device_class *device_class = input->device_class;
    const struct input *named = named_input(input);
    const char *label = look_up(layout, device_class, "description", named->name);
    char typed[KEY_LABEL_SIZE];
    if (!label && strcmp(device_class->name, "keyboard") == 0)
        label = label_of_key(player, layout, named, typed);
    if (!label)
        return spelled_name(input);
    snprintf(text, sizeof text, "%s%s", label, direction_of(input, named));
    return text;
}

/* Returns the icon that the files give the input, or its pair, or its whole class; else NULL. */
static const char *listed_icon(const char *layout, const struct chord_input *input)
{
    const struct device_class *device_class = input->device_class;
    const char *icon = look_up(layout, device_class, "icon", input->input->name);
    if (!icon && input_in_pair(input->input)) {
        const struct input *pair = &device_class->inputs[input->input->family];
        icon = look_up(layout, device_class, "icon", pair->name);
    }
    if (!icon)
        icon = look_up(layout, device_class, "icon", "*");
    return icon;
}

static const char *blank_icon(const struct chord_input *input)
{
    return input->input->type == VALUE_BUTTON ? "button" : "axis";
}

const char *label_icon(const struct player *player, const struct chord_input *input)
{
    const char *icon = listed_icon(label_layout(player, input->device_class), input);
    if (icon)
        return icon;
    return blank_icon(input);
}

/* Returns the sign that says which way to move what a listed icon shows, with its ";"; else "". */
static const char *arrow_of(const char *layout, const struct chord_input *input)
{
    bool is_horizontal = !input_in_pair(input->input) || is_first_of_pair(input);
    if (input->half && !(input->input->flags & INPUT_UNSIGNED)) {
        if (is_horizontal)
            return input->half > 0 ? ";arrow-right" : ";arrow-left";
        return input->half > 0 ? ";arrow-up" : ";arrow-down";
    }
    bool has_own_icon = look_up(layout, input->device_class, "icon", input->input->name);
    if (has_own_icon || !input_in_pair(input->input))
        return "";
    return is_horizontal ? ";arrows-horizontal" : ";arrows-vertical";
}

const char *label_picture(const struct player *player, const struct chord_input *input)
{
    return label_picture_in_layout(player, label_layout(player, input->device_class), input);
}

const char *label_picture_in_layout(const struct player *player, const char *layout,
                                    const struct chord_input *input)
{
    static _Thread_local char text[4 * MAX_NAME];
    const char *label = label_in_layout(player, layout, input);
    /* Keyboards for the alphabets that the icons lack have the Latin letters printed too. */
    if (!stroke_font_can_write(label))
        label = spelled_name(input);

    const char *icon = listed_icon(layout, input);
    if (icon)
        snprintf(text, sizeof text, "%s:%s%s", icon, label, arrow_of(layout, input));
    else
        snprintf(text, sizeof text, "%s:%s", blank_icon(input), label);
    return text;
}

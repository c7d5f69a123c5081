#include "labels.h"

#include <ctype.h>
#include <stdio.h>

#include "alloc.h"
#include "settings.h"
#include "stock.h"

static const char DEFAULT_LAYOUT[] = "xbox";

/* Each layout is parsed once, and kept. */
static const struct settings *load_layout(const char *name)
{
    static struct settings **loaded;
    static size_t count;
    static size_t capacity;
    const struct stock_file *file = stock_find("config/layouts", name);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(loaded[i]->file, file->file) == 0)
            return loaded[i];
    }
    struct problems problems = {0};
    loaded = array_reserve(loaded, &capacity, count + 1, sizeof(struct settings *));
    loaded[count] = settings_parse(file->file, file->text, &problems);
    problems_finish(&problems);
    return loaded[count++];
}

/* A layout lists what differs from the one that it extends. */
static const char *find_in_layout(const char *name, const char *section, const char *input)
{
    while (name) {
        const struct settings *layout = load_layout(name);
        const struct setting *line = settings_find(layout, section, input);
        if (line)
            return line->value;
        line = settings_find(layout, "layout", "extends");
        name = line ? line->value : NULL;
    }
    return NULL;
}

/* "hat/0/north" becomes "Hat 0 North". */
static const char *spell_out(const char *name)
{
    static char text[MAX_NAME];
    snprintf(text, sizeof text, "%s", name);
    for (char *c = text; *c; c++) {
        if (*c == '/' || *c == '_')
            *c = ' ';
        else if (c == text || c[-1] == ' ')
            *c = (char)toupper((unsigned char)*c);
    }
    return text;
}

const char *label_description(const struct input_address *address, const struct device *device)
{
    const char *name = input_at(address)->name;
    const char *label = NULL;
    if (strcmp(address->device_class->name, "gamepad") == 0)
        label = find_in_layout(device && *device->layout ? device->layout : DEFAULT_LAYOUT,
                               "description", name);
    return label ? label : spell_out(name);
}

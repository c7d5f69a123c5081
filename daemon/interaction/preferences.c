#include "preferences.h"

#include <stdio.h>

#include "spelling.h"
#include "stock.h"

static const struct {
    const char *key;
    float initial;
    double lowest;
    double highest;
} numbers[PREFERENCE_COUNT] = {
    [WALK_SPEED] = {"walk_speed", 2, 0, 100},      [TURN_SPEED] = {"turn_speed", 90, 0, 1000},
    [SNAP_ANGLE] = {"snap_angle", 45, 0, 180},     [SNAP_REPEAT] = {"snap_repeat", 0.5F, 0.05, 60},
    [DWELL_FACTOR] = {"dwell_timing", 1, 0.1, 10},
};

static const struct {
    const char *key;
    char initial[sizeof "#rrggbb"];
} colors[COLOR_COUNT] = {
    [COLOR_IDLE] = {"ray_color", "#a0a0a0"},
    [COLOR_REFUSED] = {"refused_color", "#ff0000"},
    [COLOR_HOVER] = {"hover_color", "#ffffff"},
    [COLOR_HOVER_BOX] = {"hover_box_color", "#808080"},
    [COLOR_SELECT] = {"select_color", "#0000ff"},
    [COLOR_SELECT_BOX] = {"select_box_color", "#0000ff"},
};

static bool read_number(const struct setting *line, enum preference index, float *out_number,
                        struct failure *failure)
{
    double number;
    if (!setting_to_number(line->value, &number, failure))
        return false;
    if (number < numbers[index].lowest || number > numbers[index].highest)
        return fail(failure, FAILURE_INVALID, "%s must be from %g to %g, not %g", line->key,
                    numbers[index].lowest, numbers[index].highest, number);
    *out_number = (float)number;
    return true;
}

static bool read_color(const struct setting *line, char *out_color, struct failure *failure)
{
    const char *text = line->value;
    if (text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7])
        return fail(failure, FAILURE_INVALID, "%s must be a colour such as #ff8800, not \"%.128s\"",
                    line->key, text);
    memcpy(out_color, text, sizeof "#rrggbb");
    setting_lower(out_color);
    return true;
}

static bool read_keyboard(const struct setting *line, char out_name[MAX_NAME + 1],
                          struct failure *failure)
{
    char name[MAX_NAME + 1];
    snprintf(name, sizeof name, "%s", line->value);
    setting_lower(name);
    if (!stock_require("config/keyboards", name, "keyboard", failure))
        return false;
    memcpy(out_name, name, sizeof name);
    return true;
}

static bool read_line(struct preferences *preferences, const struct setting *line,
                      struct failure *failure)
{
    for (enum preference i = 0; i < PREFERENCE_COUNT; i++) {
        if (strcmp(line->key, numbers[i].key) == 0)
            return read_number(line, i, &preferences->numbers[i], failure);
    }
    for (enum color i = 0; i < COLOR_COUNT; i++) {
        if (strcmp(line->key, colors[i].key) == 0)
            return read_color(line, preferences->colors[i], failure);
    }
    if (strcmp(line->key, "xr_keyboard") == 0)
        return read_keyboard(line, preferences->keyboard, failure);
    if (strcmp(line->key, "handedness") == 0) /* which is for the script to act on */
        return spelling_choose((const char *[]){"left", "right", NULL}, line->value, "a handedness",
                               failure) >= 0;
    if (strcmp(line->key, "turn_style") != 0)
        return true;
    int style = spelling_choose((const char *[]){"snap", "smooth", NULL}, line->value,
                                "a turn_style", failure);
    if (style >= 0)
        preferences->smooth_turn = style == 1;
    return style >= 0;
}

void preferences_read(struct preferences *preferences, const struct layers *layers,
                      struct problems *problems)
{
    *preferences = (struct preferences){.keyboard = "us"};
    for (enum preference i = 0; i < PREFERENCE_COUNT; i++)
        preferences->numbers[i] = numbers[i].initial;
    for (enum color i = 0; i < COLOR_COUNT; i++)
        memcpy(preferences->colors[i], colors[i].initial, sizeof colors[i].initial);

    for (size_t layer = 0; layer < layers->count; layer++) {
        const struct settings *file = layers->files[layer];
        for (size_t i = 0; i < file->count && !problems_overwhelm(problems); i++) {
            struct failure failure;
            if (strcmp(file->lines[i].section, "settings") == 0 &&
                !read_line(preferences, &file->lines[i], &failure))
                problems_add(problems, file->file, file->lines[i].line, failure.message);
        }
    }
}

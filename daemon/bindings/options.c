#include "options.h"

#include "alloc.h"
#include "settings.h"

static const struct {
    const char *name;
    double initial;
    double lowest;
    double highest; /* 0 for yes or no */
    bool buttons_only;
} rows[OPTION_COUNT] = {
    [OPTION_DEAD_ZONE] = {"dead_zone", DEAD_ZONE_UNSET, 0, 0.99, false},
    [OPTION_OUTER_ZONE] = {"outer_zone", 1, 0.01, 1, false},
    [OPTION_CORNERS] = {"corners", 0, 0, 0, false},
    [OPTION_CURVE] = {"curve", 1, 0.1, 10, false},
    [OPTION_SENSITIVITY] = {"sensitivity", 1, 0, 1e6, false},
    [OPTION_INVERT] = {"invert", 0, 0, 0, false},
    [OPTION_INVERT_X] = {"invert_x", 0, 0, 0, false},
    [OPTION_INVERT_Y] = {"invert_y", 0, 0, 0, false},
    [OPTION_THRESHOLD] = {"threshold", DEFAULT_THRESHOLD, 0.01, 1, true},
    [OPTION_DEBOUNCE] = {"debounce", 0, 0, 10, true},
    [OPTION_TOGGLE] = {"toggle", 0, 0, 0, true},
    [OPTION_TURBO] = {"turbo", 0, 0, 100, true},
};

struct options options_default(void)
{
    struct options options;
    for (enum option option = 0; option < OPTION_COUNT; option++)
        options.values[option] = rows[option].initial;
    return options;
}

const char *option_name(enum option option)
{
    return rows[option].name;
}

enum option option_find(const char *name)
{
    enum option option = 0;
    while (option < OPTION_COUNT && strcmp(rows[option].name, name) != 0)
        option++;
    return option;
}

void option_offer_names(struct spelling *spelling)
{
    for (enum option option = 0; option < OPTION_COUNT; option++)
        spelling_offer(spelling, rows[option].name);
}

bool option_applies(enum option option, enum value_type action_type)
{
    return !rows[option].buttons_only || action_type == VALUE_BUTTON;
}

static bool parse_number(const char *name, const char *text, double lowest, double highest,
                         double *out_value, struct failure *failure)
{
    return setting_to_number(text, out_value, failure) &&
           ((*out_value >= lowest && *out_value <= highest) ||
            fail(failure, FAILURE_INVALID, "%s must be from %g to %g, not %g", name, lowest,
                 highest, *out_value));
}

bool option_parse(enum option option, const char *text, double *out_value, struct failure *failure)
{
    bool yes;
    if (rows[option].highest == 0) {
        if (!setting_to_bool(text, &yes, failure))
            return false;
        *out_value = yes;
        return true;
    }
    if (rows[option].initial == 0 && setting_to_bool(text, &yes, NULL) && !yes) {
        *out_value = 0; /* as in "turbo = off" */
        return true;
    }
    return parse_number(rows[option].name, text, rows[option].lowest, rows[option].highest,
                        out_value, failure);
}

bool general_setting_check(const char *key, const char *text, struct failure *failure)
{
    static const struct {
        const char *name;
        double lowest;
        double highest;
    } known[] = {
        {"haptics", 0, 2}, {"timing", 0.1, 10}, {"hold_timing", 0, 10}, {"repeat_timing", 0.1, 10}};
    double value;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcmp(key, known[i].name) == 0)
            return parse_number(key, text, known[i].lowest, known[i].highest, &value, failure);
    }
    bool is_switch = strcmp(key, "simulate_xr") == 0 || strcmp(key, "game_lights") == 0 ||
                     strcmp(key, "background_pads") == 0;
    return !is_switch || setting_to_bool(text, &(bool){false}, failure);
}

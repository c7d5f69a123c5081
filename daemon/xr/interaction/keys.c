#include "keys.h"

#include <stdio.h>

#include "spelling.h"

const char *const key_names[] = {
    "pose",       "grip",      "fingertip", "cursor",   "select",   "grab",         "activate",
    "teleport",   "move",      "rotate",    "enabled",  "hand",     "line",         "roles",
    "layers",     "reference", "samples",   "distance", "velocity", "acceleration", "ground_depth",
    "extra_time", "radius",    "cone",      "dwell",    "fov",      "aspect",       NULL,
};

static const char *const hand_names[] = {"none", "left", "right", NULL};
static const char *const line_names[] = {"auto", "straight", "projectile", NULL};

static const struct range {
    double initial;
    double lowest;
    double highest;
} ranges[KEY_COUNT] = {
    [KEY_ENABLED] = {.initial = 1},
    [KEY_ROLES] = {.initial = (1 << ROLE_COUNT) - 1},
    [KEY_LAYERS] = {UINT32_MAX, 0, UINT32_MAX},
    [KEY_REFERENCE] = {0, 0, (double)INT64_MAX},
    [KEY_SAMPLES] = {20, 2, MAX_SAMPLES},
    [KEY_DISTANCE] = {30, 0, MAX_COORDINATE},
    [KEY_VELOCITY] = {16, 0, 1000},
    [KEY_ACCELERATION] = {9.8, 0, 1000},
    [KEY_GROUND_DEPTH] = {0.1, -1000, 1000},
    [KEY_EXTRA_TIME] = {0.5, 0, 60},
    [KEY_RADIUS] = {0.05, 0, 10},
    [KEY_CONE] = {5, 0, 30},
    [KEY_DWELL] = {0, 0, 60},
    [KEY_FOV] = {60, 1, 179},
    [KEY_ASPECT] = {16.0 / 9, 0.01, 100},
};

static bool set_source(struct keys *keys, enum interactor_key key, const struct key_value *value,
                       struct failure *failure)
{
    if (value->kind == GIVEN_BOOL && value->number == 0) {
        keys->sources[key][0] = '\0';
        return true;
    }
    if (value->kind != GIVEN_WORD || strlen(value->words[0]) >= sizeof keys->sources[0]) {
        const char *expected = key < KEY_SELECT ? "a path" : "the name of an action";
        return fail(failure, FAILURE_INVALID, "\"%s\" must be %s, or false for none",
                    key_names[key], expected);
    }
    snprintf(keys->sources[key], sizeof keys->sources[key], "%s", value->words[0]);
    return true;
}

static bool set_choice(struct keys *keys, enum interactor_key key, const struct key_value *value,
                       struct failure *failure)
{
    const char *word = "";
    if (value->kind == GIVEN_WORD)
        word = value->words[0];
    if (key == KEY_HAND)
        keys->numbers[key] = spelling_choose(hand_names, word, "a \"hand\"", failure);
    else
        keys->numbers[key] = spelling_choose(line_names, word, "a \"line\"", failure);
    return keys->numbers[key] >= 0;
}

static bool set_roles(struct keys *keys, const struct key_value *value, struct failure *failure)
{
    if (value->kind != GIVEN_WORD && value->kind != GIVEN_WORDS)
        return fail(failure, FAILURE_INVALID, "\"roles\" must be a list of roles");
    unsigned roles = 0;
    for (size_t i = 0; i < value->word_count; i++) {
        int role = spelling_choose(role_names, value->words[i], "a role", failure);
        if (role < 0)
            return false;
        roles |= 1U << role;
    }
    keys->numbers[KEY_ROLES] = roles;
    return true;
}

static bool set_number(struct keys *keys, enum interactor_key key, const struct key_value *value,
                       struct failure *failure)
{
    const struct range *range = &ranges[key];
    bool whole = key <= KEY_SAMPLES;
    bool has_right_type = value->kind == GIVEN_INTEGER || (!whole && value->kind == GIVEN_NUMBER);
    if (!has_right_type || value->number < range->lowest || value->number > range->highest)
        return fail(failure, FAILURE_INVALID, "\"%s\" must be %s from %.10g to %.10g",
                    key_names[key], whole ? "an integer" : "a number", range->lowest,
                    range->highest);
    keys->numbers[key] = value->number;
    if (key == KEY_REFERENCE)
        keys->reference = value->integer;
    return true;
}

bool keys_set(struct keys *keys, const char *name, const struct key_value *value,
              struct failure *failure)
{
    int key = spelling_choose(key_names, name, "a key of an interactor", failure);
    if (key < 0)
        return false;
    keys->given |= 1U << key;
    if (key < SOURCE_KEY_COUNT)
        return set_source(keys, key, value, failure);
    if (key == KEY_HAND || key == KEY_LINE)
        return set_choice(keys, key, value, failure);
    if (key == KEY_ROLES)
        return set_roles(keys, value, failure);
    if (key != KEY_ENABLED)
        return set_number(keys, key, value, failure);
    keys->numbers[key] = value->number;
    if (value->kind != GIVEN_BOOL)
        return fail(failure, FAILURE_INVALID, "\"enabled\" must be true or false");
    return true;
}

void keys_merge(struct keys *keys, const struct keys *over)
{
    for (enum interactor_key key = 0; key < KEY_COUNT; key++) {
        if (!keys_have(over, key))
            continue;
        if ((int)key < SOURCE_KEY_COUNT)
            memcpy(keys->sources[key], over->sources[key], sizeof keys->sources[key]);
        keys->numbers[key] = over->numbers[key];
    }
    if (keys_have(over, KEY_REFERENCE))
        keys->reference = over->reference;
    keys->given |= over->given;
}

double keys_number(const struct keys *keys, enum interactor_key key)
{
    if (keys_have(keys, key))
        return keys->numbers[key];
    return ranges[key].initial;
}

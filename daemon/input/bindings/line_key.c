#include "line_key.h"

#include <stdio.h>

const struct part_info part_infos[PART_COUNT] = {
    [PART_WHOLE] = {.name = ""},
    [PART_UP] = {.name = "up", .width = 2, .axis = 1, .direction = 1},
    [PART_LEFT] = {.name = "left", .width = 2, .axis = 0, .direction = -1},
    [PART_DOWN] = {.name = "down", .width = 2, .axis = 1, .direction = -1},
    [PART_RIGHT] = {.name = "right", .width = 2, .axis = 0, .direction = 1},
    [PART_X] = {.name = "x", .width = 2, .axis = 0, .direction = 0},
    [PART_Y] = {.name = "y", .width = 2, .axis = 1, .direction = 0},
    [PART_POSITIVE] = {.name = "positive", .width = 1, .axis = 0, .direction = 1},
    [PART_NEGATIVE] = {.name = "negative", .width = 1, .axis = 0, .direction = -1},
};

static enum part find_part(const char *suffix)
{
    enum part part = 0;
    while (part < PART_COUNT && strcmp(part_infos[part].name, suffix) != 0)
        part++;
    return part;
}

static enum key_kind kind_of(const struct line_key *key, const char *section)
{
    if (!key->device_class && strcmp(section, "settings") != 0)
        return KEY_OF_OTHER_SECTION;
    if (key->option != OPTION_COUNT)
        return KEY_OF_OPTION;
    if (!key->device_class)
        return KEY_OF_SETTING;
    if (key->part == PART_COUNT)
        return KEY_WITH_BAD_SUFFIX;
    return KEY_OF_BINDING;
}

struct line_key line_key_parse(const char *section, const char *text)
{
    int name_length = (int)strcspn(text, ".");
    struct line_key key = {
        .device_class = device_class_find(section, NULL),
        .suffix = text + name_length + (text[name_length] == '.'),
    };
    snprintf(key.name, sizeof key.name, "%.*s", name_length, text);
    key.part = find_part(key.suffix);
    key.option = option_find(key.suffix);
    key.kind = kind_of(&key, section);
    return key;
}

unsigned char line_key_rank(const struct line_key *key)
{
    unsigned char rank = 1;
    if (key->device_class)
        rank += 1;
    if (!line_key_is_for_all(key))
        rank += 2;
    return rank;
}

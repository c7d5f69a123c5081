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

enum part part_find(const char *name)
{
    enum part part = 0;
    while (part < PART_COUNT && strcmp(part_infos[part].name, name) != 0)
        part++;
    return part;
}

bool parts_overlap(enum part a, enum part b)
{
    if (a == PART_WHOLE || b == PART_WHOLE)
        return true;
    return part_infos[a].axis == part_infos[b].axis &&
           part_infos[a].direction * part_infos[b].direction >= 0;
}

bool part_check(enum part part, const struct action *action, struct failure *failure)
{
    if (part == PART_WHOLE)
        return true;
    if (action->type != VALUE_BUTTON && value_width(action->type) == part_infos[part].width)
        return true;
    return fail(failure, FAILURE_INVALID, "\"%s\" is of type %s, which has no part \"%s\"",
                action->name, value_type_names[action->type], part_infos[part].name);
}

static enum key_kind kind_of(const struct line_key *key, enum section_kind section)
{
    if (section == SECTION_MODES)
        return KEY_OF_MODE;
    if (section == SECTION_MACROS)
        return KEY_OF_MACRO;
    if (section != SECTION_OF_CLASS && section != SECTION_SETTINGS)
        return KEY_OF_OTHER_SECTION;
    if (key->option != OPTION_COUNT)
        return KEY_OF_OPTION;
    if (section == SECTION_SETTINGS)
        return KEY_OF_SETTING;
    if (key->part == PART_COUNT)
        return KEY_WITH_BAD_SUFFIX;
    return KEY_OF_BINDING;
}

struct line_key line_key_parse(const char *section_name, const char *text)
{
    struct section section = section_parse(section_name);
    int name_length = (int)strcspn(text, ".");
    struct line_key key = {
        .device_class = section.device_class,
        .mode = section.mode,
        .suffix = text + name_length + (text[name_length] == '.'),
    };
    snprintf(key.name, sizeof key.name, "%.*s", name_length, text);
    key.part = part_find(key.suffix);
    key.option = option_find(key.suffix);
    key.kind = kind_of(&key, section.kind);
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

#include "grasp_format.h"

#include <assert.h>
#include <stdlib.h>

#include "ascii.h"

const char *const set_sections[SET_COUNT] = {"BoneSpaceAfterCalcStep", "BoneSpaceBeforeCalcStep",
                                             "ComponentSpaceStep"};

bool section_is_step(const char *section, enum rotation_set *out_set, size_t *out_step)
{
    for (enum rotation_set set = 0; set < SET_COUNT; set++) {
        size_t length = strlen(set_sections[set]);
        if (!ascii_case_starts_with(section, set_sections[set]))
            continue;
        char *end;
        *out_set = set;
        *out_step = strtoul(section + length, &end, 10);
        return ascii_is_digit(section[length]) && !*end;
    }
    return false;
}

/* A key ends at a colon too, so the rest of a name such as "avatar:Index1" is in the value. */
static const char *value_for(const char *name, const struct ini_line *line)
{
    assert(line->value);
    size_t length = strcspn(name, ":");
    if (ascii_case_compare(name, line->key, length) != 0 || line->key[length])
        return NULL;
    if (!name[length])
        return line->value;
    const char *rest = name + length + 1;
    if (!ascii_case_starts_with(line->value, rest))
        return NULL;
    const char *value = line->value + strlen(rest);
    value += strspn(value, " \t");
    if (*value != '=')
        return NULL;
    return value + 1 + strspn(value + 1, " \t");
}

int line_bone(const struct grasp *grasp, const struct ini_line *line, const char **out_value)
{
    for (int bone = 0; bone < (int)grasp->bone_count; bone++) {
        *out_value = value_for(grasp->bones[bone].name, line);
        if (*out_value)
            return bone;
    }
    return NO_BONE;
}

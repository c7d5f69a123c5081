#include "grasp_format.h"

#include <ctype.h>
#include <stdlib.h>

const char *const set_sections[SET_COUNT] = {"BoneSpaceAfterCalcStep", "BoneSpaceBeforeCalcStep",
                                             "ComponentSpaceStep"};

bool section_is_step(const char *section, enum rotation_set *out_set, size_t *out_step)
{
    for (enum rotation_set set = 0; set < SET_COUNT; set++) {
        size_t length = strlen(set_sections[set]);
        if (strncasecmp(section, set_sections[set], length) != 0)
            continue;
        char *end;
        *out_set = set;
        *out_step = strtoul(section + length, &end, 10);
        return isdigit((unsigned char)section[length]) && !*end;
    }
    return false;
}

/* A key ends at a colon too, so the rest of a name such as "rig:Index1" is in the value. */
static const char *value_for(const char *name, const struct ini_line *line)
{
    size_t length = strcspn(name, ":");
    if (strncasecmp(name, line->key, length) != 0 || line->key[length])
        return NULL;
    if (!name[length])
        return line->value;
    const char *rest = name + length + 1;
    if (strncasecmp(rest, line->value, strlen(rest)) != 0)
        return NULL;
    const char *value = line->value + strlen(rest);
    value += strspn(value, " \t");
    return *value == '=' ? value + 1 + strspn(value + 1, " \t") : NULL;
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

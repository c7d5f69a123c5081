/* The sections and lines of a grasp file, as both its reader and its writer need them. */
#pragma once

#include "grasp.h"

#define GENERAL_SECTION "GeneralInformations"

/* A step's number follows each. */
extern const char *const set_sections[SET_COUNT];

/* Whether the section holds the rotations of a step, which may be one past the count. */
bool section_is_step(const char *section, enum rotation_set *out_set, size_t *out_step);

/* Returns the bone that the line is about, or NO_BONE. */
int line_bone(const struct grasp *grasp, const struct ini_line *line, const char **out_value);

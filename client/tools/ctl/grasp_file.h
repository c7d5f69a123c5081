/*
 * Grasps that are given as a file, rather than by their name. These functions print their own
 * errors.
 */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Whether it ends in ".ini", starts as a path does, or is a file that exists. */
bool grasp_is_file(const char *operand);

/* Returns the parameters that say which grasp is meant, or NULL. */
json_t *grasp_parameters(const char *operand);

/* Writes the file, or what its symlink names, whole or not at all. */
bool grasp_file_save(const char *path, const char *text, bool replaces);

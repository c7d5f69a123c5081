/* Finds the mistakes in one file of the settings folder, for `check` and for `doctor`. */
#pragma once

#include <interact.h>
#include <jansson.h>

/*
 * The file's name says what kind of file it is. The app is NULL to go by the name too, or "" for
 * the session's own. Returns a map with "problems" and perhaps "warnings", or NULL after printing
 * an error.
 */
json_t *check_file(interact_client *client, const char *path, const char *app);

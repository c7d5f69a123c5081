/* Finds and writes files in the user's XDG folders, such as ~/.config. */
#pragma once

#include <stdbool.h>

/*
 * Returns the path of a place in the folder that an XDG variable names, or else in that variable's
 * usual folder below the home. The caller frees it.
 */
char *user_path(const char *variable, const char *usual_folder, const char *place);

/* Writes a file in one step, and makes its folders. Returns false, with errno set, if it cannot. */
bool replace_file(const char *path, const char *text);

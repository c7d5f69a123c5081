/* Finds the interactd that came with a game or with this library. */
#pragma once

#include <limits.h>
#include <stdbool.h>

/*
 * Looks beside the program, and then near the library, for a file that access() allows in this
 * mode. Returns false if there is none.
 */
bool daemon_search(int mode, char out_path[PATH_MAX]);

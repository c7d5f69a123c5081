/* The answer to path.list. A long one is copied in slices, and put in order off the loop. */
#pragma once

#include "call.h"

/* Writes "path", "type" and "value" into a map. */
void write_path(struct writer *result, const struct path *path);

/* Lists the session's paths, and those of the tree if that is a player's. "" takes every path. */
void call_list_paths(struct call *call, const struct path_tree *tree, const char *prefix);

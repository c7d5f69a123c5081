/* The paths that a client watches. It is told of each change at or below any of them. */
#pragma once

#include "name_limits.h"
#include "name_map.h"

/* All zeros is an empty list. Prefixes have no slash at the end, so the root is "". */
struct watch_list {
    char **prefixes;
    size_t count;
    size_t capacity;
    struct name_map index;
};

void watch_list_add(struct watch_list *list, const char *prefix);
bool watch_list_has(const struct watch_list *list, const char *prefix);

/* Whether the path, or an ancestor of it, is in the list. */
bool watch_list_covers(const struct watch_list *list, const char *path);

void watch_list_finish(struct watch_list *list);

#include "watch_list.h"

#include <string.h>

#include "alloc.h"

bool watch_list_has(const struct watch_list *list, const char *prefix)
{
    uint32_t index;
    return name_map_find(&list->index, prefix, strlen(prefix), &index);
}

void watch_list_add(struct watch_list *list, const char *prefix)
{
    if (watch_list_has(list, prefix))
        return;
    list->prefixes =
        array_reserve(list->prefixes, &list->capacity, list->count + 1, sizeof *list->prefixes);
    list->prefixes[list->count] = alloc_text(prefix);
    name_map_add(&list->index, list->prefixes[list->count], (uint32_t)list->count);
    list->count++;
}

bool watch_list_covers(const struct watch_list *list, const char *path)
{
    size_t length = 0;
    uint32_t index;
    while (!name_map_find(&list->index, path, length, &index)) {
        if (path[length] == '\0')
            return false;
        length += 1 + strcspn(path + length + 1, "/");
    }
    return true;
}

void watch_list_finish(struct watch_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->prefixes[i]);
    free(list->prefixes);
    name_map_finish(&list->index);
}

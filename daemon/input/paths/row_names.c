#include "row_names.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "name_limits.h"

static void expand(const char *const *lists, const char *prefix, name_visitor *visit, void *data)
{
    const char *list = lists[0];
    if (!list) {
        visit(data, prefix + 1);
        return;
    }
    char name[MAX_NAME];
    if (list[0] == '#') {
        char *rest;
        long given = strtol(list + 1, &rest, 10);
        bool is_range = *rest == '-';
        long last = is_range ? strtol(rest + 1, NULL, 10) : given - 1;
        for (long number = is_range ? given : 0; number <= last; number++) {
            snprintf(name, sizeof name, "%s/%ld", prefix, number);
            expand(lists + 1, name, visit, data);
        }
        return;
    }
    while (*list) {
        int length = (int)strcspn(list, " ");
        snprintf(name, sizeof name, "%s/%.*s", prefix, length, list);
        expand(lists + 1, name, visit, data);
        list += length + (list[length] == ' ');
    }
}

void row_names_visit(const char *const *lists, name_visitor *visit, void *data)
{
    expand(lists, "", visit, data);
}

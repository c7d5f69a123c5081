#include "input_set.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_MEMBERS = 1024
};

static bool matches(const struct input_member *member, const char *device, const char *name)
{
    return strcmp(member->device, device) == 0 && (!name || strcmp(member->name, name) == 0);
}

void input_set_add(struct input_set *set, const char *device, const char *name, uint64_t number)
{
    struct input_member **link = &set->first;
    for (size_t count = 1; *link; link = &(*link)->next, count++) {
        if (matches(*link, device, name) || count == MAX_MEMBERS)
            return;
    }
    size_t device_size = strlen(device) + 1;
    size_t name_size = strlen(name) + 1;
    struct input_member *member = malloc(sizeof *member + device_size + name_size);
    if (!member)
        return;
    member->next = NULL;
    member->number = number;
    memcpy(member->device, device, device_size);
    member->name = memcpy(member->device + device_size, name, name_size);
    *link = member;
}

static void remove_member(struct input_member **link)
{
    struct input_member *member = *link;
    *link = member->next;
    free(member);
}

void input_set_remove(struct input_set *set, const char *device, const char *name)
{
    for (struct input_member **link = &set->first; *link;) {
        if (matches(*link, device, name))
            remove_member(link);
        else
            link = &(*link)->next;
    }
}

void input_set_clear(struct input_set *set)
{
    while (set->first)
        remove_member(&set->first);
}

#include "input_set.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_MEMBERS = 1024,
    USUAL_ROOM = 80, /* bytes; enough for any input of a window or of a forwarded pad */
};

static bool matches(const struct input_member *member, const char *device, const char *name)
{
    return (!name || strcmp(member->name, name) == 0) && strcmp(member->device, device) == 0;
}

static struct input_member *take_member(struct input_set *set, size_t room)
{
    struct input_member *member = set->spare;
    if (member && room <= member->room) {
        set->spare = member->next;
        return member;
    }
    if (room < USUAL_ROOM)
        room = USUAL_ROOM;
    member = malloc(sizeof *member + room);
    if (member)
        member->room = room;
    return member;
}

struct input_member *input_set_add(struct input_set *set, const char *device, const char *name,
                                   uint64_t number)
{
    struct input_member **link = &set->first;
    for (size_t count = 1; *link; link = &(*link)->next, count++) {
        if (matches(*link, device, name))
            return *link;
        if (count == MAX_MEMBERS)
            return NULL;
    }
    size_t device_size = strlen(device) + 1;
    size_t name_size = strlen(name) + 1;
    struct input_member *member = take_member(set, device_size + name_size);
    if (!member)
        return NULL;
    member->next = NULL;
    member->number = number;
    member->position = 0;
    memcpy(member->device, device, device_size);
    member->name = memcpy(member->device + device_size, name, name_size);
    *link = member;
    return member;
}

static void remove_member(struct input_set *set, struct input_member **link)
{
    struct input_member *member = *link;
    *link = member->next;
    if (member->room > USUAL_ROOM) {
        free(member);
        return;
    }
    member->next = set->spare;
    set->spare = member;
}

void input_set_remove(struct input_set *set, const char *device, const char *name)
{
    for (struct input_member **link = &set->first; *link;) {
        if (matches(*link, device, name))
            remove_member(set, link);
        else
            link = &(*link)->next;
    }
}

void input_set_clear(struct input_set *set)
{
    while (set->first)
        remove_member(set, &set->first);
    while (set->spare) {
        struct input_member *member = set->spare;
        set->spare = member->next;
        free(member);
    }
}

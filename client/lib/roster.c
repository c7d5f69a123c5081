#include "roster.h"

#include <stdlib.h>

static const struct pair {
    const char *arrival;
    const char *departure;
    const char *key; /* that tells one member from another */
} pairs[] = {
    {"device.added", "device.removed", "device"},
    {"player.joined", "player.left", "player"},
    {"input.paused", "input.resumed", ""},
    {0},
};

struct member {
    struct member *next;
    const struct pair *pair;
    interact_data *arrival;
    bool doubted;
};

static void remove_member(struct member **link)
{
    struct member *member = *link;
    *link = member->next;
    interact_data_destroy(member->arrival);
    free(member);
}

/* Without memory, the game may hear of that member twice. */
static void add_member(struct member **link, const struct pair *pair, const interact_data *event)
{
    *link = malloc(sizeof **link);
    if (*link)
        **link = (struct member){NULL, pair, data_copy(event), false};
    if (*link && !(*link)->arrival)
        remove_member(link);
}

bool roster_hear(struct roster *roster, const interact_data *event)
{
    const char *name = interact_data_text(interact_data_get(event, "event"));
    const struct pair *pair = pairs;
    while (pair->key && strcmp(name, pair->arrival) != 0 && strcmp(name, pair->departure) != 0)
        pair++;
    if (!pair->key)
        return true;

    bool arrives = strcmp(name, pair->arrival) == 0;
    struct member **link = &roster->members;
    while (*link && ((*link)->pair != pair || (arrives && !(*link)->doubted) ||
                     !data_equal(interact_data_get((*link)->arrival, pair->key),
                                 interact_data_get(event, pair->key))))
        link = &(*link)->next;
    if (arrives && *link) {
        (*link)->doubted = false;
        return false;
    }
    if (arrives)
        add_member(link, pair, event);
    else if (*link)
        remove_member(link);
    return true;
}

void roster_doubt(struct roster *roster)
{
    for (struct member *member = roster->members; member; member = member->next)
        member->doubted = true;
}

void roster_settle(struct roster *roster, struct event_queue *queue)
{
    for (struct member **link = &roster->members; *link;) {
        const struct member *member = *link;
        if (!member->doubted) {
            link = &(*link)->next;
            continue;
        }
        interact_data *event = event_data_create(member->pair->departure);
        data_add_copy(event, interact_data_get(member->arrival, "device"));
        if (strcmp(member->pair->key, "player") == 0)
            data_add_copy(event, interact_data_get(member->arrival, "player"));
        events_push(queue, event);
        remove_member(link);
    }
}

void roster_finish(struct roster *roster)
{
    while (roster->members)
        remove_member(&roster->members);
}

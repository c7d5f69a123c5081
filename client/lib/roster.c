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
    bool unconfirmed;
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
    interact_data *arrival = data_copy(event);
    if (!arrival)
        return;
    struct member *member = malloc(sizeof *member);
    if (!member) {
        interact_data_destroy(arrival);
        return;
    }
    *member = (struct member){.pair = pair, .arrival = arrival};
    *link = member;
}

/* Returns NULL for an event that is neither an arrival nor a departure. */
static const struct pair *find_pair(const interact_data *event)
{
    for (const struct pair *pair = pairs; pair->key; pair++) {
        if (event_data_is(event, pair->arrival) || event_data_is(event, pair->departure))
            return pair;
    }
    return NULL;
}

static bool is_about(const struct member *member, const struct pair *pair,
                     const interact_data *event)
{
    return member->pair == pair && data_equal(interact_data_get(member->arrival, pair->key),
                                              interact_data_get(event, pair->key));
}

/* Returns false if the event only confirms a member that an earlier daemon announced. */
static bool hear_arrival(struct roster *roster, const struct pair *pair, const interact_data *event)
{
    struct member **link = &roster->members;
    for (; *link; link = &(*link)->next) {
        if ((*link)->unconfirmed && is_about(*link, pair, event)) {
            (*link)->unconfirmed = false;
            return false;
        }
    }
    add_member(link, pair, event);
    return true;
}

static void hear_departure(struct roster *roster, const struct pair *pair,
                           const interact_data *event)
{
    for (struct member **link = &roster->members; *link; link = &(*link)->next) {
        if (is_about(*link, pair, event)) {
            remove_member(link);
            return;
        }
    }
}

bool roster_hear(struct roster *roster, const interact_data *event)
{
    const struct pair *pair = find_pair(event);
    if (!pair)
        return true;
    if (event_data_is(event, pair->arrival))
        return hear_arrival(roster, pair, event);
    hear_departure(roster, pair, event);
    return true;
}

void roster_mark_unconfirmed(struct roster *roster)
{
    for (struct member *member = roster->members; member; member = member->next)
        member->unconfirmed = true;
}

void roster_remove_unconfirmed(struct roster *roster, struct event_queue *queue)
{
    for (struct member **link = &roster->members; *link;) {
        const struct member *member = *link;
        if (!member->unconfirmed) {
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

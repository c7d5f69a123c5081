#include "exits.h"

#include <stdlib.h>

struct owed_exit {
    struct owed_exit *older;
    interact_data *event;
};

static const char *const identity_keys[] = {"player", "interactor", "id", NULL};

static const char *name_of(const interact_data *event)
{
    return interact_data_text(interact_data_get(event, "event"));
}

static void add_zero_vector(interact_data *event, const char *key)
{
    interact_data *vector = interact_data_add_list(event, key);
    for (int i = 0; i < 3; i++)
        interact_data_add_number(vector, NULL, 0);
}

static bool owe(struct exits *exits, const interact_data *enter, bool selects)
{
    interact_data *event = event_data_create(selects ? "select.exit" : "hover.exit");
    for (const char *const *key = identity_keys; *key; key++)
        data_add_copy(event, interact_data_get(enter, *key));
    if (selects) {
        add_zero_vector(event, "velocity");
        add_zero_vector(event, "angular_velocity");
    }
    struct owed_exit *owed = event && data_check(event, NULL) ? malloc(sizeof *owed) : NULL;
    if (!owed) {
        interact_data_destroy(event);
        return false;
    }
    *owed = (struct owed_exit){exits->newest, event};
    exits->newest = owed;
    return true;
}

static bool is_same(const interact_data *a, const interact_data *b)
{
    bool same = strcmp(name_of(a), name_of(b)) == 0;
    for (const char *const *key = identity_keys; same && *key; key++)
        same = data_equal(interact_data_get(a, *key), interact_data_get(b, *key));
    return same;
}

static interact_data *take(struct owed_exit **link)
{
    struct owed_exit *owed = *link;
    interact_data *event = owed->event;
    *link = owed->older;
    free(owed);
    return event;
}

bool exits_hear(struct exits *exits, const interact_data *event)
{
    bool selects = strcmp(name_of(event), "select.enter") == 0;
    if (selects || strcmp(name_of(event), "hover.enter") == 0)
        return owe(exits, event, selects);
    struct owed_exit **link = &exits->newest;
    while (*link && !is_same((*link)->event, event))
        link = &(*link)->older;
    if (*link)
        interact_data_destroy(take(link));
    return true;
}

void exits_pay(struct exits *exits, struct event_queue *queue)
{
    while (exits->newest)
        events_push(queue, take(&exits->newest));
}

void exits_finish(struct exits *exits)
{
    while (exits->newest)
        interact_data_destroy(take(&exits->newest));
}

#include "exit_events.h"

#include <stdlib.h>

struct exit_event {
    struct exit_event *older;
    interact_data *event;
};

static const char *const identity_keys[] = {"player", "interactor", "id", NULL};

static void add_zero_vector(interact_data *event, const char *key)
{
    interact_data *vector = interact_data_add_list(event, key);
    for (int i = 0; i < 3; i++)
        interact_data_add_number(vector, NULL, 0);
}

static bool prepare_exit(struct exit_events *exits, const interact_data *enter, bool selects)
{
    interact_data *event = event_data_create(selects ? "select.exit" : "hover.exit");
    for (const char *const *key = identity_keys; *key; key++)
        data_add_copy(event, interact_data_get(enter, *key));
    if (selects) {
        add_zero_vector(event, "velocity");
        add_zero_vector(event, "angular_velocity");
    }
    event = data_unless_faulty(event);
    if (!event)
        return false;
    struct exit_event *item = malloc(sizeof *item);
    if (!item) {
        interact_data_destroy(event);
        return false;
    }
    *item = (struct exit_event){.older = exits->newest, .event = event};
    exits->newest = item;
    return true;
}

static bool is_same(const interact_data *a, const interact_data *b)
{
    if (!event_data_is(a, data_text_of(b, "event")))
        return false;
    for (const char *const *key = identity_keys; *key; key++) {
        if (!data_equal(interact_data_get(a, *key), interact_data_get(b, *key)))
            return false;
    }
    return true;
}

static interact_data *take(struct exit_event **link)
{
    struct exit_event *item = *link;
    interact_data *event = item->event;
    *link = item->older;
    free(item);
    return event;
}

bool exit_events_hear(struct exit_events *exits, const interact_data *event)
{
    bool selects = event_data_is(event, "select.enter");
    if (selects || event_data_is(event, "hover.enter"))
        return prepare_exit(exits, event, selects);
    struct exit_event **link = &exits->newest;
    while (*link && !is_same((*link)->event, event))
        link = &(*link)->older;
    if (*link)
        interact_data_destroy(take(link));
    return true;
}

void exit_events_push_all(struct exit_events *exits, struct event_queue *queue)
{
    while (exits->newest)
        events_push(queue, take(&exits->newest));
}

void exit_events_finish(struct exit_events *exits)
{
    while (exits->newest)
        interact_data_destroy(take(&exits->newest));
}

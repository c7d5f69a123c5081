#include "events.h"

#include <stdlib.h>

#include "client.h"

void events_push(struct event_queue *queue, interact_data *data)
{
    data = data_unless_faulty(data);
    if (!data)
        return;
    interact_event *event = calloc(1, sizeof *event);
    if (!event) {
        interact_data_destroy(data);
        return;
    }
    event->data = data;
    if (queue->last)
        queue->last->next = event;
    else
        queue->first = event;
    queue->last = event;
    if (!queue->unread)
        queue->unread = event;
}

void events_push_change(struct event_queue *queue, const msgpack_object *changes, const char *path,
                        const msgpack_object *value)
{
    interact_data *change = interact_data_create();
    data_add_object(change, "t", object_get(changes, "t"));
    interact_data_add_text(change, "event", "change");
    data_add_object(change, "player", object_get(changes, "player"));
    interact_data_add_text(change, "path", path);
    data_add_object(change, "value", value);
    data_add_object(change, "edges", object_get(object_get(changes, "edges"), path));
    events_push(queue, change);
}

/* Adds it in the form that the daemon would send. */
static void add_rest_value(interact_data *change, enum value_type type)
{
    if (type == VALUE_BUTTON) {
        interact_data_add_bool(change, "value", false);
    } else if (type == VALUE_INTEGER) {
        interact_data_add_integer(change, "value", 0);
    } else if (type == VALUE_TEXT) {
        interact_data_add_text(change, "value", "");
    } else if (type == VALUE_POSE) {
        interact_data_add_null(change, "value");
    } else if (value_width(type) == 1) {
        interact_data_add_number(change, "value", 0);
    } else {
        interact_data *list = interact_data_add_list(change, "value");
        for (size_t i = 0; i < value_width(type); i++)
            interact_data_add_number(list, NULL, 0);
    }
}

void events_push_rest(struct event_queue *queue, int player, const char *path, enum value_type type)
{
    interact_data *change = event_data_create("change");
    interact_data_add_integer(change, "player", player);
    interact_data_add_text(change, "path", path);
    add_rest_value(change, type);
    events_push(queue, change);
}

void events_push_failure(struct event_queue *queue, const char *method, const msgpack_object *error)
{
    interact_data *event = event_data_create("call.failed");
    interact_data_add_text(event, "method", method);
    data_add_object(event, "code", object_get(error, "code"));
    data_add_object(event, "message", object_get(error, "message"));
    events_push(queue, event);
}

interact_data *event_data_create(const char *name)
{
    interact_data *data = interact_data_create();
    interact_data_add_text(data, "event", name);
    return data;
}

bool event_data_is(const interact_data *data, const char *name)
{
    return strcmp(data_text_of(data, "event"), name) == 0;
}

void events_set_times(struct event_queue *queue, double start)
{
    for (interact_event *event = queue->first; event; event = event->next) {
        if (event->time != 0)
            continue;
        const interact_data *t = interact_data_get(event->data, "t");
        if (t)
            event->time = start + interact_data_number(t);
        else
            event->time = transport_now();
    }
}

void events_clear(struct event_queue *queue)
{
    while (queue->first) {
        interact_event *event = queue->first;
        queue->first = event->next;
        interact_data_destroy(event->data);
        free(event);
    }
    *queue = (struct event_queue){0};
}

const interact_event *interact_next_event(interact_client *client)
{
    const interact_event *event = client->events.unread;
    if (event)
        client->events.unread = event->next;
    return event;
}

const char *interact_event_name(const interact_event *event)
{
    return data_text_of(event->data, "event");
}

int interact_event_player(const interact_event *event)
{
    return (int)interact_data_integer(interact_data_get(event->data, "player"));
}

const interact_data *interact_event_data(const interact_event *event)
{
    return event->data;
}

double interact_event_time(const interact_event *event)
{
    return event->time;
}

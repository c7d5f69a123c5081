/* The queue of events that a poll fills, and that the game reads with interact_next_event(). */
#pragma once

#include "data.h"

struct interact_event {
    interact_event *next;
    interact_data *data;
    double time; /* on the clock of interact_now() */
};

/* All zeros is an empty queue. */
struct event_queue {
    interact_event *first;
    interact_event *last;
    const interact_event *unread;
};

/* Takes over the data, which may be NULL. Without memory, the event is lost. */
void events_push(struct event_queue *queue, interact_data *data);

/* Pushes a "change" event for one value of a "changes" notification. */
void events_push_change(struct event_queue *queue, const msgpack_object *changes, const char *path,
                        const msgpack_object *value);

/* Pushes a "change" event for a value that the library has put at rest. */
void events_push_rest(struct event_queue *queue, int player, const char *path,
                      enum value_type type);

/* Pushes a "call.failed" event, from the error of a response. */
void events_push_failure(struct event_queue *queue, const char *method,
                         const msgpack_object *error);

/* Starts the data of an event that the library makes itself. */
interact_data *event_data_create(const char *name);

/* True if the data, which may be NULL, is that of an event with this name. */
bool event_data_is(const interact_data *data, const char *name);

/* Gives each new event its time: its "t" after the session's start, or else the present. */
void events_set_times(struct event_queue *queue, double start);

void events_clear(struct event_queue *queue);

/*
 * What waits to be sent to one client. While its socket is full, changes merge here, so that a
 * client that stalls costs bounded memory and still loses no press and no movement.
 */
#pragma once

#include "session.h"
#include "writer.h"

/* Set `wake` and its data, and leave the rest zero. */
struct outbox {
    struct writer writer;
    void (*wake)(void *data); /* there is something new to send */
    void *wake_data;
    bool blocked;     /* the socket did not take everything */
    bool is_urgent;   /* the writer has more than movement, such as a press or a response */
    nanoseconds time; /* of the latest step */
    struct merged_changes *merged[MAX_PLAYERS + 1];
    size_t merged_count; /* of players with changes that have not been written yet */
};

/* Sends or merges the watched paths that a step has changed. */
void outbox_changes(struct outbox *outbox, nanoseconds time, int player,
                    const struct path_tree *tree);

/* Returns the writer for a message that must come after all changes so far. */
struct writer *outbox_begin_message(struct outbox *outbox);

/* As above, with the event's map open; outbox_end_event() closes it. */
struct writer *outbox_begin_event(struct outbox *outbox, nanoseconds time, const char *name);
void outbox_end_event(struct outbox *outbox);

/* Says how much of the writer's buffer the socket took, when offered all of it. */
void outbox_sent(struct outbox *outbox, size_t size);

/* Whether the backlog has passed the limit at which the client is dropped. */
bool outbox_overflows(const struct outbox *outbox);

/* Writes out what has merged, which has to happen before a player's tree goes away. */
void outbox_release_trees(struct outbox *outbox);

void outbox_finish(struct outbox *outbox);

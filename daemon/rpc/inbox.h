/* What has come from one client. A large message is walked in slices, and unpacked off the loop. */
#pragma once

#include "buffer.h"
#include "call_job.h"
#include "frame.h"
#include "reader.h"

struct inbox {
    struct service *service;
    struct buffer bytes;
    struct frame frame;
    size_t offered; /* how much of the bytes the frame has been shown */
    msgpack_zone zone;
    struct large_message *large; /* while there is one, it has the bytes */
};

enum inbox_state {
    INBOX_EMPTY, /* until more bytes come in */
    INBOX_BUSY,  /* ask again, once it is not unpacking */
    INBOX_MESSAGE,
    INBOX_BROKEN, /* there is no telling where the next message starts */
};

struct delivery {
    struct message message;
    const char *problem; /* NULL, or what is wrong with the message */
    enum frame_status status;
};

void inbox_init(struct inbox *inbox, struct service *service);
void inbox_finish(struct inbox *inbox);

/* Gives the same message until inbox_drop(). It lasts until either function is called again. */
enum inbox_state inbox_peek(struct inbox *inbox, struct delivery *out_delivery);
void inbox_drop(struct inbox *inbox);

/* Hands over the zone with the message's arrays and numbers, but not the bytes of its strings. */
void inbox_take_values(struct inbox *inbox, msgpack_zone *out_zone);

bool inbox_is_unpacking(const struct inbox *inbox);

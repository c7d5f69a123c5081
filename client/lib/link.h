/*
 * The connection to the daemon, as messages: it holds the bytes that wait to be sent, and cuts
 * those that have arrived into messages.
 */
#pragma once

#include "frame.h"
#include "reader.h"
#include "transport/transport.h"
#include "writer.h"

struct link {
    struct transport transport;
    bool has_drained; /* the socket was full and has taken more; whoever reads this resets it */
    struct writer output;
    struct buffer input;
    size_t offset; /* in the input, of the next message */
    struct frame frame;
    msgpack_zone zone;
    bool has_zone;
};

/* The link is to be finished even after a failure. */
bool link_init(struct link *link, interact_error **out_error);
void link_finish(struct link *link);

/* Takes over a channel, and forgets what was on its way over the last one. */
bool link_open(struct link *link, struct channel *channel, interact_error **out_error);

/* What has arrived stays in the input for the next poll. */
void link_close(struct link *link);

static inline bool link_is_open(const struct link *link)
{
    return link->transport.channel != NULL;
}

/* These two never wait. A failure of either closes the link. */
void link_send(struct link *link);
void link_receive(struct link *link);

/* Reads the next message, if all of it has arrived. It is valid until the next read. */
bool link_read(struct link *link, struct message *out_message);

/* After a read, these go on to the next message, and keep this one in the input or drop it. */
void link_keep(struct link *link);
void link_drop(struct link *link);

/* Goes back to the first message that was kept. */
void link_rewind(struct link *link);

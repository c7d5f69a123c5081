#include "link.h"

#include <assert.h>

#include "errors.h"

enum {
    READ_SIZE = 64 << 10,
    ZONE_CHUNK = 16 << 10,
};

bool link_init(struct link *link, interact_error **out_error)
{
    *link = (struct link){0};
    if (!transport_init(&link->transport, out_error))
        return false;
    link->has_zone = msgpack_zone_init(&link->zone, ZONE_CHUNK);
    if (!link->has_zone)
        return error_no_memory(out_error);
    return true;
}

void link_finish(struct link *link)
{
    link_send(link);
    transport_finish(&link->transport);
    if (link->has_zone)
        msgpack_zone_destroy(&link->zone);
    buffer_finish(&link->output.buffer);
    buffer_finish(&link->input);
}

bool link_open(struct link *link, struct channel *channel, interact_error **out_error)
{
    buffer_finish(&link->output.buffer);
    buffer_finish(&link->input);
    link->frame = (struct frame){0};
    link->offset = 0;
    return transport_open(&link->transport, channel, out_error);
}

void link_close(struct link *link)
{
    transport_close(&link->transport);
}

void link_send(struct link *link)
{
    struct buffer *output = &link->output.buffer;
    if (output->failed)
        link_close(link); /* memory ran out, so bytes of a message are missing */
    if (!link_is_open(link) || buffer_size(output) == 0)
        return;

    bool was_full = link->transport.is_full;
    size_t sent;
    if (!transport_send(&link->transport, buffer_bytes(output), buffer_size(output), &sent)) {
        link_receive(link); /* the daemon may have said why it hung up */
        link_close(link);
        return;
    }
    buffer_consume(output, sent);
    if (was_full && sent > 0)
        link->has_drained = true;
}

void link_receive(struct link *link)
{
    size_t received = READ_SIZE;
    while (link_is_open(link) && received == READ_SIZE) {
        char *room = buffer_reserve(&link->input, READ_SIZE);
        if (!room || !transport_receive(&link->transport, room, READ_SIZE, &received)) {
            link_close(link);
            return;
        }
        buffer_commit(&link->input, received);
    }
}

bool link_read(struct link *link, struct message *out_message)
{
    assert(link->offset <= buffer_size(&link->input));
    size_t available = buffer_size(&link->input) - link->offset;
    if (available == 0)
        return false;
    const char *bytes = buffer_bytes(&link->input) + link->offset;
    enum frame_status status = frame_scan(&link->frame, bytes, available);
    if (status == FRAME_PARTIAL)
        return false;
    msgpack_zone_clear(&link->zone);
    if (status == FRAME_COMPLETE) {
        const char *problem = message_read(bytes, link->frame.size, &link->zone, out_message);
        if (!problem)
            return true;
    }

    /* Either the other end is not our daemon, or memory has run out. */
    buffer_cut(&link->input, link->offset, available);
    link->frame = (struct frame){0};
    link_close(link);
    return false;
}

void link_keep(struct link *link)
{
    link->offset += link->frame.size;
    link->frame = (struct frame){0};
}

void link_drop(struct link *link)
{
    if (link->offset == 0)
        buffer_consume(&link->input, link->frame.size);
    else
        buffer_cut(&link->input, link->offset, link->frame.size);
    link->frame = (struct frame){0};
}

void link_rewind(struct link *link)
{
    if (link->offset > 0)
        link->frame = (struct frame){0};
    link->offset = 0;
}

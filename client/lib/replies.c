#include "replies.h"

#include "errors.h"

bool replies_reserve(struct replies *replies)
{
    return buffer_reserve(&replies->ids, sizeof(uint32_t)) != NULL;
}

void replies_expect(struct replies *replies, uint32_t id)
{
    buffer_append(&replies->ids, &id, sizeof id);
}

bool replies_are_expected(const struct replies *replies)
{
    return buffer_size(&replies->ids) > 0;
}

static uint32_t id_at(const struct buffer *ids, size_t offset)
{
    uint32_t id;
    memcpy(&id, ids->memory + ids->start + offset, sizeof id);
    return id;
}

/* Returns false if the id is not there. It is nearly always the first, and then nothing moves. */
static bool remove_id(struct buffer *ids, uint32_t id)
{
    for (size_t offset = 0; offset < buffer_size(ids); offset += sizeof id) {
        if (id_at(ids, offset) != id)
            continue;
        char *first = ids->memory + ids->start;
        memmove(first + sizeof id, first, offset);
        buffer_consume(ids, sizeof id);
        return true;
    }
    return false;
}

static interact_data *begin_reply(uint32_t id)
{
    interact_data *reply = event_data_create("reply");
    interact_data_add_integer(reply, "id", id);
    return reply;
}

void replies_hear(struct replies *replies, const struct message *response,
                  struct event_queue *events)
{
    if (!remove_id(&replies->ids, response->id))
        return;
    interact_data *reply = begin_reply(response->id);
    if (message_is_error(response))
        data_add_object(reply, "error", &response->error);
    else
        data_add_object(reply, "result", &response->result);
    events_push(events, reply);
}

void replies_fail_all(struct replies *replies, struct event_queue *events)
{
    for (size_t offset = 0; offset < buffer_size(&replies->ids); offset += sizeof(uint32_t)) {
        interact_data *reply = begin_reply(id_at(&replies->ids, offset));
        interact_data *error = interact_data_add_map(reply, "error");
        interact_data_add_text(error, "code", "disconnected");
        interact_data_add_text(error, "message", DISCONNECTED_MESSAGE);
        events_push(events, reply);
    }
    buffer_finish(&replies->ids);
}

void replies_finish(struct replies *replies)
{
    buffer_finish(&replies->ids);
}

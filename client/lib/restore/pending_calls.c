#include "pending_calls.h"

#include <assert.h>

/* Calls lie at any alignment in the queue, so they are copied out and in. */
static struct pending_call call_at(const struct pending_calls *calls, size_t offset)
{
    struct pending_call call;
    assert(offset + sizeof call <= buffer_size(&calls->queue));
    memcpy(&call, calls->queue.memory + calls->queue.start + offset, sizeof call);
    return call;
}

static void put_call(struct pending_calls *calls, size_t offset, const struct pending_call *call)
{
    memcpy(calls->queue.memory + calls->queue.start + offset, call, sizeof *call);
}

static const char *message_at(const struct pending_calls *calls, size_t offset)
{
    return buffer_bytes(&calls->queue) + offset + sizeof(struct pending_call);
}

static size_t size_in_queue(const struct pending_call *call)
{
    return sizeof *call + call->size;
}

bool pending_calls_add(struct pending_calls *calls, const struct pending_call *call,
                       const char *message)
{
    assert(call->declared->restore.when == WHEN_ANSWERED);
    if (!buffer_reserve(&calls->queue, size_in_queue(call))) {
        calls->queue.failed = false;
        return false;
    }
    buffer_append(&calls->queue, call, sizeof *call);
    buffer_append(&calls->queue, message, call->size);
    return true;
}

/* A call that failed with an earlier daemon was not sent to this one, so it is passed over. */
static bool find_unanswered(struct pending_calls *calls, struct pending_call *out_call)
{
    while (calls->answered < buffer_size(&calls->queue)) {
        *out_call = call_at(calls, calls->answered);
        if (!out_call->failed)
            return true;
        calls->answered += size_in_queue(out_call);
    }
    return false;
}

bool pending_calls_answer(struct pending_calls *calls, const struct message *response,
                          struct pending_call *out_call)
{
    if (!find_unanswered(calls, out_call) || out_call->id != response->id)
        return false;
    out_call->failed = message_is_error(response);
    put_call(calls, calls->answered, out_call);
    calls->answered += size_in_queue(out_call);
    return true;
}

const char *pending_calls_first(const struct pending_calls *calls, struct pending_call *out_call)
{
    *out_call = call_at(calls, 0);
    return message_at(calls, 0);
}

void pending_calls_drop_first(struct pending_calls *calls)
{
    struct pending_call call = call_at(calls, 0);
    buffer_consume(&calls->queue, size_in_queue(&call));
    if (calls->answered > 0)
        calls->answered -= size_in_queue(&call);
}

void pending_calls_forget_daemon(struct pending_calls *calls)
{
    size_t offset = 0;
    while (offset < buffer_size(&calls->queue)) {
        struct pending_call call = call_at(calls, offset);
        if (offset >= calls->answered && !call.silent)
            call.failed = true;
        call.silent = true;
        put_call(calls, offset, &call);
        offset += size_in_queue(&call);
    }
    calls->answered = 0;
}

void pending_calls_write(const struct pending_calls *calls, struct writer *writer)
{
    size_t offset = 0;
    while (offset < buffer_size(&calls->queue)) {
        struct pending_call call = call_at(calls, offset);
        if (!call.failed)
            buffer_append(&writer->buffer, message_at(calls, offset), call.size);
        offset += size_in_queue(&call);
    }
}

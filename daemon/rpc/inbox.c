#include "inbox.h"

#include "alloc.h"

enum {
    ZONE_CHUNK = 16 << 10, /* the first is kept, so a report that fits it allocates nothing */
    SLICE = 32 << 10,      /* bytes that the loop walks or unpacks at a time */
    MAX_COPIED = 256 << 10,
};

struct large_message {
    struct call_job job;
    struct buffer bytes; /* the inbox's */
    size_t size;
    msgpack_zone zone;
    struct delivery delivery;
};

static void init_zone(msgpack_zone *zone)
{
    if (!msgpack_zone_init(zone, ZONE_CHUNK))
        abort(); /* out of memory, as in alloc.h */
}

void inbox_init(struct inbox *inbox, struct service *service)
{
    *inbox = (struct inbox){.service = service};
    init_zone(&inbox->zone);
}

void inbox_finish(struct inbox *inbox)
{
    call_job_release((struct call_job *)inbox->large);
    buffer_finish(&inbox->bytes);
    msgpack_zone_destroy(&inbox->zone);
}

static bool unpack_large(struct call_job *job, struct failure *failure)
{
    struct large_message *large = (struct large_message *)job;
    large->delivery.problem = message_read(buffer_bytes(&large->bytes), large->size, &large->zone,
                                           &large->delivery.message);
    return true;
}

static void finish_large(struct call_job *job)
{
    struct large_message *large = (struct large_message *)job;
    buffer_finish(&large->bytes);
    msgpack_zone_destroy(&large->zone);
}

static void start_large(struct inbox *inbox)
{
    struct large_message *large = alloc_zeroed(1, sizeof *large);
    large->bytes = inbox->bytes;
    large->size = inbox->frame.size;
    init_zone(&large->zone);
    inbox->bytes = (struct buffer){0};
    inbox->large = large;
    large->job.service = inbox->service;
    large->job.work = unpack_large;
    large->job.finish = finish_large;
    call_job_start(&large->job);
}

enum inbox_state inbox_peek(struct inbox *inbox, struct delivery *out_delivery)
{
    msgpack_zone_clear(&inbox->zone);
    if (inbox_is_unpacking(inbox))
        return INBOX_BUSY;
    if (inbox->large) {
        *out_delivery = inbox->large->delivery;
        return INBOX_MESSAGE;
    }

    const char *bytes = buffer_bytes(&inbox->bytes);
    size_t size = buffer_size(&inbox->bytes);
    inbox->offered += SLICE;
    if (inbox->offered > size)
        inbox->offered = size;
    out_delivery->status = frame_scan(&inbox->frame, bytes, inbox->offered);
    if (out_delivery->status == FRAME_PARTIAL)
        return inbox->offered < size ? INBOX_BUSY : INBOX_EMPTY;
    if (out_delivery->status != FRAME_COMPLETE)
        return INBOX_BROKEN;
    if (inbox->frame.size > SLICE) {
        start_large(inbox);
        return INBOX_BUSY;
    }
    out_delivery->problem =
        message_read(bytes, inbox->frame.size, &inbox->zone, &out_delivery->message);
    return INBOX_MESSAGE;
}

/* A few bytes are copied, so that the large buffer is freed off the loop. */
static void take_back_rest(struct inbox *inbox, struct large_message *large)
{
    size_t rest = buffer_size(&large->bytes) - large->size;
    if (rest <= MAX_COPIED) {
        buffer_append(&inbox->bytes, buffer_bytes(&large->bytes) + large->size, rest);
        if (inbox->bytes.failed)
            abort(); /* out of memory, as in alloc.h */
        return;
    }
    inbox->bytes = large->bytes;
    large->bytes = (struct buffer){0};
    buffer_consume(&inbox->bytes, large->size);
}

void inbox_drop(struct inbox *inbox)
{
    struct large_message *large = inbox->large;
    if (large)
        take_back_rest(inbox, large);
    else if (buffer_size(&inbox->bytes) > 0)
        buffer_consume(&inbox->bytes, inbox->frame.size);
    call_job_release((struct call_job *)large);
    msgpack_zone_clear(&inbox->zone);
    inbox->large = NULL;
    inbox->frame = (struct frame){0};
    inbox->offered = 0;
}

void inbox_take_values(struct inbox *inbox, msgpack_zone *out_zone)
{
    msgpack_zone *zone = &inbox->zone;
    if (inbox->large)
        zone = &inbox->large->zone;
    *out_zone = *zone;
    init_zone(zone);
}

bool inbox_is_unpacking(const struct inbox *inbox)
{
    return inbox->large && call_job_is_pending(&inbox->large->job);
}

#include "inbox.h"

#include "alloc.h"

enum {
    ZONE_CHUNK = 16 << 10, /* the first is kept, so a report that fits it allocates nothing */
    SLICE = 32 << 10,      /* bytes that the loop walks or unpacks at a time */
    MAX_COPIED = 256 << 10,
};

struct bulk {
    struct errand errand;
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

void inbox_init(struct inbox *inbox, struct job_queue *jobs)
{
    *inbox = (struct inbox){.jobs = jobs};
    init_zone(&inbox->zone);
}

void inbox_finish(struct inbox *inbox)
{
    errand_release((struct errand *)inbox->bulk);
    buffer_finish(&inbox->bytes);
    msgpack_zone_destroy(&inbox->zone);
}

static void unpack_bulk(struct job *job)
{
    struct bulk *bulk = (struct bulk *)job;
    bulk->delivery.problem =
        message_read(buffer_bytes(&bulk->bytes), bulk->size, &bulk->zone, &bulk->delivery.message);
}

static void destroy_bulk(void *data)
{
    struct bulk *bulk = data;
    buffer_finish(&bulk->bytes);
    msgpack_zone_destroy(&bulk->zone);
    free(bulk);
}

static void start_bulk(struct inbox *inbox)
{
    struct bulk *bulk = alloc_zeroed(1, sizeof *bulk);
    bulk->bytes = inbox->bytes;
    bulk->size = inbox->frame.size;
    init_zone(&bulk->zone);
    inbox->bytes = (struct buffer){0};
    inbox->bulk = bulk;
    errand_start(&bulk->errand, inbox->jobs, unpack_bulk, destroy_bulk);
}

enum inbox_state inbox_peek(struct inbox *inbox, struct delivery *out_delivery)
{
    msgpack_zone_clear(&inbox->zone);
    if (inbox->bulk) {
        if (inbox->bulk->errand.done)
            *out_delivery = inbox->bulk->delivery;
        return inbox->bulk->errand.done ? INBOX_MESSAGE : INBOX_BUSY;
    }

    const char *bytes = buffer_bytes(&inbox->bytes);
    size_t size = buffer_size(&inbox->bytes);
    inbox->offered = size - inbox->offered > SLICE ? inbox->offered + SLICE : size;
    out_delivery->status = frame_scan(&inbox->frame, bytes, inbox->offered);
    if (out_delivery->status == FRAME_PARTIAL)
        return inbox->offered < size ? INBOX_BUSY : INBOX_EMPTY;
    if (out_delivery->status != FRAME_COMPLETE)
        return INBOX_BROKEN;
    if (inbox->frame.size > SLICE) {
        start_bulk(inbox);
        return INBOX_BUSY;
    }
    out_delivery->problem =
        message_read(bytes, inbox->frame.size, &inbox->zone, &out_delivery->message);
    return INBOX_MESSAGE;
}

/* A few bytes are copied, so that the large buffer is freed off the loop. */
static void take_back_rest(struct inbox *inbox, struct bulk *bulk)
{
    size_t rest = buffer_size(&bulk->bytes) - bulk->size;
    if (rest <= MAX_COPIED) {
        buffer_append(&inbox->bytes, buffer_bytes(&bulk->bytes) + bulk->size, rest);
        if (inbox->bytes.failed)
            abort(); /* out of memory, as in alloc.h */
        return;
    }
    inbox->bytes = bulk->bytes;
    bulk->bytes = (struct buffer){0};
    buffer_consume(&inbox->bytes, bulk->size);
}

void inbox_drop(struct inbox *inbox)
{
    struct bulk *bulk = inbox->bulk;
    if (bulk)
        take_back_rest(inbox, bulk);
    else if (buffer_size(&inbox->bytes) > 0)
        buffer_consume(&inbox->bytes, inbox->frame.size);
    errand_release((struct errand *)bulk);
    msgpack_zone_clear(&inbox->zone);
    inbox->bulk = NULL;
    inbox->frame = (struct frame){0};
    inbox->offered = 0;
}

void inbox_take_values(struct inbox *inbox, msgpack_zone *out_zone)
{
    msgpack_zone *zone = inbox->bulk ? &inbox->bulk->zone : &inbox->zone;
    *out_zone = *zone;
    init_zone(zone);
}

bool inbox_is_unpacking(const struct inbox *inbox)
{
    return inbox->bulk && !inbox->bulk->errand.done;
}

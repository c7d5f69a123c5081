/* The stand-in of libinteract-embedded: a channel that leads into the core, through the guard. */
#include <math.h>
#include <stdlib.h>

#include "core.h"
#include "errors.h"
#include "guard.h"
#include "report_message.h"
#include "transport/stand_in.h"
#include "transport/system.h"

enum {
    MAX_FAILURES = 16, /* since the memory of a core that has failed cannot be freed */
};

struct stand_in {
    struct channel channel; /* first, so that a pointer to it is one to this */
    struct core *core;      /* NULL while none runs */
    unsigned failures;
    char last_words[LAST_WORDS_SIZE];
};

_Static_assert(offsetof(struct stand_in, channel) == 0, "the channel is cast to its stand-in");

/* One call into the core. */
struct transfer {
    struct stand_in *stand_in;
    const char *bytes;
    char *room;
    size_t size; /* of either; after a read, how much has come */
    const struct message *message;
    bool is_taken; /* the message */
};

const bool stand_in_is_instant = true;

static nanoseconds now(void)
{
    return (nanoseconds)(system_now() * SECOND);
}

/* Returns false if the core has failed, now or before. */
static bool enter_core(void (*work)(void *transfer), struct transfer *transfer)
{
    struct stand_in *stand_in = transfer->stand_in;
    if (!guard_run(work, transfer, stand_in->last_words)) {
        stand_in->core = NULL;
        stand_in->failures++;
    }
    if (!stand_in->core)
        return false;
    nanoseconds due = core_due(stand_in->core);
    stand_in->channel.due = INFINITY;
    if (due != NEVER)
        stand_in->channel.due = to_seconds(due);
    return true;
}

static void do_create(void *data)
{
    const struct transfer *transfer = data;
    transfer->stand_in->core = core_create();
}

static void do_write(void *data)
{
    const struct transfer *transfer = data;
    core_write(transfer->stand_in->core, transfer->bytes, transfer->size, now());
}

static void do_take(void *data)
{
    struct transfer *transfer = data;
    transfer->is_taken = core_take_message(transfer->stand_in->core, transfer->message, now());
}

static void do_read(void *data)
{
    struct transfer *transfer = data;
    transfer->size = core_read(transfer->stand_in->core, transfer->room, transfer->size, now());
}

static void do_destroy(void *data)
{
    const struct transfer *transfer = data;
    core_destroy(transfer->stand_in->core, now());
    transfer->stand_in->core = NULL;
}

static bool send_bytes(struct channel *channel, const char *bytes, size_t size, size_t *out_sent)
{
    struct transfer transfer = {(struct stand_in *)channel, .bytes = bytes, .size = size};
    *out_sent = size;
    return transfer.stand_in->core && enter_core(do_write, &transfer);
}

static bool hand_over(struct channel *channel, const struct report *report, double time)
{
    struct report_message built;
    report_message_init(&built, report, time);
    struct transfer transfer = {(struct stand_in *)channel, .message = &built.message};
    return transfer.stand_in->core && enter_core(do_take, &transfer) && transfer.is_taken;
}

static bool receive(struct channel *channel, char *room, size_t size, size_t *out_received)
{
    struct transfer transfer = {(struct stand_in *)channel, .size = size};
    transfer.room = room;
    *out_received = 0;
    const struct core *core = transfer.stand_in->core;
    if (!core || core_has_hung_up(core) || !enter_core(do_read, &transfer))
        return false;
    *out_received = transfer.size;
    return true;
}

static void destroy(struct channel *channel)
{
    struct transfer transfer = {.stand_in = (struct stand_in *)channel};
    if (transfer.stand_in->core)
        enter_core(do_destroy, &transfer);
}

struct stand_in *stand_in_create(const interact_options *options)
{
    static const struct channel_functions functions = {send_bytes, receive, NULL, hand_over,
                                                       destroy};
    struct stand_in *stand_in = malloc(sizeof *stand_in);
    if (stand_in)
        *stand_in = (struct stand_in){.channel = {.functions = &functions, .fd = -1}};
    return stand_in;
}

void stand_in_destroy(struct stand_in *stand_in)
{
    free(stand_in);
}

struct channel *stand_in_start(struct stand_in *stand_in, interact_error **out_error)
{
    stand_in->last_words[0] = '\0';
    struct transfer transfer = {.stand_in = stand_in};
    if (stand_in->failures < MAX_FAILURES && enter_core(do_create, &transfer))
        return &stand_in->channel;
    error_no_memory(out_error);
    return NULL;
}

bool stand_in_has_ended(struct stand_in *stand_in, bool is_overdue)
{
    return stand_in->core == NULL;
}

const char *stand_in_last_words(struct stand_in *stand_in)
{
    return stand_in->last_words;
}

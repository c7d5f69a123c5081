/* A client's bytes into the daemon. What comes out must be well-formed messages. */
#include <stdlib.h>

#include "core.h"
#include "frame.h"
#include "fuzz.h"

enum {
    MAX_TURNS = 400, /* an hour on a manual clock is slow, and no finding */
};

static void take_output(struct core *core, struct connection *connection)
{
    const struct buffer *output = connection_output(connection);
    for (size_t offset = 0; offset < buffer_size(output);) {
        struct frame frame = {0};
        if (frame_scan(&frame, buffer_bytes(output) + offset, buffer_size(output) - offset) !=
            FRAME_COMPLETE)
            abort();
        offset += frame.size;
    }
    connection_sent(connection, buffer_size(output), core->now);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct core *core = core_create();
    struct connection *connection = core_connect(core);
    buffer_append(connection_input(connection), bytes, size);
    for (int turn = 0; turn < MAX_TURNS; turn++) {
        enum connection_state state = connection_work(connection, core->now);
        core->now += MILLISECOND;
        core_tick(core);
        take_output(core, connection);
        if (!core_run_job(core, 0) && state != CONNECTION_BUSY && state != CONNECTION_WAITING)
            break;
    }
    connection_destroy(connection, core->now);
    core_destroy(core);
    return 0;
}

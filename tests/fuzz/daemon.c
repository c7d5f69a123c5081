/*
 * A client's bytes into the daemon. What comes out must be well-formed messages. From a sandbox,
 * the same bytes must also share no device, and change no file but its own games'.
 */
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

static void check_nothing_is_shared(const struct service *service)
{
    for (size_t i = 0; i < service->device_count; i++) {
        if (service_device_is_public(service, service->devices[i]))
            abort();
    }
}

static void feed(const uint8_t *bytes, size_t size, bool is_sandboxed)
{
    struct core *core = core_create();
    struct connection *connection = core_connect(core);
    core->is_for_sandbox = is_sandboxed;
    if (is_sandboxed)
        connection_confine(connection, "sandbox");
    buffer_append(connection_input(connection), bytes, size);
    for (int turn = 0; turn < MAX_TURNS; turn++) {
        enum connection_state state = connection_work(connection, core->now);
        core->now += MILLISECOND;
        core_tick(core);
        take_output(core, connection);
        if (is_sandboxed)
            check_nothing_is_shared(&core->service);
        if (!core_run_job(core, 0) && state != CONNECTION_BUSY && state != CONNECTION_WAITING)
            break;
    }
    connection_destroy(connection, core->now);
    core_destroy(core);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    feed(bytes, size, false);
    feed(bytes, size, true);
    return 0;
}

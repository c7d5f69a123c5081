/* What a client uses to tell a quiet daemon from one that hangs. */
#include <math.h>

#include "method_tables.h"

static bool has_input_past(const struct device *device, double threshold)
{
    for (size_t i = 0; i < device->device_class->input_count; i++) {
        enum value_type type = device->device_class->inputs[i].type;
        bool has_level = type == VALUE_AXIS || type == VALUE_BUTTON;
        if (has_level && fabs(device->inputs[i].value.numbers[0]) > threshold)
            return true;
    }
    return false;
}

/*
 * True if a cursor has a position and nothing else is pushed. A client cannot see the difference
 * between an action that follows a parked cursor and one that follows a held stick.
 */
static bool is_only_pointing(const struct session *session)
{
    bool is_pointing = false;
    for (size_t i = 0; i < session->assignment.count; i++) {
        const struct placement *placement = &session->assignment.placements[i];
        const struct device *device = placement->device;
        /* A session is to learn nothing about a device that it may not hear. */
        if (!placement->players || !device_is_personal(device) || !session_may_use(session, device))
            continue;
        if (strcmp(device->device_class->name, "cursor") == 0)
            is_pointing |= has_input_past(device, 0);
        else if (has_input_past(device, PROTOCOL_DRIFT))
            return false;
    }
    return is_pointing;
}

static bool ping(struct call *call)
{
    call->connection->has_pinged = true;
    writer_begin_map(call->result, NULL);
    writer_bool(call->result, "only_pointing", call->session && is_only_pointing(call->session));
    writer_end(call->result);
    return true;
}

const struct method ping_methods[] = {
    {"ping", ping},
    {0},
};

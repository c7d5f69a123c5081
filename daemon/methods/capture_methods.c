/* binding.capture, the one method whose reply may come after those of later calls. */
#include "method_tables.h"

static const double LONGEST_CAPTURE_TIMEOUT = 3600; /* seconds */

static bool read_type(const char *name, enum value_type *out_type, struct failure *failure)
{
    if (value_type_parse(name, out_type) && value_width(*out_type) > 0 &&
        value_width(*out_type) <= 2)
        return true;
    return fail(failure, FAILURE_INVALID,
                "\"type\" must be one of: button, axis, vec2, delta, delta2");
}

static bool binding_capture(struct call *call)
{
    struct player *player = call_player(call);
    const char *class_name = parameters_text(call->parameters, "class");
    const char *type_name = parameters_text(call->parameters, "type");
    double timeout = parameters_number(call->parameters, "timeout");
    struct capture_request request = {
        .ignores_remaps = !parameters_bool(call->parameters, "remaps"),
        .typed = type_name != NULL,
    };
    if (class_name) {
        request.device_class = device_class_find(class_name, call->failure);
        if (!request.device_class)
            return false;
    }
    if (type_name && !read_type(type_name, &request.type, call->failure))
        return false;
    if (timeout <= 0 || timeout > LONGEST_CAPTURE_TIMEOUT)
        return fail(call->failure, FAILURE_INVALID,
                    "\"timeout\" must be above 0 and up to %g seconds", LONGEST_CAPTURE_TIMEOUT);
    if (!call->session->focused)
        return fail(call->failure, FAILURE_INVALID,
                    "a session without focus hears nothing to capture");

    request.deadline = from_seconds(timeout);
    session_capture(call->session, player, request, call->now);
    call->connection->captures[player->number - 1] = call->connection->ticket;
    call->connection->ticket.wants_reply = false;
    return true;
}

const struct method capture_methods[] = {
    {"binding.capture", binding_capture},
    {0},
};

/* binding.capture, the one method whose reply may come after those of later calls. */
#include "call.h"

static const double DEFAULT_CAPTURE_TIMEOUT = 10; /* seconds */
static const double LONGEST_CAPTURE_TIMEOUT = 3600;

static bool binding_capture(struct call *call)
{
    struct player *player = call_player(call);
    const char *class_name = parameters_text(call->parameters, "class", MAX_NAME);
    const char *type_name = parameters_text(call->parameters, "type", MAX_NAME);
    double timeout = parameters_number(call->parameters, "timeout", DEFAULT_CAPTURE_TIMEOUT);
    struct capture_request request = {
        .ignores_remaps = !parameters_bool(call->parameters, "remaps", true),
        .typed = type_name != NULL,
    };
    if (!parameters_check(call->parameters) ||
        (class_name && !(request.device_class = device_class_find(class_name, call->failure))))
        return false;
    if (type_name && (!value_type_parse(type_name, &request.type) ||
                      value_width(request.type) == 0 || value_width(request.type) > 2))
        return fail(call->failure, FAILURE_INVALID,
                    "\"type\" must be one of: button, axis, vec2, delta, delta2");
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
    {"binding.capture", binding_capture, NEEDS_SESSION},
    {0},
};

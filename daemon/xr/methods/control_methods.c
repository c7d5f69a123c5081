/* The methods by which the game itself moves its controls. */
#include "alloc.h"
#include "xr_method_tables.h"
#include "xr_session.h"

static bool set_control(struct call *call)
{
    struct xr_session *xr = xr_session_of(call->session);
    const char *name = parameters_text(call->parameters, "action");
    bool lets_go = parameters_bool(call->parameters, "let_go");
    if (!lets_go && !parameters_require(call->parameters, "value"))
        return false;
    if (lets_go && parameters_has(call->parameters, "value"))
        return fail(call->failure, FAILURE_INVALID, "give \"value\" or \"let_go\", not both");
    struct request request = {lets_go ? REQUEST_LET_GO : REQUEST_GO_TO,
                              parameters_number(call->parameters, "value")};
    session_catch_up(call->session, call->now);
    if (!controls_ask(xr->controls, name, request, call->session->context.time, call->failure))
        return false;
    xr_session_follow_controls(xr);
    return true;
}

static bool read_values(struct call *call, const msgpack_object_map *map, const char **out_names,
                        double *out_values)
{
    for (uint32_t i = 0; i < map->size; i++) {
        const msgpack_object_kv *pair = &map->ptr[i];
        out_names[i] = NULL;
        if (pair->key.via.str.size <= MAX_CHANNEL_NAME)
            out_names[i] = object_to_text(&pair->key, call->parameters->zone);
        if (!out_names[i] || !*out_names[i])
            return fail(call->failure, FAILURE_INVALID,
                        "the keys of \"values\" must be names in UTF-8, of 1 to %d bytes",
                        MAX_CHANNEL_NAME);
        if (!object_to_number(&pair->val, &out_values[i]) || !isfinite(out_values[i]))
            return fail(call->failure, FAILURE_INVALID,
                        "the value of \"%s\" must be a finite number", out_names[i]);
    }
    return true;
}

static bool restore_controls(struct call *call)
{
    struct xr_session *xr = xr_session_of(call->session);
    const msgpack_object_map *map = parameters_map(call->parameters, "values");
    const char **names = alloc_zeroed(map->size, sizeof *names);
    double *values = alloc_zeroed(map->size, sizeof *values);
    session_catch_up(call->session, call->now);
    bool restored = read_values(call, map, names, values) &&
                    controls_restore(xr->controls, names, values, map->size,
                                     call->session->context.time, call->failure);
    if (restored)
        xr_session_advance(call->session);
    free(names);
    free(values);
    return restored;
}

static bool follow_controls(struct call *call)
{
    call->connection->follows_controls = true;
    return true;
}

const struct method control_methods[] = {
    {"control.set", set_control},
    {"control.restore", restore_controls},
    {"control.follow", follow_controls},
    {0},
};

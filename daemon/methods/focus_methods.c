/* What a client says about its focus, and what the service tells of it. */
#include "call.h"
#include "sandbox_policy.h"

static const char *const scope_names[] = {
    [SCOPE_OWN] = "own",
    [SCOPE_CHILDREN] = "children",
    [SCOPE_NONE] = "none",
    [SCOPE_ANYWHERE] = "anywhere",
    NULL,
};

static const char *const state_names[] = {
    [FOCUS_UNKNOWN] = "unknown",
    [FOCUS_KNOWN] = "known",
    [FOCUS_GRABBED] = "grabbed",
    [FOCUS_LOCKED] = "locked",
};

static const char *const place_names[] = {
    [PLACE_UNKNOWN] = "unknown",
    [PLACE_NO_WINDOW] = "no window",
    [PLACE_TERMINAL_BACKGROUND] = "background job",
    [PLACE_TERMINAL_FOREGROUND] = "focused terminal",
    [PLACE_UNFOCUSED_WINDOW] = "background window",
    [PLACE_FOCUSED_WINDOW] = "focused window",
};

void write_desktop(struct writer *result, const struct service *service)
{
    const struct desktop_summary *desktop = &service->desktop;
    if (service->desktop_holders == 0)
        return;
    writer_begin_map(result, "focus");
    writer_text(result, "state", state_names[desktop->state]);
    if (desktop->source)
        writer_text(result, "source", desktop->source);
    if (desktop->pid)
        writer_integer(result, "pid", desktop->pid);
    if (*desktop->program)
        writer_text(result, "program", desktop->program);
    writer_end(result);
}

void write_session_focus(struct writer *result, const struct session *session)
{
    static const struct {
        const char *name;
        unsigned kinds;
    } kinds[] = {{"keyboard", BACKEND_DESK_INPUT}, {"pads", PADS_INPUT}, {"xr", XR_INPUT}};
    writer_bool(result, "focused", focus_is_held(&session->facts));
    writer_integer(result, "pid", session->process.pid);
    writer_text(result, "place", place_names[session->facts.location.place]);
    writer_begin_list(result, "hears");
    for (size_t i = 0; !session->manual_clock && i < sizeof kinds / sizeof kinds[0]; i++) {
        if (session->context.heard & kinds[i].kinds)
            writer_text(result, NULL, kinds[i].name);
    }
    writer_end(result);
}

static bool session_focus(struct call *call)
{
    parameters_require(call->parameters, "focused");
    bool focused = parameters_bool(call->parameters, "focused", true);
    if (!parameters_check(call->parameters))
        return false;
    call->session->facts.claims_focus = focused;
    service_follow_focus(call->service);
    return true;
}

static bool session_headset(struct call *call)
{
    static const char *const names[] = {
        [HEADSET_UNSAID] = "none",
        [HEADSET_FOCUSED] = "focused",
        [HEADSET_UNFOCUSED] = "unfocused",
        NULL,
    };
    parameters_require(call->parameters, "state");
    enum headset_focus state =
        (enum headset_focus)parameters_choice(call->parameters, "state", names);
    if (!parameters_check(call->parameters))
        return false;
    call->session->facts.headset = state;
    if (call->session->process.is_sandboxed)
        service_follow_dominance(call->service, call->now);
    service_follow_focus(call->service);
    return true;
}

static bool session_keys(struct call *call)
{
    parameters_require(call->parameters, "scope");
    enum key_scope scope =
        (enum key_scope)parameters_choice(call->parameters, "scope", scope_names);
    if (!parameters_check(call->parameters))
        return false;
    if (scope == SCOPE_ANYWHERE && sandbox_forbids(call, "hear the keys of other windows"))
        return false;
    call->session->facts.scope = scope;
    service_locate(call->service, call->session, call->now);
    service_follow_focus(call->service);
    return true;
}

static bool display_offer(struct call *call)
{
    struct display_offer offer = {.pid = call->connection->process.pid};
    offer.display = parameters_text(call->parameters, "display", MAX_NAME);
    offer.authority = parameters_text(call->parameters, "authority", MAX_PATH_LENGTH);
    offer.wayland = parameters_text(call->parameters, "wayland", MAX_PATH_LENGTH);
    if (!offer.wayland)
        parameters_require(call->parameters, "display");
    if (!parameters_check(call->parameters))
        return false;
    /* A display of the sandbox's own making could type into every other game. */
    if (!call->connection->process.is_sandboxed)
        call->service->host.offer_display(call->service->host.data, &offer);
    return true;
}

const struct method focus_methods[] = {
    {"session.focus", session_focus, NEEDS_SESSION},
    {"session.headset", session_headset, NEEDS_SESSION},
    {"session.keys", session_keys, NEEDS_SESSION},
    {"display.offer", display_offer, 0},
    {0},
};

/* What a client says about its focus. */
#include "method_tables.h"
#include "sandbox_policy.h"

static const char *const scope_names[] = {
    [SCOPE_OWN] = "own",
    [SCOPE_CHILDREN] = "children",
    [SCOPE_NONE] = "none",
    [SCOPE_ANYWHERE] = "anywhere",
    NULL,
};

static bool session_focus(struct call *call)
{
    bool focused = parameters_bool(call->parameters, "focused");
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
    enum headset_focus state =
        (enum headset_focus)parameters_choice(call->parameters, "state", names);
    call->session->facts.headset = state;
    if (call->session->process.is_sandboxed)
        service_follow_dominance(call->service, call->now);
    service_follow_focus(call->service);
    return true;
}

static bool session_keys(struct call *call)
{
    enum key_scope scope =
        (enum key_scope)parameters_choice(call->parameters, "scope", scope_names);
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
    offer.display = parameters_text(call->parameters, "display");
    offer.authority = parameters_text(call->parameters, "authority");
    offer.wayland = parameters_text(call->parameters, "wayland");
    if (!offer.wayland && !parameters_require(call->parameters, "display"))
        return false;
    /* A display of the sandbox's own making could type into every other game. */
    if (!call->connection->process.is_sandboxed)
        call->service->host.offer_display(call->service->host.data, &offer);
    return true;
}

const struct method focus_methods[] = {
    {"session.focus", session_focus},
    {"session.headset", session_headset},
    {"session.keys", session_keys},
    {"display.offer", display_offer},
    {0},
};

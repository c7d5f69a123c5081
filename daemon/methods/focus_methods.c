/* What a client says about its window: its focus, its keys, and whether the player types in it. */
#include "alloc.h"
#include "method_tables.h"
#include "sandbox_policy.h"
#include "utf8.h"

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
    call->session->facts.claims_for_window = parameters_bool(call->parameters, "window");
    service_follow_focus(call->service);
    return true;
}

static bool session_typing(struct call *call)
{
    double seconds = parameters_number(call->parameters, "time");
    nanoseconds time = call->now;
    if (seconds > 0 && seconds < to_seconds(call->now))
        time = from_seconds(seconds);
    session_set_typing(call->session, parameters_bool(call->parameters, "typing"), time);
    return true;
}

static bool is_key_label(const char *text)
{
    if (!text || !*text || strlen(text) >= KEY_LABEL_SIZE)
        return false;
    for (; *text; text++) {
        if (utf8_control_length(text) > 0)
            return false;
    }
    return true;
}

static bool read_window_key(struct call *call, const msgpack_object_kv *pair,
                            struct window_key *out_key)
{
    const struct device_class *keyboard = device_class_find("keyboard", NULL);
    msgpack_object_str name = pair->key.via.str;
    uint16_t index = input_find(keyboard, name.ptr, name.size, call->failure);
    if (index == INPUT_NONE)
        return false;
    out_key->key = &keyboard->inputs[index];
    const char *label = object_to_text(&pair->val, call->parameters->zone);
    if (!is_key_label(label))
        return fail(
            call->failure, FAILURE_INVALID,
            "the label of \"%s\" must be a text of 1 to %d bytes without control characters",
            out_key->key->name, KEY_LABEL_SIZE - 1);
    memcpy(out_key->label, label, strlen(label) + 1);
    return true;
}

static bool session_layout(struct call *call)
{
    const msgpack_object_map *labels = parameters_map(call->parameters, "labels");
    struct window_key *keys = alloc_zeroed(labels->size + 1, sizeof *keys);
    for (uint32_t i = 0; i < labels->size; i++) {
        if (!read_window_key(call, &labels->ptr[i], &keys[i])) {
            free(keys);
            return false;
        }
    }
    session_set_window_keys(call->session, keys);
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
    {"session.typing", session_typing},
    {"session.layout", session_layout},
    {"session.headset", session_headset},
    {"session.keys", session_keys},
    {"display.offer", display_offer},
    {0},
};

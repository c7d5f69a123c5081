#include "saved_calls.h"

#include "replacing.h"

#include <assert.h>
#include <stdlib.h>

enum {
    MAX_OF_A_METHOD = 2048, /* more than the daemon would take of any; older ones are forgotten */
};

struct saved_call *saved_call_create(const struct method_declaration *declared,
                                     interact_data *parameters)
{
    if (!parameters)
        return NULL;
    struct saved_call *call = malloc(sizeof *call);
    if (!call) {
        interact_data_destroy(parameters);
        return NULL;
    }
    if (declared->restore.unsaved_value)
        data_remove((interact_data *)interact_data_get(parameters, "values"),
                    declared->restore.unsaved_value);
    *call = (struct saved_call){.declared = declared, .parameters = parameters};
    return call;
}

void saved_call_destroy(struct saved_call *call)
{
    if (!call)
        return;
    interact_data_destroy(call->parameters);
    free(call);
}

static void remove_call(struct saved_call **link)
{
    struct saved_call *call = *link;
    *link = call->next;
    saved_call_destroy(call);
}

static bool replaces(const struct saved_call *newer, struct saved_call *older)
{
    const struct method_declaration *declared = newer->declared;
    bool is_candidate = older->declared == declared;
    if (declared->restore.how == HOW_CANCEL)
        is_candidate = strcmp(older->declared->name, declared->restore.cancels) == 0;
    return is_candidate && restore_replaces(newer, older);
}

void saved_calls_add(struct saved_calls *calls, struct saved_call *call)
{
    assert(!call->next);
    size_t count = 0;
    struct saved_call **oldest = NULL;
    struct saved_call **link = &calls->first;
    while (*link) {
        if (replaces(call, *link)) {
            remove_call(link);
            continue;
        }
        if ((*link)->declared == call->declared) {
            count++;
            if (!oldest)
                oldest = link;
        }
        link = &(*link)->next;
    }
    if (call->declared->restore.phase == PHASE_NONE) {
        saved_call_destroy(call);
        return;
    }
    *link = call;
    if (count == MAX_OF_A_METHOD)
        remove_call(oldest);
}

struct saved_call *saved_calls_find_replaced(struct saved_calls *calls,
                                             const struct saved_call *newer)
{
    struct saved_call *older = calls->first;
    while (older && !replaces(newer, older))
        older = older->next;
    return older;
}

bool saved_calls_have_fallback(const struct saved_calls *calls, const char *device)
{
    for (const struct saved_call *call = calls->first; call; call = call->next) {
        if (strcmp(call->declared->name, "device.add") != 0)
            continue;
        if (strcmp(data_text_of(call->parameters, "device"), device) == 0)
            return interact_data_bool(interact_data_get(call->parameters, "fallback"));
    }
    return false;
}

/* A forwarded pad comes before the session, so that its player is known when that opens. */
static enum restore_phase phase_of(const struct saved_call *call)
{
    bool is_pad = strcmp(call->declared->name, "device.add") == 0 &&
                  strcmp(data_text_of(call->parameters, "class"), "gamepad") == 0;
    if (is_pad && interact_data_bool(interact_data_get(call->parameters, "fallback")) &&
        !interact_data_get(call->parameters, "part_of"))
        return PHASE_ASSIGNMENT;
    return call->declared->restore.phase;
}

void saved_calls_write(const struct saved_calls *calls, enum restore_phase phase,
                       struct writer *writer)
{
    for (const struct saved_call *call = calls->first; call; call = call->next) {
        if (phase_of(call) != phase)
            continue;
        writer_begin_notification(writer, call->declared->name);
        data_write(writer, call->parameters);
    }
}

void saved_calls_finish(struct saved_calls *calls)
{
    while (calls->first)
        remove_call(&calls->first);
}

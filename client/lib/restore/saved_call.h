/* One call that the library keeps, to repeat it after a reconnection. They form a list. */
#pragma once

#include "data.h"
#include "protocol_methods.h"

struct saved_call {
    struct saved_call *next;
    const struct method_declaration *declared;
    interact_data *parameters;
    bool accepted; /* the daemon is known not to have refused it */
};

/* Returns the first call of a phase from `call` on, which may be NULL; or NULL. */
static inline const struct saved_call *saved_call_next_in_phase(const struct saved_call *call,
                                                                enum restore_phase phase)
{
    while (call && call->declared->restore.phase != phase)
        call = call->next;
    return call;
}

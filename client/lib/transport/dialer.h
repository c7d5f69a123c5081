/* Gets a client its channel: to the service, to its stand-in, or the one that the game gave. */
#pragma once

#include "stand_in.h"
#include "system.h"

struct dialer {
    struct service_address address;
    int given;                 /* the game's own connection, which is then the only one; else -1 */
    struct stand_in *stand_in; /* NULL if the game allows none */
    bool is_on_stand_in;       /* the last channel that the client has taken leads there */
};

/* The dialer is to be finished even after a failure. */
bool dialer_init(struct dialer *dialer, const interact_options *options,
                 interact_error **out_error);

/* Call once the connection is closed. Waits up to a second for the stand-in. */
void dialer_finish(struct dialer *dialer);

/* These return NULL on failure, and never wait. The first tries the service, then the stand-in. */
struct channel *dialer_connect(struct dialer *dialer, interact_error **out_error);
struct channel *dialer_start_stand_in(struct dialer *dialer, interact_error **out_error);

/* Makes the error for a lost connection, with its cause if that is known. Returns false. */
bool dialer_explain_loss(const struct dialer *dialer, interact_error **out_error);

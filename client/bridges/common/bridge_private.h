/* A running bridge, for the files of this folder. */
#pragma once

#include "bridge.h"
#include "outage.h"

struct bridge {
    const struct bridge_program *program;
    void *data;
    interact_client *client; /* NULL until the service has been reached */
    interact_data *report;   /* the one that is being filled */
    struct outage outage;
    int signals; /* a signalfd */
    bool stopping;
};

/* Returns the exit status. `socket_path` is NULL for the usual one. */
int bridge_run(const struct bridge_program *program, void *data, const char *socket_path);

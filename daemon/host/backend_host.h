/*
 * Implements the functions that backend.h promises to backends and desktops. Each of them gets a
 * link of its own, through which the daemon knows who is calling.
 */
#pragma once

#include "loop.h"

struct backend_link {
    struct backend_host functions; /* first, so that a pointer to it is one to the link */
    struct host *host;
    struct device_source source;
    const struct backend *backend; /* NULL in the link of a desktop */
    void *state;                   /* NULL unless the backend has started */
};

void backend_link_init(struct backend_link *link, struct host *host, const char *name, int rank);

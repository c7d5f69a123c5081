/* What a player's layers come to. Working it out touches nothing else, so a job can do it. */
#pragma once

#include "binding_table.h"
#include "device_rules.h"
#include "remap.h"

/* Set the layers and leave the rest zero. */
struct wiring {
    struct layers layers;
    struct remap *remap;
    struct binding_table table;
    char key_layout[MAX_NAME + 1]; /* that interactd.ini names, else empty */
};

/* `service_file` is interactd.ini, or NULL. Bad lines are left out, and added to the problems. */
void wiring_work_out(struct wiring *wiring, const struct action_list *actions,
                     struct settings *service_file, struct problems *problems);

/* The one part that a script can need before it has declared its actions. */
void wiring_read_key_layout(struct wiring *wiring, const struct settings *service_file);

void wiring_finish(struct wiring *wiring);

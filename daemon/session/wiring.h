/* What a player's layers come to. Working it out touches nothing else, so a job can do it. */
#pragma once

#include "binding_table.h"
#include "device_rules.h"
#include "patterns.h"
#include "remap.h"

/* Set the layers and leave the rest zero. */
struct wiring {
    struct layers layers;
    struct remap *remap;
    struct binding_table table;
    struct patterns patterns;
    double haptic_strength;
    bool allows_lights;
    bool keeps_pads;               /* in the background */
    char key_layout[MAX_NAME + 1]; /* that interactd.ini names, else empty */
};

/*
 * It takes two steps, since a script can need the first before it has declared its actions.
 * `service_file` is interactd.ini, or NULL. Bad lines are left out, and added to the problems.
 */
void wiring_read_settings(struct wiring *wiring, const struct settings *service_file,
                          struct problems *problems);
void wiring_bind(struct wiring *wiring, const struct action_list *actions,
                 struct settings *service_file, struct problems *problems);

/* Adds what is wrong with the layers, without keeping what they come to. */
void wiring_check(const struct layers *layers, const struct action_list *actions,
                  struct settings *service_file, struct problems *problems);

void wiring_finish(struct wiring *wiring);

/*
 * A player's configuration: the bindings, remaps, haptic patterns and settings that its files add
 * up to. Working it out touches nothing else, so a job can do it.
 */
#pragma once

#include "binding_table.h"
#include "device_rules.h"
#include "patterns.h"
#include "player_settings.h"
#include "remap.h"
#include "stage.h"

/* Set the layers and the stage, and leave the rest zero. */
struct wiring {
    struct layers layers;
    const struct stage *stage;
    struct remap *remap;
    struct binding_table table;
    struct patterns patterns;
    struct player_settings settings;
    char key_layout[MAX_NAME + 1]; /* that interactd.ini names, else empty */
};

/*
 * Call the first before the script starts, and the second once it has declared its actions.
 * `service_file` is interactd.ini, or NULL. Bad lines are left out, and added to the problems.
 */
void wiring_read_settings(struct wiring *wiring, const struct ini_file *service_file,
                          struct problems *problems);
void wiring_bind(struct wiring *wiring, const struct action_list *actions,
                 const struct declared_settings *declared, struct ini_file *service_file,
                 struct problems *problems);

void wiring_finish(struct wiring *wiring);

static inline double wiring_number(const struct wiring *wiring, enum service_setting setting)
{
    return wiring->settings.service[setting].number;
}

static inline bool wiring_is_on(const struct wiring *wiring, enum service_setting setting)
{
    return wiring_number(wiring, setting) != 0;
}

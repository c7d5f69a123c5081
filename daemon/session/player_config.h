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
#include "virtual_actions.h"

/* Set the layers and the stage, and leave the rest zero. */
struct player_config {
    struct layers layers;
    const struct stage *stage;
    struct remap *remap;
    struct binding_table table;
    struct virtual_use virtual_use;
    struct patterns patterns;
    struct player_settings settings;
    char key_layout[MAX_NAME + 1]; /* that interactd.ini names, else empty */
};

/*
 * Call the first before the script starts, and the second once it has declared its actions.
 * `service_file` is interactd.ini, or NULL. Bad lines are left out, and added to the problems.
 */
void player_config_read_settings(struct player_config *config, const struct ini_file *service_file,
                                 struct problems *problems);
void player_config_bind(struct player_config *config, const struct action_list *actions,
                        const struct declared_settings *declared, struct ini_file *service_file,
                        struct problems *problems);

/* Returns the keyboard layout that interactd.ini names, or "". The file may be NULL. */
const char *player_config_key_layout(const struct ini_file *service_file);

void player_config_finish(struct player_config *config);

static inline double player_config_number(const struct player_config *config,
                                          enum service_setting setting)
{
    return config->settings.service[setting].number;
}

static inline bool player_config_is_on(const struct player_config *config,
                                       enum service_setting setting)
{
    return player_config_number(config, setting) != 0;
}

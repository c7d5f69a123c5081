/*
 * The value that each setting has for one player. It also tells whether a change of those values
 * means that the player's script has to be restarted.
 */
#pragma once

#include <stdatomic.h>

#include "declared_settings.h"
#include "service_settings.h"

/* All zeros has no values yet. It borrows the layers that it was read from. */
struct player_settings {
    struct setting_value service[SERVICE_SETTING_COUNT];
    struct setting_value *declared; /* one for each row that has been read */
    size_t declared_count;
    size_t declared_capacity;
};

/* Which settings a script has declared and read. All zeros to start with. */
struct script_settings {
    struct declared_settings declared;
    bool read_at_start[SERVICE_SETTING_COUNT]; /* so the script may have kept that value */
    bool may_read_user_file;     /* it has taken `interact.user`, or its `poll` could */
    atomic_bool reads_user_file; /* it has taken `interact.user` */
};

/*
 * Bad lines are left out, and added to the problems. Those of the settings that a script may
 * declare too are added only by the next function, when `first` is 0.
 */
void player_settings_read_service(struct player_settings *settings, const struct layers *layers,
                                  struct problems *problems);

/* Reads the declared rows from `first` on, and keeps the values before that. */
void player_settings_read_declared(struct player_settings *settings,
                                   const struct declared_settings *declared, size_t first,
                                   const struct layers *layers, struct problems *problems);

void player_settings_finish(struct player_settings *settings);

/* True if a script that started with the old values has to start afresh to get the new ones. */
bool player_settings_need_restart(const struct player_settings *old,
                                  const struct player_settings *new,
                                  const struct script_settings *script);

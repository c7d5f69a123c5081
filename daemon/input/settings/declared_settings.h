/*
 * The settings that a game's script declares, such as a difficulty. Players set them in [settings],
 * beside those of the service.
 */
#pragma once

#include "setting.h"

enum {
    MAX_DECLARED_SETTINGS = 256,
    MAX_CHOICES = 64,
};

/* All zeros is an empty list. It owns the texts of its rows. */
struct declared_settings {
    struct setting *rows;
    size_t count;
    size_t capacity;
};

/*
 * Adds a copy of the row, with its name in lower case. A missing label, default or slider gets the
 * usual one. Fails for a row that makes no sense, or whose name is taken.
 */
bool declared_settings_add(struct declared_settings *list, const struct setting *row,
                           struct failure *failure);

/* Returns NULL if there is none by that name. */
const struct setting *declared_settings_find(const struct declared_settings *list,
                                             const char *name);

void declared_settings_finish(struct declared_settings *list);

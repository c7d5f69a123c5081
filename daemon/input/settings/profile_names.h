/*
 * A profile is a named folder of one person's settings. This module lists the profiles, and finds
 * the one that a typed name means.
 */
#pragma once

#include "name_limits.h"
#include "store.h"

#define STOCK_PROFILES "config/profiles"

/* Returns the user's own, as the store lists them. */
char **profiles_list(const struct store *store);

/*
 * Finds a profile among the user's own, the stock ones and each player's "playerN". Letter case
 * counts only where it tells two apart. On a failure, the result is the name as it was typed.
 */
bool profile_find(char *const *own, const char *typed, char out_name[MAX_NAME + 1],
                  struct failure *failure);

/* As profile_find(), but it asks the store for the user's own profiles. */
bool profile_find_in(const struct store *store, const char *typed, char out_name[MAX_NAME + 1],
                     struct failure *failure);

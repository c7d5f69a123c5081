/* The profiles as folders: which exist, and making, copying and removing them. */
#pragma once

#include "save.h"

/* The user's own, as the store lists them. */
char **profiles_list(const struct store *store);

/* Whether the user has one of that name, or it is a stock one or a slot's own. */
bool profile_exists(const struct store *store, const char *name);

/* `from` is NULL for an empty profile. */
struct save *profile_create(struct service *service, const char *name, const char *from);

/* The folder goes to removed-profiles/, so a slip loses nothing. */
struct save *profile_remove(struct service *service, const char *name);

/* Makes the edit to its file for every game, and to those for single games. */
struct save *profile_edit_all(struct service *service, const char *name, const struct edit *edit);

/* The profile that a player wears in the latest running game, of that app unless it is NULL. */
void profile_of_player(struct service *service, const char *app, int player,
                       char out_profile[MAX_NAME + 1]);

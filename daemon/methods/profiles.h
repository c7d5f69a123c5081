/* The profiles as folders: making, copying and removing them. */
#pragma once

#include "save.h"

/* `from` is "" for an empty profile. */
struct save *profile_create(struct service *service, const char *name, const char *from);

/* The folder goes to removed-profiles/, so a slip loses nothing. */
struct save *profile_remove(struct service *service, const char *name);

/* Makes the edit to its file for every game, and to those for single games. */
struct save *profile_edit_all(struct service *service, const char *name, const struct edit *edit);

/* The profile that a player wears in the latest running game, of that app unless it is NULL. */
void profile_of_player(struct service *service, const char *app, int player,
                       char out_profile[MAX_NAME + 1]);

/* The work of those saves that take a profile's whole folder. Each finds the profile in `name`. */
#pragma once

#include "save.h"

/* Makes a copy of the request's `original`, or without that, an empty profile. */
bool profile_create(struct save *save, const struct store *store, struct failure *failure);

/* The folder goes to removed-profiles/, so a slip loses nothing. */
bool profile_remove(struct save *save, const struct store *store, struct failure *failure);

/* Makes the edits to its file for every game, and to those for single games. */
bool profile_edit_all(struct save *save, const struct store *store, struct failure *failure);

/*
 * Finds the mistakes in a user file, for `check`, `doctor` and `bind`. A name that the view's game
 * lacks may be another game's, so it is looked for in all that have run, and in the stock scripts.
 */
#pragma once

#include "binding_view.h"

/*
 * Adds what would be wrong with the file on top of the loaded view's. `is_for_one_game` says that
 * no other game than the view's reads it. It is slow, so it is for a job.
 */
void file_check(struct binding_view *view, struct ini_file *file, bool is_for_one_game,
                struct problems *problems);

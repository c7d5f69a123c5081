/*
 * The file that `export` writes: a section [export], the lines of a user file, and after a line
 * "[lua]" the player's script.
 */
#pragma once

#include "notes.h"

/* True if the first section of a text is [export]. */
bool shared_file_is_one(const char *text);

/*
 * Fills the import of the notes. Its lines are written anew from what the service would read, so
 * they have no comments. Fails for a text that could look like something else than it is.
 */
bool shared_file_read(struct notes *notes, const char *name, const char *text,
                      struct failure *failure);

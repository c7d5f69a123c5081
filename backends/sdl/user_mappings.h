/*
 * The lines of the user's gamecontrollerdb.txt, and which of them is for a model. SDL is not given
 * them, since it cannot take one back when the file changes.
 */
#pragma once

#include "mapping_choice.h"

/* All zeros is an empty list. */
struct user_mappings {
    struct user_mapping *lines;
    size_t count;
    size_t capacity;
};

/* Replaces the list with the lines of a text. `complain` is as in controller_db.h. */
void user_mappings_read(struct user_mappings *mappings, const char *text,
                        void (*complain)(void *data, int line, const char *cause), void *data);
void user_mappings_finish(struct user_mappings *mappings);

/*
 * Chooses between the user's lines and SDL's, which may be NULL. `other_guid` may be empty. The
 * result points into the list, or to SDL's line.
 */
struct database_line user_mappings_choose(const struct user_mappings *mappings, const char *guid,
                                          const char *other_guid, const char *sdl_line);

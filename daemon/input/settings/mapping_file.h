/*
 * Edits the text of gamecontrollerdb.txt, in which a line is a GUID, a comma and a mapping. Lines
 * for other systems, comments and the kind of line ending all stay as they are.
 */
#pragma once

#include <stdbool.h>

#include "line_list.h"

bool mapping_file_is_named(const char *path);

/* Returns what follows the GUID's comma in its last line, for the caller to free; or NULL. */
char *mapping_file_find(const char *text, const char *guid);

/* Returns the text with one line for the GUID, or with none if the mapping is NULL. Free it. */
char *mapping_file_set(const char *text, const char *guid, const char *mapping);

/* Appends the lines that `other` lacks. Each has no section, and its GUID for a key. */
void mapping_file_list_missing(struct line_list *list, const char *path, const char *from,
                               const char *other);

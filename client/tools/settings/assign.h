/*
 * Looks at a game's outputs from the side of the inputs. Files have a line for each action, so what
 * one input does is spread over several lines.
 */
#pragma once

#include "data.h"

/*
 * Returns a map from each chord of a section to the keys of the outputs and commands that it works.
 */
json_t *assignments_of(const char *section);

/* Takes such a map, and makes each chord of it work just those keys. It is one step of Undo. */
void assign(const char *title, const char *section, const json_t *wanted);

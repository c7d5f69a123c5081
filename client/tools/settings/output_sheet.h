/* The sheet on which the user chooses a key, a part of the mouse or a button of the virtual pad. */
#pragma once

#include "data.h"

/*
 * The callback gets a list of outputs that go down together, as output_names.h has them. With
 * `may_be_nothing` the list can be empty. The sheet starts on the class of `current`, which may be
 * NULL, and marks those outputs.
 */
void output_sheet_open(const char *title, const json_t *current, bool may_be_nothing,
                       struct callback on_outputs);

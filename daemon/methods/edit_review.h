/* What binding.set finds out about a line before it is saved. */
#pragma once

#include "binding_view.h"
#include "writer.h"

/*
 * Fails for a line that cannot work in the top file of the loaded view. Otherwise it writes members
 * of a map: where the line goes, what is doubtful about it, and which lines clash with it or hide
 * it.
 */
bool edit_review(struct writer *result, struct binding_view *view, const struct edit *edit,
                 struct failure *failure);

/*
 * Decides which lines may travel between players. A file from somebody else may set one game's
 * bindings and settings, and nothing that reaches beyond that game.
 */
#pragma once

#include "binding_view.h"
#include "writer.h"

/*
 * Returns the text without the lines that may not travel or that cannot work in the view's game,
 * for the caller to free. It writes those as the list "left_out". Returns NULL if there are very
 * many.
 */
char *shared_lines_review(struct binding_view *view, const char *text, struct writer *result,
                          struct failure *failure);

/* Returns the text with lines added that undo whatever a starting point has and the text lacks. */
char *shared_lines_unbind_defaults(const char *text);

/*
 * Returns one text that does what the user's files do in the view's game, for the caller to free.
 */
char *shared_lines_flatten(const struct binding_view *view);

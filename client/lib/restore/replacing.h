/* Decides which saved calls a newer one makes needless, so that the saved session stays small. */
#pragma once

#include <stdbool.h>

struct saved_call;

/* True if the older call is no longer needed, by the newer's declaration. It may trim the older. */
bool restore_replaces(const struct saved_call *newer, struct saved_call *older);

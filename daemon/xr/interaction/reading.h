/* Reads an interactor's sources: where it is, and which of its buttons are down. */
#pragma once

#include "interactor.h"

/* Takes a new reading, and keeps the last as `before`. */
void reading_take(const struct avatar *avatar, struct interactor *interactor);

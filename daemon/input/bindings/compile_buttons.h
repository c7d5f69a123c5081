/*
 * Gives a timed button to each input whose presses have to be told apart, and to each "&" chord.
 * All other bindings get none, and so have no delay and no added cost.
 */
#pragma once

#include "program.h"

/* Call this once the groups are complete, and `path_count` is known. */
void compile_buttons(struct bindings *bindings);

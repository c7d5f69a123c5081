/*
 * Feeds the timed buttons from the inputs. A member of an "&" chord first gathers: it waits for as
 * long as the others could still come. Then the press is either the chord's, or its own after all.
 */
#pragma once

#include "program.h"

/*
 * It can run twice in a step, so that a press sees a mode that the same report has switched on:
 * first with `only_switches`, for the buttons that switch modes.
 */
void timed_inputs_step(struct bindings *bindings, bool only_switches);

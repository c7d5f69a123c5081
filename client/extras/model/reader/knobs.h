/*
 * Outerra now describes a control in a property for each field, such as ot_knob_anim_min. This
 * rewrites those as the three strings that it had before, which the service takes.
 */
#pragma once

#include "loader.h"

#define KNOB_PREFIX "ot_knob_"

/* Replaces them in the properties of every source. Those that it does not know stay. */
bool knobs_translate(struct loader *loader);

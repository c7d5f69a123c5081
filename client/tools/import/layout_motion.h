/* Settles what depends on all of the controls that move the pointer, the wheel or a stick. */
#pragma once

#include "layout.h"

/* Call this once the layout has all of its bindings. */
void layout_settle_motion(struct layout *layout);

/* Writes a layout as the lines of a user file. */
#pragma once

#include "layout.h"

/* Returns the text for the caller to free. It rearranges the layout, so call it once. */
char *layout_to_text(struct layout *layout);

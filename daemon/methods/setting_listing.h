/* The result of settings.list. */
#pragma once

#include "binding_view.h"
#include "writer.h"

/* With `all`, it also has the settings of every known game and of every stock script. */
void write_setting_listing(struct writer *result, struct binding_view *view, bool all);

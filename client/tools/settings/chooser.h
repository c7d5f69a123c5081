/* A button that shows the current one of several choices, and opens a sheet with all of them. */
#pragma once

#include "data.h"

/* Adds it to the view. The choices and the callback are as for sheet_choose(). */
void chooser_show(const char *name, const json_t *choices, const json_t *current, const char *style,
                  struct callback on_choice);

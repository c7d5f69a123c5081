/* The sheet on which the user chooses how an input is pressed: tapped, held, toggled and so on. */
#pragma once

#include "data.h"

/* A handler. It edits the line's "chord", and saves nothing until the user says so. */
void press_sheet_open(const json_t *line, const json_t *unused);

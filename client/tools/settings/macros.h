/* The parts of the Bindings page that are about macros. Their buttons go into the section. */
#pragma once

#include "data.h"

void show_macros(const char *section);

/* Adds the button and the steps of one macro. */
void show_macro(const json_t *definition, const char *section);

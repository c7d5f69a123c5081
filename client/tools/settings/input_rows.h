/* Rows that say what each input does, in a game that is played through virtual devices. */
#pragma once

#include "data.h"

void show_input_rows(const char *section);

/* Adds a button that asks for an input, and then for what it does. */
void show_add_input(const char *section);

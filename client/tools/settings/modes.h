/*
 * The parts of the Bindings page that are about modes. A button comes from a device of the class.
 */
#pragma once

#include "data.h"

void show_modes(const char *class_name);

/* Adds the button of one mode, and whether that is held or toggles. */
void show_mode_button(const char *mode, const char *class_name);

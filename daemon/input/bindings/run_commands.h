/* Carries out the commands other than modes: macros, a change of profile, and the gyro's switch. */
#pragma once

#include "program.h"

void run_commands(struct bindings *bindings);

/* Ends the macros that were begun on that class; NULL for every class. */
void run_commands_stop_macros(struct bindings *bindings, const struct device_class *device_class);

/* The user's own gamecontrollerdb.txt, which teaches SDL more pads. */
#pragma once

#include "backend.h"

/* Loads the file from the settings folder, if it is there, and logs its bad lines. */
void mappings_load(struct backend_host *host);

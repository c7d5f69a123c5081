/* What teaches SDL more pads: our corrections, and the user's own gamecontrollerdb.txt. */
#pragma once

#include "backend.h"

/* Loads the file from the settings folder, if it is there, and logs its bad lines. */
void mappings_load(struct backend_host *host);

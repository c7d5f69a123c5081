/* Tells a text console from a virtual console on which a desktop runs. */
#pragma once

#include <sys/types.h>

/* Returns the device of the virtual console with that number if it shows text, and otherwise 0. */
dev_t text_console_find(unsigned number);

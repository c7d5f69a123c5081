/* To logind, a desktop that `startx` has started is a text login too. The kernel knows better. */
#pragma once

#include <sys/types.h>

/* Takes the number of a text login's console, or 0. Returns its device if it shows text, or 0. */
dev_t text_console_find(unsigned number);

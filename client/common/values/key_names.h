/* The kernel's key names, which are the inputs of every keyboard. */
#pragma once

#include <linux/input-event-codes.h>

/* Returns "space" for KEY_SPACE, and NULL for a code that is no key. */
const char *key_name(unsigned code);

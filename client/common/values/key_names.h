/* The kernel's key names, which are the inputs of every keyboard. */
#pragma once

#include <linux/input-event-codes.h>
#include <stdbool.h>

/* Returns "space" for KEY_SPACE, and NULL for a code that is no key. */
const char *key_name(unsigned code);

/* True for Ctrl, Shift, Alt and Meta, on either side. */
static inline bool key_is_modifier(unsigned code)
{
    return code == KEY_LEFTCTRL || code == KEY_RIGHTCTRL || code == KEY_LEFTSHIFT ||
           code == KEY_RIGHTSHIFT || code == KEY_LEFTALT || code == KEY_RIGHTALT ||
           code == KEY_LEFTMETA || code == KEY_RIGHTMETA;
}

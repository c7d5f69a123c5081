/* Finds the keys that type a character in the user's keyboard layout. */
#pragma once

#include "layout.h"

struct keystroke {
    char action[WORD_SIZE];
    const char *modifier; /* the action of Shift or AltGr, or NULL */
};

/*
 * Finds the first character of a text, and returns its length in bytes, or 0 if no key types it.
 * `keys` is as in struct import_desk. A layout without Latin letters counts as a US one, which its
 * users switch to for games.
 */
size_t keystroke_find(const json_t *keys, const char *text, struct keystroke *out_stroke);

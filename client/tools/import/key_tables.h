/* Translates other programs' names of keys into the actions that stand for those keys. */
#pragma once

#include "layout.h"

/* These return false for a key that they do not know. */

bool key_from_steam(const char *name, char out_action[WORD_SIZE]);

/* AntiMicroX saves Qt's codes, with additions of its own. `keys` is as in struct import_desk. */
bool key_from_qt(const json_t *keys, unsigned long code, char out_action[WORD_SIZE]);
bool key_from_x11(unsigned long keycode, char out_action[WORD_SIZE]);

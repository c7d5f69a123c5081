/* Translates a layout of Steam Input, in version 2 or 3 of its format. */
#pragma once

#include "layout.h"

/*
 * Takes the block "controller_mappings". Fails for another version, and for one with no controls.
 */
bool steam_translate(struct layout *layout, struct node *mappings, struct failure *failure);

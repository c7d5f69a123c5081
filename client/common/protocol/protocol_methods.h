/* Every method of the protocol, in groups. */
#pragma once

#include "declaration.h"

/* Ended by an empty row. */
extern const struct method_group method_groups[];

/* Returns NULL if there is no such method. */
const struct method_declaration *method_declaration_find(const char *name);

/* As above, but also NULL for a method that a reconnection does not repeat. */
const struct method_declaration *method_declaration_find_restored(const char *name);

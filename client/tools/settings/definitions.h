/*
 * What modes and macros have in common. Each is named, opened in place of the Bindings page,
 * renamed and removed. A definition is a line of [modes] or [macros], as lines.h has them.
 */
#pragma once

#include "lines.h"

/* Returns the item of the game's "modes" or "macros", or NULL. */
const json_t *definition_find(const json_t *definition);

/* Asks for a name that is free. The callback gets the definition, which is not yet saved. */
void definition_name_new(const char *section, struct callback on_named);

/* A handler. One that does not exist yet opens once it does. */
void definition_open(const json_t *definition, const json_t *unused);

/* Returns the definition that is open, or NULL. */
const json_t *definition_opened(void);

/* Goes back to the list. Returns false if none was open. */
bool definition_close(void);

/* Call when the page is turned. */
void definition_forget(void);

/* Adds the button that opens one. */
void show_edit_button(const json_t *definition);

/* Adds the heading of the one that is open, with its buttons. */
void show_definition_heading(const json_t *definition, const char *detail);

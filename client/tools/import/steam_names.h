/* Steam's names and numbers for the controls of a pad, and their names in Interact. */
#pragma once

#include "steam_state.h"

struct steam_button {
    const char *name;
    const char *words;
    const char *input; /* NULL if pads have no such button */
};

/* Returns NULL for a source that no control of a pad plays. */
const struct source *steam_find_source(const struct steam *steam, const char *name);

/* Returns what a player calls a source, whether or not it has an equivalent. */
const char *steam_source_words(const char *name);

/* For an input of the group "switches". Its words are NULL if it is unknown. */
struct steam_button steam_find_switch(const struct steam *steam, const char *name);

/*
 * Each of these numbers the buttons in its own way. They return NULL where a pad has no such one.
 */
const char *steam_chord_button(const struct steam *steam, int number);
const char *steam_gyro_button(const struct steam *steam, int number);
const char *steam_mask_button(const struct steam *steam, int bit);

/* Returns the action for a binding's "mouse_button", "mouse_wheel" or "xinput_button"; or NULL. */
const char *steam_find_output(const char *kind, const char *name);

extern const struct setting_words steam_setting_words[];

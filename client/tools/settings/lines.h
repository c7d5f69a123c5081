/*
 * Looks up the lines of the chosen game's bindings. A line is a JSON object with a "class", which
 * is its section, and an "action", which is its key: "gamepad" and "move.up", "gamepad in items"
 * and "macro/combo", or "modes" and "items".
 */
#pragma once

#include "data.h"

#define SECTION_MODES "modes"
#define SECTION_MACROS "macros"
#define MACRO_PREFIX "macro/"
#define PROFILE_PREFIX "profile/"
#define GYRO_PREFIX "gyro/"

/* The mode is NULL for the lines that hold outside all modes. */
const char *section_in_mode(const char *head, const char *mode);

json_t *make_line(const char *section, const char *key);

/* The line for the button of a mode. A new input for it comes from a device of that class. */
json_t *make_mode_line(const char *mode, const char *class_name);

/* Returns the items of the game's "bindings" and "commands". */
json_t *all_bindings(void);

/* Returns the item of those for the line, or one of the same form for a mode; else NULL. */
const json_t *line_binding(const json_t *line);

json_t *binding_chords(const json_t *binding);

/* True if it is how the game offers the gyro. That stays when the whole action is rebound. */
bool binding_offers_gyro(const json_t *binding);

json_t *line_chords(const json_t *line);
const char *line_title(const json_t *line); /* "Move up" */
const char *line_type(const json_t *line);  /* of what can be bound to it */

/* Returns the class that its chords are written in. It is NULL for the button of a mode. */
const char *line_class(const json_t *line);

/* Returns the mode that it holds in, or NULL. */
const char *line_mode(const json_t *line);

/* Returns the line for all of the action, if this one is for a part. */
json_t *line_whole(const json_t *line);

/* False for what the service carries out itself: modes, macros, profiles and the gyro's switch. */
bool line_is_of_action(const json_t *line);

bool lines_are_same(const json_t *a, const json_t *b);
bool line_is_part_of(const json_t *part, const json_t *whole);

/* Returns the item of the game's "options" for a whole action in a class, or NULL. */
const json_t *line_options(const json_t *line);

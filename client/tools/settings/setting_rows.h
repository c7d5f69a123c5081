/* Controls for settings and options, made from the rows that the service lists for them. */
#pragma once

#include "controls.h"

/* These return a row of the chosen game's settings.list, or NULL. */
const json_t *setting_named(const char *name);
const json_t *option_named(const char *name);

/*
 * Adds the slider, chooser or switch that suits a row, showing that value. The callback
 * gets the new value as the text of a line.
 */
void show_row_control(const json_t *row, const char *name, const json_t *value,
                      struct callback on_change);

/* Returns where a change of a setting is saved: where the line that holds is, or else would be. */
const json_t *setting_scope(const json_t *setting);

/* Each of these adds a line of a card for a setting. The brief one leaves out its help. */
void show_setting(const char *name);
void show_brief_setting(const char *name);
void show_setting_with_reset(const json_t *setting);

/* Translates a profile of AntiMicroX, or of AntiMicro before it. */
#pragma once

#include "layout.h"

/*
 * Takes the element "gamecontroller" or "joystick". `devices` is as import_read() takes it. Fails
 * for a raw joystick that cannot be named.
 */
bool antimicrox_translate(struct layout *layout, struct node *profile, const json_t *devices,
                          struct failure *failure);

extern const struct setting_words antimicrox_setting_words[];

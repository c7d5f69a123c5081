/* Translates a profile of AntiMicroX, or of AntiMicro before it. */
#pragma once

#include "layout.h"

/* Takes the element "gamecontroller" or "joystick". Fails for a joystick that cannot be named. */
bool antimicrox_translate(struct layout *layout, struct node *profile, struct import_desk desk,
                          struct failure *failure);

extern const struct setting_words antimicrox_setting_words[];

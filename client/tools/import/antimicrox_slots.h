/*
 * Translates what one button of an AntiMicroX profile does. A button has a row of slots: keys, and
 * marks such as "hold" between them.
 */
#pragma once

#include "antimicrox_button.h"

void antimicrox_translate_button(const struct button *button);

/* Translates the sticks and D-pads of an AntiMicroX profile, with a button for each direction. */
#pragma once

#include "antimicrox_button.h"

/* Each takes a button whose node is the whole control. */
void antimicrox_translate_stick(struct button button);
void antimicrox_translate_dpad(struct button button);

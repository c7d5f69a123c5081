/* Finds the inputs behind each control of an AntiMicroX profile, and translates its buttons. */
#pragma once

#include "antimicrox_button.h"

/* Takes a button whose node is any element of a set. */
void antimicrox_translate_control(struct button button);

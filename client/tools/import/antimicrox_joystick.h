/* Finds which of the user's joysticks an AntiMicroX profile for a raw joystick should go to. */
#pragma once

#include "antimicrox_profile.h"

/* Puts its GUID into the layout. Fails if neither the file nor the devices give one. */
bool antimicrox_choose_joystick(struct profile *profile, const json_t *devices,
                                struct failure *failure);

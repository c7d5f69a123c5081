/* Chooses, makes and removes profiles. */
#pragma once

#include "data.h"

/* Returns the profile that a slot wears in every game. */
const char *slot_profile(int player);

/* Adds a slot's chooser to the view. */
void show_slot_profile(int player);

void choose_device_profile(const json_t *device);

/* Adds the buttons of that section which switch the player's profile. */
void show_profile_buttons(const char *section);

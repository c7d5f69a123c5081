/*
 * Works out which control is which part of a gamepad from the kernel's own codes, such as
 * BTN_SOUTH. This serves the pads for which SDL's database has no line that fits.
 */
#pragma once

#include "mapping.h"

/* Returns false unless it is a model that we know better than SDL's database does. */
bool kernel_mapping_of_model(struct mapping *mapping, const struct libevdev *evdev);

/* Takes each code for what its name says. Returns false if the node has no gamepad's codes. */
bool kernel_mapping_of_codes(struct mapping *mapping, const struct libevdev *evdev);

/*
 * True if a driver that knows the pad has chosen its codes. The generic driver only counts buttons
 * off from BTN_SOUTH, which gives the third one the code BTN_C whatever it is.
 */
bool kernel_codes_are_meaningful(const struct libevdev *evdev);

/* Returns what a key such as KEY_HOMEPAGE is on any pad, or PAD_PART_COUNT. */
enum pad_part pad_part_of_system_key(unsigned code);

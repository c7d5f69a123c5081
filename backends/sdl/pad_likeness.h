/* Guesses whether a joystick that has no mapping is a gamepad, so that its user can be told. */
#pragma once

#include <libevdev/libevdev.h>
#include <stdbool.h>

bool looks_like_pad(const struct libevdev *evdev);

/*
 * The numbers by which SDL, its mappings and the paths of a raw joystick know a device's controls.
 * Each list gives the kernel's code for a number.
 */
#pragma once

#include <libevdev/libevdev.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_AXES = 64,
    MAX_BUTTONS = 256,
    MAX_HATS = 4,
    MAX_BALLS = 4,
};

struct control_numbers {
    uint16_t buttons[MAX_BUTTONS];
    size_t button_count;
    uint16_t axes[MAX_AXES];
    size_t axis_count;
    uint16_t hats[MAX_HATS]; /* the code of its x, which that of its y follows */
    size_t hat_count;
    uint16_t moves[2 * MAX_BALLS]; /* relative axes, of which each two make a ball */
    size_t move_count;
};

void control_numbers_init(struct control_numbers *numbers, const struct libevdev *evdev);

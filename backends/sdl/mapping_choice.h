/*
 * Chooses the mapping for a pad on an event node. A line of SDL's database knows controls only by
 * their order, and one model has other controls under another driver or firmware. So a line counts
 * only where it fits the node, and the kernel's codes are the guide where none does.
 */
#pragma once

#include "mapping.h"

struct database_line {
    const char *text;  /* NULL if the database has none for the model */
    bool is_users_own; /* it may then put buttons elsewhere than their codes say */
};

struct mapping_choice {
    bool is_gamepad;    /* else it is a raw joystick, and the mapping is empty */
    const char *misfit; /* why the line is not used; NULL if it is, or if there is none */
};

struct mapping_choice mapping_choose(struct mapping *mapping, const struct libevdev *evdev,
                                     struct database_line line);

/* Binds such keys as KEY_HOMEPAGE, where the node has them and the mapping leaves them free. */
void mapping_add_system_keys(struct mapping *mapping, const struct libevdev *evdev);

/* What the parts of the AntiMicroX translator share. */
#pragma once

#include "layout.h"

enum {
    SET_COUNT = 8,
};

struct profile {
    struct layout *layout;
    struct notes *notes;
    struct node *node;
    struct node *sets[SET_COUNT];
    int modes[SET_COUNT];        /* NO_MODE until something switches to the set */
    int entered_from[SET_COUNT]; /* the set that first did */
    const json_t *keys;          /* as in struct import_desk */
    bool has_us_keys; /* it names keys by the characters that they have on a US keyboard */
    bool has_x11_keycodes;
    double press_time; /* of a key in a sequence */
};

/* True for a raw joystick's profile, and false for a pad's. */
static inline bool profile_is_raw(const struct profile *profile)
{
    return *profile->layout->joystick;
}

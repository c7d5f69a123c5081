/*
 * An emulation is a session that plays a game which knows nothing of Interact: the service writes
 * its actions to virtual devices. This is what the session keeps of that. daemon/emulation acts on
 * it.
 */
#pragma once

#include <stdbool.h>

#include "nanoseconds.h"

enum emulation_kind {
    EMULATION_NONE, /* any other session */
    EMULATION_OF_DESKTOP,
    EMULATION_OF_LISTED_GAME,
    EMULATION_OF_CLIENT, /* which is `interactctl emulate` */
};

struct emulation {
    enum emulation_kind kind;
    int start;           /* an enum starting_point */
    bool is_listed;      /* the user has chosen that start; else it is `emulate`'s own */
    bool has_windows;    /* of its own, so that no other window is to get its keys */
    bool has_fixed_pads; /* one for each player, whether or not anybody plays */

    bool is_ready;       /* its players run the stock script by now */
    uint64_t serial;     /* tells it from every other one, earlier ones too */
    int pad_count;       /* that it needs; this never falls */
    bool needs_desk;     /* a virtual keyboard and mouse; nor does this */
    bool takes_keyboard; /* real ones are to be grabbed just now */
    bool takes_mouse;
    bool leaves_pads;    /* the desktop's does so, to a focused program that reads them itself */
    nanoseconds ends_at; /* for a listed game that has no window any more; else NEVER */
};

/*
 * Decides whether a node of keys and buttons is grabbed. A grab takes all of a node from the
 * desktop, so each of its devices must be asked for, and it must have nothing that the virtual
 * keyboard and mouse cannot pass on. Many nodes declare dials and buttons that they do not have, so
 * those count only once they have been used. The grab then ends, for a button at its release,
 * and that use is repeated for other programs.
 */
#pragma once

#include "leds.h"

enum {
    MAX_STRAY_EVENTS = 8
};

struct desk_grab;

/* A keyboard's or a mouse's handle, which comes back from the daemon. */
struct desk_handle {
    struct desk_grab *grab;
    struct leds *leds; /* NULL for a mouse */
    bool exists;
    bool is_asked_for;
};

struct desk_grab {
    const struct node_reader *reader;
    struct desk_handle keyboard;
    struct desk_handle mouse;
    bool has_wished;
    const char *used_obstacle; /* in words; NULL until such a dial or button is used */
    bool has_explained;        /* why the node is never grabbed */
    struct input_event strays[MAX_STRAY_EVENTS]; /* that use, as far as the grab has kept it */
    size_t stray_count;
};

/* It must not move. */
void desk_grab_init(struct desk_grab *grab, const struct node_reader *reader);

/* Call once the node's devices have been added. Until then nothing is grabbed. */
void desk_grab_start(struct desk_grab *grab, bool has_keyboard, bool has_mouse);
void desk_grab_finish(struct desk_grab *grab);

/* Call with each event, after the node's devices have had it. */
void desk_grab_handle_event(struct desk_grab *grab, const struct input_event *event);

/* The backend's set_exclusive. */
void desk_grab_set_exclusive(void *handle, bool exclusive);

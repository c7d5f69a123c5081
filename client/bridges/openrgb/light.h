/*
 * A light is one OpenRGB controller, offered to the service as a device. It keeps the colours that
 * games ask for, which are called wishes, and the user's own mode and colours, to put back when
 * games let go of it.
 */
#pragma once

#include <interact.h>

#include "controller.h"
#include "nanoseconds.h"

/* There is a wish for each output. A later one is painted over an earlier one. */
enum wish_index {
    WISH_ALL,
    WISH_KIND,
    WISH_FIRST_ZONE,
    WISH_COUNT = WISH_FIRST_ZONE + MAX_ZONES,
};

struct wish {
    bool is_set;
    uint8_t color[COLOR_SIZE];
};

struct light {
    char id[MAX_NAME + 1]; /* empty while it is not in the service */
    uint32_t index;        /* in the server's list */
    struct controller *latest;
    struct controller *own; /* as it was before games had it */
    struct wish wishes[WISH_COUNT];
    bool is_stale;             /* it does not show the wishes */
    bool is_direct;            /* the server is known to have it in that mode */
    bool is_taken;             /* the server may have a game's colours */
    bool is_going_back;        /* that has been undone, unless the connection fails */
    nanoseconds doubted_until; /* the server's descriptions may be out of date until then */
};

/* Takes over the controller. A light that an earlier bridge could not give back starts as taken. */
struct light *light_create(struct controller *controller, nanoseconds now);
void light_destroy(struct light *light);

/* Takes over a newer description of the same controller. */
void light_update(struct light *light, struct controller *controller, nanoseconds now);

/* These add it to the service under its id, and remove it, without waiting. */
void light_offer(const struct light *light, interact_client *client);
void light_withdraw(struct light *light, interact_client *client);

/* Takes a device.output event. */
void light_hear(struct light *light, const interact_data *event);
void light_forget_wishes(struct light *light);

/* Whether it is about to be taken, so that what it shows now is worth asking for. */
bool light_needs_update(const struct light *light);

/* Writes the packets that make it show the wishes, or give it back if there are none. */
void light_paint(struct light *light, struct buffer *output);

/* Call this once the server has read the packets of light_paint(). */
void light_confirm(struct light *light, nanoseconds now);

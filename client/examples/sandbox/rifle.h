/*
 * A rifle of several colliders, with a handle and a foregrip. It hangs on a rack, and goes into a
 * holster on the player's hip.
 */
#pragma once

#include "canvas.h"
#include "room.h"

struct rifle {
    struct body body;
    int64_t socket; /* that it sits in, or 0 */
    struct pose holster;
    vec3s shot[2]; /* the two ends of the last one */
    float flash;   /* seconds for which that still shows */
};

void rifle_init(struct rifle *rifle, interact_client *input);

/* Ignores an event that is not about the rifle. */
void rifle_handle_event(struct rifle *rifle, interact_client *input, const interact_event *event);

void rifle_update(struct rifle *rifle, interact_client *input, float dt);
void rifle_draw(const struct rifle *rifle, struct canvas *canvas);

/* Stairs up to a loft in the room's north-east corner, which has a teleport anchor on it. */
#pragma once

#include "canvas.h"

/* Metres. The loft reaches from these edges to the walls. */
#define LOFT_WEST 4.7F
#define LOFT_SOUTH (-5.2F)
#define LOFT_HEIGHT 1.8F

struct stairs {
    int64_t ground; /* that the player stood on in the last frame */
};

void stairs_init(struct stairs *stairs, interact_client *input);
void stairs_update(struct stairs *stairs, interact_client *input);

/* Ignores an event that is not about the stairs, the loft or its anchor. */
void stairs_handle_event(const interact_event *event);

void stairs_draw(struct canvas *canvas);

/* Returns the depth at which the loft is drawn, for what is fixed to it. */
float stairs_loft_depth(const struct canvas *canvas);

/* A door in a frame. It stops a player while it is shut, and swings on when it is shoved. */
#pragma once

#include "canvas.h"

struct door {
    float printed; /* how far it was open, when that was last printed */
};

void door_init(struct door *door, interact_client *input);
void door_update(struct door *door, interact_client *input);
void door_draw(interact_client *input, struct canvas *canvas);

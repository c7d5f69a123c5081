/* Draws what Interact says of the player: hands, rays, boxes and the keyboard. */
#pragma once

#include "canvas.h"

void avatar_draw(interact_client *input, struct pose origin, struct canvas *canvas);

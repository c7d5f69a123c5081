/* A ladder on the side of the loft. A hand that closes on it pulls the player up. */
#pragma once

#include "canvas.h"

void ladder_init(interact_client *input);

/* Ignores an event that is not about the ladder. */
void ladder_handle_event(const interact_event *event);

void ladder_draw(struct canvas *canvas);

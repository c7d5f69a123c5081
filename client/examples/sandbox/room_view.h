/* Draws the room and the things in it. */
#pragma once

#include "canvas.h"
#include "room.h"

void room_draw(const struct room *room, struct canvas *canvas);

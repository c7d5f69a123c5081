/* Darkens the edge of the view while the player moves, and all of it inside a wall. */
#pragma once

#include <SDL.h>
#include <interact.h>

void vignette_draw(interact_client *input, SDL_Renderer *renderer);

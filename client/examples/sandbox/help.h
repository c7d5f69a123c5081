/* Lists the simulator's controls as they are now bound, on the device that the player is using. */
#pragma once

#include <SDL.h>
#include <interact.h>

/* `escape` says what that key will do. */
void help_draw(interact_client *input, SDL_Renderer *renderer, const char *escape);

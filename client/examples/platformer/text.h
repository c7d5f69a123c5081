/* Just enough lettering for the example: capitals and digits, three pixels by five. */
#pragma once

#include <SDL.h>

void text_draw(SDL_Renderer *renderer, int x, int y, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

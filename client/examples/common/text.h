/* Just enough lettering for the examples: capitals, digits and signs, three pixels by five. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

enum {
    GLYPH_WIDTH = 3,
    GLYPH_HEIGHT = 5,
    GLYPH_ADVANCE = 4,
    TEXT_SCALE = 3, /* of text_draw() */
};

/* Counts from the glyph's top left. */
bool text_has_pixel(char character, int column, int row);

/* In the renderer's colour, with pixels of that size. */
void text_draw_scaled(SDL_Renderer *renderer, int x, int y, int scale, const char *text);

/* Large and white. */
void text_draw(SDL_Renderer *renderer, int x, int y, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

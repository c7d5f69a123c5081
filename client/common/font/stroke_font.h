/*
 * The letters on the icons: capitals of the Latin, Greek and Cyrillic alphabets, digits, and the
 * signs that keyboards have. Each is a path for a round pen, as client/lib/icons/outline.h
 * describes. It starts at x = 0, and goes from the top of a capital at y = 0 to the baseline at y =
 * FONT_HEIGHT.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    FONT_HEIGHT = 10,
};

struct glyph {
    const char *path;
    const char *above; /* an accent over a letter that is made lower for it; or NULL */
    const char *below; /* one under it; or NULL. Both are centred on x = 0. */
};

/* A small letter gives its capital, and a character that the font lacks gives an empty box. */
struct glyph stroke_font_find(uint32_t character);

/* The same for the first character of a UTF-8 text that is not empty. It moves `text` past that. */
struct glyph stroke_font_read(const char **text, const char *end);

/* True if the font has every character of the text. */
bool stroke_font_can_write(const char *text);

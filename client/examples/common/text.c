#include "text.h"

/* Each glyph is five rows of three bits, so five octal digits. The last stands for any other. */
static const char characters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 +-/:>.,"
                                 "<=_[]{}()\\|;'\"`~!@#$%^&*";
static const unsigned short glyphs[] = {
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447,
    057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222, 055557, 055552, 055775, 055255,
    055222, 071247, 075557, 026227, 061247, 061216, 055711, 074616, 034757, 071222, 075757, 075716,
    000000, 002720, 000700, 011244, 002020, 042124, 000002, 000024, 012421, 007070, 000007, 064446,
    031113, 032623, 062326, 012221, 042224, 044211, 022222, 002024, 022000, 055000, 042000, 003600,
    022202, 025743, 057575, 036236, 051245, 025000, 025253, 052500, 061202,
};

bool text_has_pixel(char character, int column, int row)
{
    const char *known = SDL_strchr(characters, SDL_toupper((unsigned char)character));
    unsigned glyph = glyphs[SDL_arraysize(glyphs) - 1];
    if (known)
        glyph = glyphs[known - characters];
    return glyph >> (GLYPH_WIDTH * (GLYPH_HEIGHT - row) - 1 - column) & 1;
}

void text_draw_scaled(SDL_Renderer *renderer, int x, int y, int scale, const char *text)
{
    for (; *text; text++, x += GLYPH_ADVANCE * scale) {
        for (int row = 0; row < GLYPH_HEIGHT; row++) {
            for (int column = 0; column < GLYPH_WIDTH; column++) {
                SDL_Rect pixel = {x + column * scale, y + row * scale, scale, scale};
                if (text_has_pixel(*text, column, row))
                    SDL_RenderFillRect(renderer, &pixel);
            }
        }
    }
}

void text_draw(SDL_Renderer *renderer, int x, int y, const char *format, ...)
{
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    SDL_SetRenderDrawColor(renderer, 232, 236, 244, 255);
    text_draw_scaled(renderer, x, y, TEXT_SCALE, text);
}

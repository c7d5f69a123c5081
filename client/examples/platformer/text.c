#include "text.h"

enum {
    SCALE = 3
};

/* Each glyph is five rows of three bits, so five octal digits. The last stands for any other. */
static const char characters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 +-/:>.,";
static const unsigned short glyphs[] = {
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447,
    057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222, 055557, 055552, 055775, 055255,
    055222, 071247, 075557, 026227, 061247, 061216, 055711, 074616, 034757, 071222, 075757, 075716,
    000000, 002720, 000700, 011244, 002020, 042124, 000002, 000024, 061202,
};

void text_draw(SDL_Renderer *renderer, int x, int y, const char *format, ...)
{
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    SDL_SetRenderDrawColor(renderer, 232, 236, 244, 255);
    for (const char *c = text; *c; c++, x += 4 * SCALE) {
        const char *known = SDL_strchr(characters, SDL_toupper((unsigned char)*c));
        unsigned glyph = glyphs[known ? (size_t)(known - characters) : SDL_arraysize(glyphs) - 1];
        for (int bit = 0; bit < 15; bit++) {
            if (glyph >> (14 - bit) & 1)
                SDL_RenderFillRect(
                    renderer, &(SDL_Rect){x + bit % 3 * SCALE, y + bit / 3 * SCALE, SCALE, SCALE});
        }
    }
}

#include "pictures.h"

#include <interact_icon.h>

#include "text.h"

enum {
    HINT_HEIGHT = 27,
};

/* The pictures that were made last. The renderer frees their textures when it is destroyed. */
static struct cached {
    char *picture;
    int width;
    int height;
    SDL_Texture *texture; /* NULL for a picture of nothing */
} cache[32];
static size_t oldest;

static SDL_Texture *create_texture(SDL_Renderer *renderer, const char *picture, int width,
                                   int height)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32);
    SDL_Texture *texture = NULL;
    if (surface && interact_icon_draw(picture, surface->pixels, width, height, surface->pitch))
        texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_FreeSurface(surface);
    return texture;
}

static const struct cached *find_or_create(SDL_Renderer *renderer, const char *picture, int height)
{
    for (size_t i = 0; i < SDL_arraysize(cache); i++) {
        if (cache[i].picture && cache[i].height == height &&
            SDL_strcmp(cache[i].picture, picture) == 0)
            return &cache[i];
    }
    struct cached *entry = &cache[oldest];
    oldest = (oldest + 1) % SDL_arraysize(cache);
    SDL_free(entry->picture);
    if (entry->texture)
        SDL_DestroyTexture(entry->texture);
    int width = interact_icon_width(picture, height);
    *entry = (struct cached){SDL_strdup(picture), width, height,
                             create_texture(renderer, picture, width, height)};
    return entry;
}

int picture_draw(SDL_Renderer *renderer, int x, int y, int height, const char *picture)
{
    const struct cached *entry = find_or_create(renderer, picture, height);
    if (entry->texture)
        SDL_RenderCopy(renderer, entry->texture, NULL, &(SDL_Rect){x, y, entry->width, height});
    return entry->width;
}

int hint_draw(SDL_Renderer *renderer, int x, int y, const char *picture, const char *does)
{
    int advance = GLYPH_ADVANCE * TEXT_SCALE;
    int top = y - (HINT_HEIGHT - GLYPH_HEIGHT * TEXT_SCALE) / 2;
    x += picture_draw(renderer, x, top, HINT_HEIGHT, picture) + advance / 2;
    text_draw(renderer, x, y, "%s", does);
    return x + ((int)SDL_strlen(does) + 2) * advance;
}

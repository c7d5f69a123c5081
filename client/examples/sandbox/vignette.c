#include "vignette.h"

#include "room.h"

enum {
    SEGMENTS = 32
};

/* Radii, where 1 reaches the middle of each side of the window. */
static const float CORNER = 1.5F;
static const float NARROWEST = 0.1F; /* of the clear part */
static const float FEATHER = 0.35F;  /* from clear to black */

static SDL_Vertex vertex_at(SDL_FPoint centre, int segment, float radius, Uint8 alpha)
{
    float angle = 2 * GLM_PIf * (float)segment / SEGMENTS;
    return (SDL_Vertex){
        .position = {centre.x * (1 + radius * cosf(angle)), centre.y * (1 + radius * sinf(angle))},
        .color = {0, 0, 0, alpha},
    };
}

/* Its outer edge is black. */
static void draw_ring(SDL_Renderer *renderer, float inner, Uint8 inner_alpha, float outer)
{
    static const int triangles[] = {0, 1, 2, 0, 2, 3};
    int width = 1;
    int height = 1;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    SDL_FPoint centre = {(float)width / 2, (float)height / 2};
    for (int i = 0; i < SEGMENTS; i++) {
        const SDL_Vertex quad[] = {
            vertex_at(centre, i, inner, inner_alpha),
            vertex_at(centre, i, outer, 255),
            vertex_at(centre, i + 1, outer, 255),
            vertex_at(centre, i + 1, inner, inner_alpha),
        };
        SDL_RenderGeometry(renderer, NULL, quad, 4, triangles, 6);
    }
}

void vignette_draw(interact_client *input, SDL_Renderer *renderer)
{
    float vignette = interact_get_axis(input, PLAYER, interact_find(input, "/body/vignette"));
    float fade = interact_get_axis(input, PLAYER, interact_find(input, "/body/fade"));
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    if (vignette > 0) {
        float clear = glm_lerp(CORNER, NARROWEST, vignette);
        draw_ring(renderer, clear, 0, clear + FEATHER);
        draw_ring(renderer, clear + FEATHER, 255, CORNER + FEATHER);
    }
    if (fade > 0) {
        SDL_SetRenderDrawColor(renderer, 0, 0, 0, (Uint8)(255 * fade));
        SDL_RenderFillRect(renderer, NULL);
    }
}

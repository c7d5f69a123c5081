/* The game itself, which knows nothing of input. Lengths are pixels and times seconds. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

enum {
    WIDTH = 800,
    HEIGHT = 450,
    PLAYERS = 2,
};

struct hero {
    SDL_FRect body;
    SDL_Color color;
    float fall_speed;
    bool grounded;
    bool present;
    int score;
};

struct world {
    struct hero heroes[PLAYERS];
    size_t coin;
};

struct world world_start(void);
void world_move(struct world *world, struct hero *hero, float speed, float dt);
void world_draw(const struct world *world, SDL_Renderer *renderer);

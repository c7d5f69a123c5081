#include "world.h"

static const float GRAVITY = 1500;

static const SDL_FRect platforms[] = {
    {0, 410, WIDTH, 40}, {130, 310, 160, 14}, {510, 310, 160, 14}, {320, 210, 160, 14}};
static const SDL_FRect coins[] = {
    {202, 280, 16, 16}, {392, 180, 16, 16}, {582, 280, 16, 16}, {392, 380, 16, 16}};

struct world world_start(void)
{
    return (struct world){
        .heroes = {{.body = {60, 370, 28, 40}, .color = {240, 96, 88, 255}},
                   {.body = {712, 370, 28, 40}, .color = {88, 184, 255, 255}}},
    };
}

void world_move(struct world *world, struct hero *hero, float speed, float dt)
{
    float feet = hero->body.y + hero->body.h;
    hero->fall_speed += GRAVITY * dt;
    hero->body.x = SDL_clamp(hero->body.x + speed * dt, 0, WIDTH - hero->body.w);
    hero->body.y += hero->fall_speed * dt;
    hero->grounded = false;
    for (const SDL_FRect *floor = platforms; floor < platforms + SDL_arraysize(platforms);
         floor++) {
        if (feet <= floor->y && hero->body.y + hero->body.h >= floor->y &&
            hero->body.x + hero->body.w > floor->x && hero->body.x < floor->x + floor->w) {
            hero->body.y = floor->y - hero->body.h;
            hero->fall_speed = 0;
            hero->grounded = true;
        }
    }
    if (SDL_HasIntersectionF(&hero->body, &coins[world->coin])) {
        hero->score++;
        world->coin = (world->coin + 1) % SDL_arraysize(coins);
    }
}

static void fill(SDL_Renderer *renderer, SDL_Color color, const SDL_FRect *boxes, int count)
{
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
    SDL_RenderFillRectsF(renderer, boxes, count);
}

void world_draw(const struct world *world, SDL_Renderer *renderer)
{
    SDL_SetRenderDrawColor(renderer, 28, 32, 48, 255);
    SDL_RenderClear(renderer);
    fill(renderer, (SDL_Color){96, 108, 136, 255}, platforms, SDL_arraysize(platforms));
    fill(renderer, (SDL_Color){255, 214, 64, 255}, &coins[world->coin], 1);
    for (int i = 0; i < PLAYERS; i++) {
        const struct hero *hero = &world->heroes[i];
        fill(renderer, hero->color, &hero->body, hero->present);
        for (int point = 0; point < hero->score; point++)
            SDL_RenderFillRect(renderer, &(SDL_Rect){16 + i * WIDTH / 2 + 14 * point, 425, 10, 10});
    }
}

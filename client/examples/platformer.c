/*
 * Two players run, jump and collect coins. The game knows actions, never keys or buttons: those
 * are in scripts/actions/platformer.lua and config/bindings/platformer.ini.
 */
#include <stdio.h>

#include <interact.h>
#include <interact_sdl2.h>

enum {
    WIDTH = 800,
    HEIGHT = 450,
    PLAYERS = 2,
};

/* In pixels and seconds. */
static const float WALK_SPEED = 220;
static const float JUMP_SPEED = 620;
static const float GRAVITY = 1500;

static const SDL_FRect platforms[] = {
    {0, 410, WIDTH, 40}, {130, 310, 160, 14}, {510, 310, 160, 14}, {320, 210, 160, 14}};
static const SDL_FRect coins[] = {
    {202, 280, 16, 16}, {392, 180, 16, 16}, {582, 280, 16, 16}, {392, 380, 16, 16}};

struct hero {
    SDL_FRect body;
    SDL_Color color;
    float fall_speed;
    bool grounded;
    bool present;
    int score;
};

struct game {
    interact_client *input;
    interact_path move, jump, run, pause;
    struct hero heroes[PLAYERS];
    size_t coin;
    bool paused;
};

/* 1. Connect, with a script and its bindings, and find the actions. */
static bool connect_input(struct game *game)
{
    interact_options *options = interact_options_create("org.example.platformer");
    interact_options_set_stock(options, "platformer");
    interact_options_set_players(options, PLAYERS);
    interact_error *error;
    game->input = interact_connect(options, &error);
    interact_options_destroy(options);
    if (!game->input) {
        fprintf(stderr, "%s\n", interact_error_message(error));
        interact_error_destroy(error);
        return false;
    }
    game->move = interact_find(game->input, "/action/move");
    game->jump = interact_find(game->input, "/action/jump");
    game->run = interact_find(game->input, "/action/run");
    game->pause = interact_find(game->input, "/action/pause");
    return interact_sdl2_attach(game->input);
}

/* 2. Once a frame, pass on the window's events, poll, and hear who has come and gone. */
static bool poll_input(struct game *game)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        interact_sdl2_forward(game->input, &event);
    }
    interact_poll(game->input);
    for (const interact_event *event; (event = interact_next_event(game->input));) {
        bool joined = SDL_strcmp(interact_event_name(event), "player.joined") == 0;
        if (joined || SDL_strcmp(interact_event_name(event), "player.left") == 0)
            game->heroes[interact_event_player(event) - 1].present = joined;
    }
    return true;
}

/* 3. Read each player's actions. */
static void steer(struct game *game, int player, float dt)
{
    struct hero *hero = &game->heroes[player - 1];
    float speed = interact_held(game->input, player, game->run) ? 1.7F * WALK_SPEED : WALK_SPEED;
    hero->body.x += interact_get_vec2(game->input, player, game->move).x * speed * dt;
    if (interact_pressed(game->input, player, game->jump) && hero->grounded)
        hero->fall_speed = -JUMP_SPEED;
    if (interact_released(game->input, player, game->jump) && hero->fall_speed < 0)
        hero->fall_speed /= 2;
}

/* The rest is the game. */

static void simulate(struct game *game, struct hero *hero, float dt)
{
    float feet = hero->body.y + hero->body.h;
    hero->fall_speed += GRAVITY * dt;
    hero->body.x = SDL_clamp(hero->body.x, 0, WIDTH - hero->body.w);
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
    if (SDL_HasIntersectionF(&hero->body, &coins[game->coin])) {
        hero->score++;
        game->coin = (game->coin + 1) % SDL_arraysize(coins);
    }
}

static void fill(SDL_Renderer *renderer, SDL_Color color, const SDL_FRect *boxes, int count)
{
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
    SDL_RenderFillRectsF(renderer, boxes, count);
}

static void draw(const struct game *game, SDL_Renderer *renderer)
{
    static const SDL_FRect pause_sign[] = {{370, 60, 20, 70}, {410, 60, 20, 70}};
    SDL_SetRenderDrawColor(renderer, 28, 32, 48, 255);
    SDL_RenderClear(renderer);
    fill(renderer, (SDL_Color){96, 108, 136, 255}, platforms, SDL_arraysize(platforms));
    fill(renderer, (SDL_Color){255, 214, 64, 255}, &coins[game->coin], 1);
    for (int i = 0; i < PLAYERS; i++) {
        const struct hero *hero = &game->heroes[i];
        SDL_Color color = hero->color;
        color.a = hero->present ? 255 : 60; /* a ghost, until the player has a device */
        fill(renderer, color, &hero->body, 1);
        for (int point = 0; point < hero->score; point++)
            fill(renderer, color, &(SDL_FRect){16 + 14 * (float)point, 16 + 14 * (float)i, 10, 10},
                 1);
    }
    if (game->paused)
        fill(renderer, (SDL_Color){255, 255, 255, 200}, pause_sign, 2);
    SDL_RenderPresent(renderer);
}

static void play(struct game *game, SDL_Renderer *renderer)
{
    for (Uint64 then = SDL_GetTicks64(); poll_input(game); SDL_Delay(4)) {
        Uint64 now = SDL_GetTicks64();
        float dt = SDL_min((float)(now - then) / 1000, 0.05F);
        then = now;
        for (int player = 1; player <= PLAYERS; player++) {
            game->paused ^= interact_pressed(game->input, player, game->pause) % 2;
            if (!game->paused) {
                steer(game, player, dt);
                simulate(game, &game->heroes[player - 1], dt);
            }
        }
        draw(game, renderer);
    }
}

int main(void)
{
    struct game game = {
        .heroes = {{.body = {60, 370, 28, 40}, .color = {240, 96, 88, 255}},
                   {.body = {712, 370, 28, 40}, .color = {88, 184, 255, 255}}},
    };
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) != 0) {
        fprintf(stderr, "cannot open a window: %s\n", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "Interact: A and D or the stick to move, Space or A to jump");
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);

    bool connected = connect_input(&game);
    if (connected)
        play(&game, renderer);
    interact_disconnect(game.input);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return connected ? 0 : 1;
}

/*
 * Two players run, jump and collect coins. The game knows actions, never keys or buttons: those
 * are in scripts/actions/platformer.lua and config/bindings/platformer.ini.
 */
#include <stdio.h>

#include <interact.h>
#include <interact_sdl2.h>

#include "pictures.h"
#include "rebind.h"
#include "text.h"
#include "world.h"

/* Pixels a second. */
static const float WALK_SPEED = 220;
static const float RUN_SPEED = 380;
static const float JUMP_SPEED = 620;

struct game {
    interact_client *input;
    interact_path move, jump, run, pause;
    interact_path move_picture, jump_picture, pause_picture;
    struct world world;
    struct rebind_screen screen;
};

/* 1. Connect, with a script and its bindings, and find the paths. */
static bool connect_input(struct game *game)
{
    interact_options *options = interact_options_create("org.example.platformer");
    interact_options_set_stock(options, "platformer");
    interact_options_set_players(options, PLAYERS);
    interact_options_set_assign(options, INTERACT_ASSIGN_JOIN);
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
    game->move_picture = interact_find(game->input, "/action/move/picture");
    game->jump_picture = interact_find(game->input, "/action/jump/picture");
    game->pause_picture = interact_find(game->input, "/action/pause/picture");
    return interact_sdl2_attach(game->input);
}

/* 2. Once a frame, pass on the keys, mouse and pads, poll, and hear who has come and gone. */
static bool poll_input(struct game *game)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        interact_sdl2_forward(game->input, &event);
    }
    interact_poll(game->input);
    const interact_event *event;
    while ((event = interact_next_event(game->input))) {
        bool joined = SDL_strcmp(interact_event_name(event), "player.joined") == 0;
        if (joined || SDL_strcmp(interact_event_name(event), "player.left") == 0)
            game->world.heroes[interact_event_player(event) - 1].present = joined;
        rebind_handle_event(&game->screen, game->input, event);
    }
    return true;
}

/* 3. Read each player's actions. */
static void steer(struct game *game, int player, float dt)
{
    struct hero *hero = &game->world.heroes[player - 1];
    float speed = WALK_SPEED;
    if (interact_held(game->input, player, game->run))
        speed = RUN_SPEED;
    if (interact_pressed(game->input, player, game->jump) && hero->grounded)
        hero->fall_speed = -JUMP_SPEED;
    if (interact_released(game->input, player, game->jump) && hero->fall_speed < 0)
        hero->fall_speed /= 2;
    world_move(&game->world, hero, interact_get_vec2(game->input, player, game->move).x * speed,
               dt);
}

static void update(struct game *game, float dt)
{
    for (int player = 1; player <= PLAYERS; player++) {
        if (interact_pressed(game->input, player, game->pause) && !game->screen.capture)
            rebind_toggle(&game->screen, player);
        if (!game->screen.player)
            steer(game, player, dt);
    }
    if (game->screen.player)
        rebind_update(&game->screen, game->input);
}

/* 4. Show each player what to press, as it is printed on the device in their hands. */
static void draw(struct game *game, SDL_Renderer *renderer)
{
    world_draw(&game->world, renderer);
    for (int player = 1; player <= PLAYERS; player++) {
        int x = 16 + (player - 1) * WIDTH / 2;
        if (!game->world.heroes[player - 1].present) {
            text_draw(renderer, x, 16, "Player %d: press to join", player);
            continue;
        }
        const interact_client *input = game->input;
        hint_draw(renderer, x, 16, interact_get_text(input, player, game->move_picture), "move");
        x = hint_draw(renderer, x, 46, interact_get_text(input, player, game->jump_picture),
                      "jump");
        hint_draw(renderer, x, 46, interact_get_text(input, player, game->pause_picture),
                  "controls");
    }
    if (game->screen.player)
        rebind_draw(&game->screen, game->input, renderer);
    SDL_RenderPresent(renderer);
}

static void play(struct game *game, SDL_Renderer *renderer)
{
    Uint64 then = SDL_GetTicks64();
    while (poll_input(game)) {
        Uint64 now = SDL_GetTicks64();
        update(game, SDL_min((float)(now - then) / 1000, 0.05F));
        draw(game, renderer);
        then = now;
        SDL_Delay(4);
    }
}

/* On Windows, SDL needs both parameters. */
int main(int argc, char **argv)
{
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0 ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) != 0) {
        fprintf(stderr, "cannot open a window: %s\n", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "Interact: platformer");

    struct game game = {.world = world_start()};
    bool connected = connect_input(&game);
    if (connected)
        play(&game, renderer);
    interact_disconnect(game.input);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return connected ? 0 : 1;
}

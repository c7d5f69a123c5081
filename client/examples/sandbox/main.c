/*
 * A room to point, grab, throw, walk, climb and type in. The game describes its colliders and draws
 * what it is told; the rest is the stock script scripts/actions/xr.lua. It prints what happens.
 */
#include <stdio.h>

#include <interact_sdl2.h>
#include <interact_xr.h>

#include "avatar_view.h"
#include "cockpit.h"
#include "door.h"
#include "hand_view.h"
#include "help.h"
#include "ladder.h"
#include "list.h"
#include "paths.h"
#include "physics.h"
#include "rifle.h"
#include "room_view.h"
#include "stairs.h"
#include "vignette.h"

static const char SIMULATOR_BINDINGS[] = HAND_SETTINGS "simulate_xr = yes\n";

static const float ARC_VELOCITY = 8;     /* metres a second, to suit a room of this size */
static const float LONGEST_STEP = 0.05F; /* seconds */
static const char *const sides[] = {"left", "right"};

struct game {
    interact_client *input;
    bool simulated;
    bool captured;
    bool typing;
    struct pose head; /* in the tracking space, as it was last tracked */
    struct room room;
    struct cockpit *cockpit;
    struct hand_view hands;
    struct rifle rifle;
    struct list list;
    struct door door;
    struct stairs stairs;
};

/* 1. Connect with the stock script, and describe the room. */
static bool connect_input(struct game *game)
{
    interact_options *options = interact_options_create("org.example.sandbox");
    interact_options_set_stock(options, "xr");
    if (game->simulated)
        interact_options_set_bindings(options, SIMULATOR_BINDINGS);
    else
        interact_options_set_bindings(options, HAND_SETTINGS);
    interact_error *error;
    game->input = interact_connect(options, &error);
    interact_options_destroy(options);
    if (!game->input || !room_init(&game->room, game->input, &error)) {
        fprintf(stderr, "%s\n", interact_error_message(error));
        interact_error_destroy(error);
        return false;
    }
    rifle_init(&game->rifle, game->input);
    list_init(&game->list, game->input);
    stairs_init(&game->stairs, game->input);
    ladder_init(game->input);
    for (size_t i = 0; i < SDL_arraysize(sides); i++)
        interact_interactor_set_number(game->input, PLAYER, sides[i], "velocity", ARC_VELOCITY);
    return interact_sdl2_attach(game->input);
}

/* A mouse that has been let go must not turn the head. */
static void capture_mouse(struct game *game, bool captured)
{
    if (!game->simulated)
        return;
    game->captured = captured;
    SDL_SetRelativeMouseMode((SDL_bool)captured);
    interact_switch_set(game->input, PLAYER, "simulator", captured);
}

/* 2. Pass on the window's events, unless the player is in a headset and cannot mind its focus. */
static bool poll_window(struct game *game)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        bool escape =
            event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE && !event.key.repeat;
        if (event.type == SDL_QUIT || (escape && !game->captured))
            return false;
        if (escape || (event.type == SDL_MOUSEBUTTONUP && !game->captured))
            capture_mouse(game, !escape);
        if (game->simulated)
            interact_sdl2_forward(game->input, &event);
    }
    return true;
}

/* 3. Answer what the player does to a thing. */
static void handle_thing(struct game *game, const interact_event *event, int id)
{
    const char *name = interact_event_name(event);
    struct body *body = &game->room.bodies[id];
    if (SDL_strcmp(name, "select.exit") == 0) {
        body->state = BODY_FALLING;
        body->velocity = vector_from(interact_event_vec3(event, "velocity"));
        body->spin = vector_from(interact_event_vec3(event, "angular_velocity"));
    } else if (SDL_strcmp(name, "activate") == 0 && id == LAMP) {
        game->room.lamp_lit = !game->room.lamp_lit;
    }
    printf("%s %s %s\n", interact_event_interactor(event), name, things[id].name);
}

static void handle_event(struct game *game, const interact_event *event)
{
    int64_t id = interact_event_node(event);
    if (*interact_event_text(event)) {
        room_write_on_sign(&game->room, interact_event_text(event));
        printf("sign \"%s\"\n", game->room.sign);
    } else if (id >= FLOOR && id < THING_END) {
        handle_thing(game, event, (int)id);
    }
    rifle_handle_event(&game->rifle, game->input, event);
    list_handle_event(&game->list, &game->room, event);
    stairs_handle_event(event);
    ladder_handle_event(event);
}

/* 4. Put what a hand holds where Interact says. */
static void carry(struct game *game, const char *side)
{
    interact_client *input = game->input;
    int64_t id = interact_get_integer(input, PLAYER, find(input, "/interactor/%s/select", side));
    interact_pose held = interact_get_pose(input, PLAYER, find(input, "/interactor/%s/held", side));
    if (held.tracked && id >= FIRST_LOOSE && id < THING_END)
        game->room.bodies[id] = (struct body){.pose = pose_from(held), .state = BODY_HELD};
}

static void toggle_keyboard(struct game *game)
{
    game->typing = !game->typing;
    if (game->typing)
        interact_keyboard_show(game->input, PLAYER, (interact_pose){0}, NULL);
    else
        interact_keyboard_hide(game->input, PLAYER);
}

static void update(struct game *game, float dt)
{
    interact_poll(game->input);
    const interact_event *event;
    while ((event = interact_next_event(game->input)))
        handle_event(game, event);
    for (size_t i = 0; i < SDL_arraysize(sides); i++)
        carry(game, sides[i]);
    if (interact_pressed(game->input, PLAYER, interact_find(game->input, "/action/menu")))
        toggle_keyboard(game);
    rifle_update(&game->rifle, game->input, dt);
    list_update(&game->list, game->input, dt);
    stairs_update(&game->stairs, game->input);
    door_update(&game->door, game->input);
    cockpit_update(game->cockpit, &game->room);
    physics_step(&game->room, game->input, dt);
}

/* 5. Draw from the head, which is tracked relative to the origin. */
static void draw(struct game *game, SDL_Renderer *renderer, struct canvas *canvas)
{
    interact_client *input = game->input;
    interact_pose placed = interact_get_pose(input, PLAYER, interact_find(input, "/origin"));
    interact_pose head =
        interact_get_pose(input, PLAYER, interact_find(input, "/dev/spatial/input/head"));
    struct pose origin = pose_at(GLMS_VEC3_ZERO);
    if (placed.tracked)
        origin = pose_from(placed);
    if (head.tracked)
        game->head = pose_from(head);

    canvas_begin(canvas, pose_within(origin, game->head));
    room_draw(&game->room, canvas);
    rifle_draw(&game->rifle, canvas);
    list_draw(&game->list, canvas);
    door_draw(input, canvas);
    stairs_draw(canvas);
    ladder_draw(canvas);
    cockpit_draw(game->cockpit, canvas);
    avatar_draw(input, origin, canvas);
    hands_draw(&game->hands, input, origin, canvas);
    canvas_paint(canvas);
    vignette_draw(input, renderer);
    if (game->simulated)
        help_draw(input, renderer, game->captured ? "free the mouse" : "quit, or click to play");
    SDL_RenderPresent(renderer);
}

static void run_frames(struct game *game, SDL_Renderer *renderer, struct canvas *canvas)
{
    capture_mouse(game, true);
    Uint64 then = SDL_GetTicks64();
    while (poll_window(game)) {
        Uint64 now = SDL_GetTicks64();
        update(game, glm_clamp((float)(now - then) / 1000, 0.001F, LONGEST_STEP));
        draw(game, renderer, canvas);
        then = now;
        SDL_Delay(4);
    }
}

static bool play(SDL_Renderer *renderer, bool simulated, const char *model)
{
    struct game game = {.simulated = simulated, .head = pose_at(VECTOR(0, 1.7F, 0))};
    struct canvas *canvas = canvas_create(renderer);
    bool ready = canvas && connect_input(&game) && cockpit_create(&game.cockpit, game.input, model);
    if (ready) {
        door_init(&game.door, game.input); /* after the cockpit has listed its own controls */
        run_frames(&game, renderer, canvas);
    }
    interact_disconnect(game.input);
    cockpit_destroy(game.cockpit);
    canvas_destroy(canvas);
    return ready;
}

int main(int argc, char **argv)
{
    bool headset = argc > 1 && SDL_strcmp(argv[1], "--headset") == 0;
    const char *model = argv[1 + headset];
    if (argc > 2 + headset || (model && *model == '-')) {
        fprintf(stderr, "usage: interact-sandbox [--headset] [MODEL]\n");
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);

    SDL_Rect screen;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_GetDisplayUsableBounds(0, &screen) != 0 ||
        SDL_CreateWindowAndRenderer(SDL_min(screen.w, 1280), SDL_min(screen.h, 720),
                                    SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
        fprintf(stderr, "cannot open a window: %s\n", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "Interact: sandbox");
    bool played = play(renderer, !headset, model);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return played ? 0 : 1;
}

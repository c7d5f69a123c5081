#include "rebind.h"

#include "pictures.h"
#include "text.h"

/* After these comes the row that resets them. */
static const char *const actions[] = {"jump", "run", "pause"};
static const int RESET_ROW = SDL_arraysize(actions);

void rebind_toggle(struct rebind_screen *screen, int player)
{
    bool was_open = screen->player != 0;
    *screen = (struct rebind_screen){0};
    if (!was_open)
        screen->player = player;
}

static interact_data *parameters_for(const struct rebind_screen *screen)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_integer(parameters, "player", screen->player);
    return parameters;
}

/* A capture lasts until the player presses something, so the game does not wait for it. */
static void choose_row(struct rebind_screen *screen, interact_client *input)
{
    interact_data *parameters = parameters_for(screen);
    if (screen->row == RESET_ROW)
        interact_notify(input, "binding.reset", parameters);
    else
        screen->capture = interact_send(input, "binding.capture", parameters);
    interact_data_destroy(parameters);
    screen->note[0] = '\0';
}

void rebind_update(struct rebind_screen *screen, interact_client *input)
{
    float y = interact_get_vec2(input, screen->player, interact_find(input, "/action/move")).y;
    int stick = (y < -0.5F) - (y > 0.5F);
    if (stick != screen->stick)
        screen->row = (screen->row + stick + RESET_ROW + 1) % (RESET_ROW + 1);
    screen->stick = stick;
    if (interact_pressed(input, screen->player, interact_find(input, "/action/jump")))
        choose_row(screen, input);
}

static const char *text_of(const interact_data *map, const char *key)
{
    return interact_data_text(interact_data_get(map, key));
}

static void save(struct rebind_screen *screen, interact_client *input,
                 const interact_data *captured)
{
    interact_data *parameters = parameters_for(screen);
    interact_data_add_text(parameters, "action", actions[screen->row]);
    interact_data_add_text(parameters, "class", text_of(captured, "class"));
    interact_data_add_text(parameters, "inputs", text_of(captured, "inputs"));
    interact_data_add_integer(parameters, "slot", 1); /* the action's other inputs stay */
    interact_data *result;
    interact_error *error;
    interact_call(input, "binding.set", parameters, &result, &error);

    const interact_data *conflict = interact_data_at(interact_data_get(result, "conflicts"), 0);
    if (conflict)
        SDL_snprintf(screen->note, sizeof screen->note, "That also works %s",
                     text_of(conflict, "action"));
    else
        SDL_snprintf(screen->note, sizeof screen->note, "%s", interact_error_message(error));
    interact_error_destroy(error);
    interact_data_destroy(result);
    interact_data_destroy(parameters);
}

void rebind_handle_event(struct rebind_screen *screen, interact_client *input,
                         const interact_event *event)
{
    const interact_data *reply = interact_event_data(event);
    if (!screen->capture ||
        interact_data_integer(interact_data_get(reply, "id")) != screen->capture)
        return;
    screen->capture = 0;
    if (interact_data_count(interact_data_get(reply, "result")) > 0)
        save(screen, input, interact_data_get(reply, "result"));
}

/* Only the first look-up of a path waits for the service. */
static const char *picture_of(interact_client *input, int player, const char *action)
{
    char path[64];
    SDL_snprintf(path, sizeof path, "/action/%s/picture", action);
    return interact_get_text(input, player, interact_find(input, path));
}

void rebind_draw(const struct rebind_screen *screen, interact_client *input, SDL_Renderer *renderer)
{
    SDL_SetRenderDrawColor(renderer, 12, 14, 24, 255);
    SDL_RenderFillRect(renderer, &(SDL_Rect){150, 70, 500, 260});
    text_draw(renderer, 180, 95, "Controls of player %d", screen->player);
    text_draw(renderer, 180, 140 + 28 * screen->row, ">");
    for (int row = 0; row < RESET_ROW; row++) {
        int y = 140 + 28 * row;
        text_draw(renderer, 204, y, "%s", actions[row]);
        if (screen->capture && row == screen->row)
            text_draw(renderer, 312, y, "Press it, or Esc...");
        else
            hint_draw(renderer, 312, y, picture_of(input, screen->player, actions[row]), "");
    }
    text_draw(renderer, 204, 140 + 28 * RESET_ROW, "Reset");
    text_draw(renderer, 180, 262, "%s", screen->note);
    int x = hint_draw(renderer, 180, 295, picture_of(input, screen->player, "jump"), "change");
    hint_draw(renderer, x, 295, picture_of(input, screen->player, "pause"), "back");
}

/* The screen on which a player changes bindings. The service captures, checks and saves them. */
#pragma once

#include <SDL.h>
#include <interact.h>

/* All zeros is a closed screen. */
struct rebind_screen {
    int player;
    int row;
    int stick;        /* up or down, in the last frame */
    uint32_t capture; /* the id of the call that is under way */
    char note[64];
};

/* Opens the screen for a player, or closes it if it is open. */
void rebind_toggle(struct rebind_screen *screen, int player);

void rebind_update(struct rebind_screen *screen, interact_client *input);
void rebind_handle_event(struct rebind_screen *screen, interact_client *input,
                         const interact_event *event);
void rebind_draw(const struct rebind_screen *screen, interact_client *input,
                 SDL_Renderer *renderer);

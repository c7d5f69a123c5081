/* Draws the pictures of keys and buttons with SDL. */
#pragma once

#include <SDL.h>

/*
 * Takes the text of a path such as /action/jump/picture, and returns the width that it has drawn.
 * It keeps textures, so every call must have the same renderer.
 */
int picture_draw(SDL_Renderer *renderer, int x, int y, int height, const char *picture);

/* A picture and what it does, in line with text_draw(). Returns the x for a next one beside it. */
int hint_draw(SDL_Renderer *renderer, int x, int y, const char *picture, const char *does);

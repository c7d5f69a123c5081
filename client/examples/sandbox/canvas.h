/*
 * Draws in perspective with SDL's 2D renderer. Polygons are clipped to the view and collected, and
 * then painted with the furthest first.
 */
#pragma once

#include <SDL.h>

#include "space.h"

/* canvas_set_depth() takes a distance from the eye, or one of these. */
#define DEPTH_OWN 0.0F          /* each polygon is sorted by its own distance */
#define DEPTH_BACKDROP INFINITY /* behind everything else */

struct corner {
    vec3s position;
    vec3s color; /* red, green and blue, from 0 to 1 */
};

struct canvas;

/* Returns NULL without memory. */
struct canvas *canvas_create(SDL_Renderer *renderer);
void canvas_destroy(struct canvas *canvas);

void canvas_begin(struct canvas *canvas, struct pose eye);
void canvas_paint(struct canvas *canvas);

float canvas_distance(const struct canvas *canvas, vec3s point);
vec3s canvas_to_eye(const struct canvas *canvas, vec3s point); /* of length 1 */

/* What follows is sorted as one thing at that depth, and painted in the order that it comes. */
void canvas_set_depth(struct canvas *canvas, float depth);

/* Seen from the side where its corners run anticlockwise. A triangle ends with its first again. */
void canvas_quad(struct canvas *canvas, const struct corner corners[4]);

/* The width is in metres, but it never gets too thin to see. */
void canvas_line(struct canvas *canvas, vec3s from, vec3s to, float width, vec3s color);

/* From 0xrrggbb. */
vec3s color_from(uint32_t rgb);

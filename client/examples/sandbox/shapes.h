/*
 * Draws shapes on a canvas: solids that are shaded by a fixed light, and flat things in one
 * colour.
 */
#pragma once

#include "canvas.h"

/* The colour of a surface that faces that way. */
vec3s shape_shade(vec3s color, vec3s normal);

/* Corners run anticlockwise. */
void shape_face(struct canvas *canvas, const vec3s corners[4], vec3s color);

void shape_box(struct canvas *canvas, struct pose pose, vec3s half_extents, vec3s color);

/* Along Y. A half height of 0 makes a sphere. */
void shape_capsule(struct canvas *canvas, struct pose pose, float radius, float half_height,
                   vec3s color);

/* Around a normal. An inner radius of 0 makes a disc. */
void shape_ring(struct canvas *canvas, vec3s centre, vec3s normal, float inner, float outer,
                vec3s color);

/* A ring on the ground, with an arrow along the pose's -Z. */
void shape_landing(struct canvas *canvas, struct pose pose, float radius, vec3s color);

/* These two are centred on the XY plane of the pose, and face +Z. */
void shape_rectangle(struct canvas *canvas, struct pose pose, float width, float height,
                     vec3s color);
void shape_text(struct canvas *canvas, struct pose pose, float pixel, vec3s color,
                const char *text);

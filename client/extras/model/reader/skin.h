/*
 * Colliders do not bend, so each triangle of a skinned mesh goes with the bone that moves it most.
 * That bone's source is called its carrier.
 */
#pragma once

#include "soup.h"

/* Places a mesh's vertices, which start as zeros, by its bones or else by its own node. */
void skin_place(const struct loader *loader, size_t source, const struct aiMesh *mesh,
                struct vertex *out_vertices);

/* Returns the corner whose carrier a triangle goes with. */
const struct vertex *skin_leading_corner(const struct vertex *vertices, const uint32_t corners[3]);

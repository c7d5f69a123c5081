/*
 * Makes the model's nodes. Each gets a frame in metres, with no scale or shear: those go down to
 * the vertices. So a control turns without changing shape, and travels true centimetres.
 */
#pragma once

#include "loader.h"

bool nodes_build(struct loader *loader);

/* Adds a bare node, at its parent and with its parent's traits. Nodes move as more are added. */
struct node *nodes_add(struct loader *loader, size_t parent, const char *name);

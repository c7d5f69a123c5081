/*
 * Nothing stops a real hand at a wall of the scene. These say whether an arm could have got to a
 * place without going through one: straight from the head, from a shoulder, from the hip, or down
 * from above. A wall is a collider with the role of an obstacle or of ground.
 */
#pragma once

#include "interactor.h"

/* The point is in the scene. */
bool walls_allow_point(const struct avatar *avatar, const struct interactor *interactor,
                       vec3s point);

/* For a collider that a hand touches. */
bool walls_allow_touch(const struct avatar *avatar, const struct interactor *interactor,
                       const struct hit *hit);

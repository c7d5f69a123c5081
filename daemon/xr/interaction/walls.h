/*
 * Nothing stops a real hand at a wall of the scene. These say whether an arm could have got to a
 * place without going through one: straight from the head, from a shoulder, from the hip, or down
 * from above. A wall is an obstacle, ground or something to climb. For a teleport, so is a control
 * such as a door. A player whose head has gone into a wall reaches nothing.
 */
#pragma once

#include "interactor.h"

/* The point is in the scene. */
bool walls_allow_point(const struct avatar *avatar, const struct interactor *interactor,
                       vec3s point);

/* For a collider that a hand touches. */
bool walls_allow_touch(const struct avatar *avatar, const struct interactor *interactor,
                       const struct hit *hit);

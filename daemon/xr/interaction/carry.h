/*
 * Works out where a thing should be while one hand or two carry it. The leading hand holds it as
 * it took it, or by an attach point. A second hand swings it about the first until it lies along
 * both, and may stretch it.
 */
#pragma once

#include "interactor.h"

/* The hold must have its node, its reach and its pose. The hit is where it was taken. */
void carry_begin(const struct avatar *avatar, struct interactor *interactor, const struct hit *hit);

/* Leaves the thing to the player's other hands. Returns false if none is on it. */
bool carry_end(const struct avatar *avatar, struct interactor *interactor);

/* Sets the hold's pose from where the hands are now. */
void carry_follow(const struct avatar *avatar, struct interactor *interactor);

/* Lets the stick move the thing along the ray, and rotate it. */
void carry_steer(const struct avatar *avatar, struct interactor *interactor);

/* Returns the point by which the hand holds the thing, in the tracking space. */
vec3s carry_pivot(const struct interactor *interactor);

/* Returns the largest part of a thing's scale. */
float carry_size_of(const struct node_state *state);

/* Returns the scale that the thing should take. */
vec3s carry_scale(const struct avatar *avatar, const struct hold *hold);

/* Whether the thing is still on its way into the hand. */
bool carry_is_gliding(const struct hold *hold);

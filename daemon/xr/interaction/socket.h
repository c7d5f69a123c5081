/*
 * A socket is a node that catches a thing which is let go near it. It is full while a thing sits
 * exactly in it. So the scene alone says what is where, however the thing got there.
 */
#pragma once

#include "interactor.h"

/* Prepares a hold that begins to carry. Returns the socket that its thing sits in, or 0. */
node_id socket_begin(const struct avatar *avatar, struct hold *hold);

/* Finds the socket that would catch what the interactor carries, and ticks when that changes. */
void socket_offer(const struct avatar *avatar, struct interactor *interactor);

/*
 * Works out from an emulation's bindings and devices what it needs: which virtual devices, which
 * real ones kept from the game, and whose the keyboard is.
 */
#pragma once

#include "session.h"

/* Call this before the session gets its devices, so that no pad takes the keyboard's player. */
void needs_choose_desk_slot(struct session *session);

/* It updates the session's `emulation`. `has_desk` says that keys can be passed on just now. */
void needs_update(struct session *session, bool has_desk);

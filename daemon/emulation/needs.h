/*
 * Works out from an emulation's bindings and devices what it needs: which virtual devices, which
 * real ones kept from the game, and whose the keyboard is.
 */
#pragma once

#include "session.h"

/* It updates the session's `emulation`. `has_desk` says that keys can be passed on just now. */
void needs_update(struct session *session, bool has_desk);

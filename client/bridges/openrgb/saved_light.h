/*
 * Keeps the user's own mode and colours of a controller in a file while games have it. If the
 * bridge is killed, the next one finds them there. The files are in XDG_RUNTIME_DIR, so none
 * outlasts the login, and without that variable nothing is kept.
 */
#pragma once

#include "controller.h"

void saved_light_write(const struct controller *own);

/* Returns what was saved of the same device, for the caller to free; or NULL. */
struct controller *saved_light_read(const struct controller *controller);

void saved_light_remove(const struct controller *controller);

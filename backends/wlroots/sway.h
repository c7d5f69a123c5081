/*
 * Asks sway, through its own socket, for the process of each window. The Wayland protocol that
 * lists the windows gives only their names.
 */
#pragma once

#include "desktop.h"
#include "sockets.h"

struct sway;

/*
 * Returns NULL unless the compositor that listens in that folder is sway. `on_failure` is called if
 * sway stops answering as it should, and is to destroy it.
 */
struct sway *sway_create(struct backend_host *host, const char *folder, struct ucred compositor,
                         void (*on_failure)(void *data), void *data);
void sway_destroy(struct sway *sway); /* accepts NULL */

/* Asks for the windows, and reports them once they come. */
void sway_survey(struct sway *sway);

/* The virtual keyboard and the virtual mouse, which come and go together. */
#pragma once

#include "virtual_devices.h"

struct virtual_desk;

/* Returns NULL on failure. */
struct virtual_desk *virtual_desk_create(struct backend_host *host, struct failure *failure);

/* Releases what is down first. Accepts NULL. */
void virtual_desk_destroy(struct virtual_desk *desk);

/* Ignores a code that neither device has. */
void virtual_desk_write_keys(struct virtual_desk *desk, const struct key_change *changes,
                             size_t count);
void virtual_desk_move_mouse(struct virtual_desk *desk, const struct mouse_movement *movement);

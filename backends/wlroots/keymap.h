/*
 * Gets the keyboard layout from a Wayland compositor, and passes it to the daemon. Any client that
 * asks for the keyboard is given it, with or without a window.
 */
#pragma once

#include <wayland-client.h>

#include "backend.h"

/* Set the host and leave the rest zero. */
struct keymap {
    struct backend_host *host;
    struct wl_seat *seat;
    struct wl_keyboard *keyboard; /* NULL while the seat has none */
};

/* Takes a global of the registry, and ignores all but the first seat. */
void keymap_offer(struct keymap *keymap, struct wl_registry *registry, uint32_t name,
                  const char *interface);

void keymap_finish(struct keymap *keymap);

/* The compositor's list of windows, by the protocol wlr-foreign-toplevel-management. */
#pragma once

#include <stdbool.h>
#include <wayland-client.h>

struct toplevel {
    struct wl_list link;
    struct toplevels *list;
    struct wl_proxy *proxy;
    char *app_id; /* NULL until it has one */
    bool is_active;
    bool is_minimized;
};

struct toplevels {
    struct wl_proxy *manager; /* NULL if the compositor lacks the protocol */
    struct wl_list all;
    bool has_changed; /* the caller clears it */
};

void toplevels_init(struct toplevels *toplevels);
void toplevels_finish(struct toplevels *toplevels);

/* Takes a global of the registry, and ignores those of other protocols. */
void toplevels_offer(struct toplevels *toplevels, struct wl_registry *registry, uint32_t name,
                     const char *interface);

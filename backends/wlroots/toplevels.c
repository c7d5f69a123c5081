/* Few systems package this protocol's description, so the little that we need of it is here. */
#include "toplevels.h"

#include <stdlib.h>
#include <string.h>

enum {
    REQUEST_DESTROY = 7,
    STATE_MINIMIZED = 1,
    STATE_ACTIVATED = 2,
};

enum window_event {
    EVENT_TITLE,
    EVENT_APP_ID,
    EVENT_OUTPUT_ENTER,
    EVENT_OUTPUT_LEAVE,
    EVENT_STATE,
    EVENT_DONE,
    EVENT_CLOSED,
    WINDOW_EVENT_COUNT,
};

enum manager_event {
    EVENT_TOPLEVEL,
    EVENT_FINISHED,
    MANAGER_EVENT_COUNT,
};

static const struct wl_interface *no_types[] = {NULL};

static const struct wl_message window_requests[] = {[REQUEST_DESTROY] = {"destroy", "", no_types}};

static const struct wl_message window_events[] = {
    [EVENT_TITLE] = {"title", "s", no_types},
    [EVENT_APP_ID] = {"app_id", "s", no_types},
    [EVENT_OUTPUT_ENTER] = {"output_enter", "o", no_types},
    [EVENT_OUTPUT_LEAVE] = {"output_leave", "o", no_types},
    [EVENT_STATE] = {"state", "a", no_types},
    [EVENT_DONE] = {"done", "", no_types},
    [EVENT_CLOSED] = {"closed", "", no_types},
};

static const struct wl_interface window_interface = {
    .name = "zwlr_foreign_toplevel_handle_v1",
    .version = 1,
    .method_count = REQUEST_DESTROY + 1,
    .methods = window_requests,
    .event_count = WINDOW_EVENT_COUNT,
    .events = window_events,
};

static const struct wl_interface *window_type[] = {&window_interface};

static const struct wl_message manager_events[] = {
    [EVENT_TOPLEVEL] = {"toplevel", "n", window_type},
    [EVENT_FINISHED] = {"finished", "", no_types},
};

static const struct wl_interface manager_interface = {
    .name = "zwlr_foreign_toplevel_manager_v1",
    .version = 1,
    .event_count = MANAGER_EVENT_COUNT,
    .events = manager_events,
};

static void destroy_toplevel(struct toplevel *toplevel)
{
    wl_proxy_marshal(toplevel->proxy, REQUEST_DESTROY);
    wl_proxy_destroy(toplevel->proxy);
    wl_list_remove(&toplevel->link);
    free(toplevel->app_id);
    free(toplevel);
}

static bool has_state(const struct wl_array *states, uint32_t wanted)
{
    const uint32_t *numbers = states->data;
    for (size_t i = 0; i < states->size / sizeof *numbers; i++) {
        if (numbers[i] == wanted)
            return true;
    }
    return false;
}

static int on_window_event(const void *unused, void *proxy, uint32_t event,
                           const struct wl_message *message, union wl_argument *arguments)
{
    struct toplevel *toplevel = wl_proxy_get_user_data(proxy);
    if (event == EVENT_APP_ID) {
        free(toplevel->app_id);
        toplevel->app_id = strdup(arguments[0].s);
        toplevel->list->has_changed = true;
    } else if (event == EVENT_STATE) {
        toplevel->is_active = has_state(arguments[0].a, STATE_ACTIVATED);
        toplevel->is_minimized = has_state(arguments[0].a, STATE_MINIMIZED);
        toplevel->list->has_changed = true;
    } else if (event == EVENT_CLOSED) {
        toplevel->list->has_changed = true;
        destroy_toplevel(toplevel);
    }
    return 0;
}

static int on_manager_event(const void *unused, void *proxy, uint32_t event,
                            const struct wl_message *message, union wl_argument *arguments)
{
    struct toplevels *toplevels = wl_proxy_get_user_data(proxy);
    if (event != EVENT_TOPLEVEL)
        return 0;
    struct toplevel *toplevel = malloc(sizeof *toplevel);
    if (!toplevel)
        abort(); /* as the daemon does; to go on would leave the focus where it was */
    *toplevel = (struct toplevel){.list = toplevels, .proxy = (struct wl_proxy *)arguments[0].o};
    wl_list_insert(&toplevels->all, &toplevel->link);
    wl_proxy_add_dispatcher(toplevel->proxy, on_window_event, NULL, toplevel);
    toplevels->has_changed = true;
    return 0;
}

void toplevels_offer(struct toplevels *toplevels, struct wl_registry *registry, uint32_t name,
                     const char *interface)
{
    if (toplevels->manager || strcmp(interface, manager_interface.name) != 0)
        return;
    toplevels->manager = wl_registry_bind(registry, name, &manager_interface, 1);
    wl_proxy_add_dispatcher(toplevels->manager, on_manager_event, NULL, toplevels);
}

void toplevels_init(struct toplevels *toplevels)
{
    *toplevels = (struct toplevels){0};
    wl_list_init(&toplevels->all);
}

void toplevels_finish(struct toplevels *toplevels)
{
    struct toplevel *toplevel;
    struct toplevel *next;
    wl_list_for_each_safe (toplevel, next, &toplevels->all, link)
        destroy_toplevel(toplevel);
    if (toplevels->manager)
        wl_proxy_destroy(toplevels->manager);
    toplevels->manager = NULL;
}

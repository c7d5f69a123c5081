/*
 * sway and the other compositors that list their windows as wlroots does. That list says at once
 * when the focus moves, but it has only the windows' names. sway is then asked for the processes.
 * The keymap is taken from any compositor, also from one that lists nothing.
 */
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "keymap.h"
#include "sway.h"
#include "toplevels.h"

/*
 * The first round trip brings the globals, the second the windows and seat, the third the keymap.
 */
enum {
    OPENING_ROUND_TRIPS = 3
};

struct wlroots {
    struct backend_host *host;
    struct wl_display *display; /* NULL once the compositor has gone */
    struct backend_watch *watch;
    struct wl_registry *registry;
    struct wl_callback *round_trip; /* NULL once the connection is open */
    int round_trips;
    bool shares_pids; /* the compositor's processes are ours to see */
    struct toplevels toplevels;
    struct keymap keymap;
    struct sway *sway; /* NULL for another compositor */
};

static void report_unknown(const struct wlroots *wlroots)
{
    wlroots->host->report_focus(wlroots->host, &(struct focus_report){.state = FOCUS_UNKNOWN});
}

static const struct toplevel *find_active(const struct wlroots *wlroots)
{
    const struct toplevel *toplevel;
    wl_list_for_each (toplevel, &wlroots->toplevels.all, link) {
        if (toplevel->is_active)
            return toplevel;
    }
    return NULL;
}

static void report_names(const struct wlroots *wlroots)
{
    size_t count = (size_t)wl_list_length(&wlroots->toplevels.all);
    struct desktop_window *windows = calloc(count + 1, sizeof *windows);
    struct focus_report report = {.state = FOCUS_KNOWN, .windows = windows};
    const struct toplevel *active = find_active(wlroots);
    if (active) {
        report.focused.app_id = active->app_id;
        report.focused_number = wl_proxy_get_id(active->proxy);
    }
    const struct toplevel *toplevel;
    wl_list_for_each (toplevel, &wlroots->toplevels.all, link) {
        if (windows)
            windows[report.window_count++].app_id = toplevel->app_id;
        /* If a window is shown and none is active, a lock screen may well have the keys. */
        if (!active && !toplevel->is_minimized)
            report.state = FOCUS_GRABBED;
    }
    wlroots->host->report_focus(wlroots->host, &report);
    free(windows);
}

static void report(struct wlroots *wlroots)
{
    wlroots->toplevels.has_changed = false;
    if (!wlroots->toplevels.manager || !wlroots->shares_pids)
        report_unknown(wlroots);
    else if (wlroots->sway)
        sway_survey(wlroots->sway);
    else
        report_names(wlroots);
}

static void on_sway_failure(void *data)
{
    struct wlroots *wlroots = data;
    sway_destroy(wlroots->sway);
    wlroots->sway = NULL;
    if (!wlroots->round_trip)
        report(wlroots);
}

static void start_round_trip(struct wlroots *wlroots);

static void on_round_trip(void *data, struct wl_callback *callback, uint32_t serial)
{
    struct wlroots *wlroots = data;
    wl_callback_destroy(callback);
    wlroots->round_trip = NULL;
    wlroots->toplevels.has_changed = true;
    if (wlroots->round_trips < OPENING_ROUND_TRIPS)
        start_round_trip(wlroots);
}

static void start_round_trip(struct wlroots *wlroots)
{
    static const struct wl_callback_listener listener = {.done = on_round_trip};
    wlroots->round_trips++;
    wlroots->round_trip = wl_display_sync(wlroots->display);
    wl_callback_add_listener(wlroots->round_trip, &listener, wlroots);
}

static void on_global(void *data, struct wl_registry *registry, uint32_t name,
                      const char *interface, uint32_t version)
{
    struct wlroots *wlroots = data;
    toplevels_offer(&wlroots->toplevels, registry, name, interface);
    keymap_offer(&wlroots->keymap, registry, name, interface);
}

static void on_global_removed(void *data, struct wl_registry *registry, uint32_t name)
{
}

static void disconnect(struct wlroots *wlroots)
{
    if (!wlroots->display)
        return;
    wlroots->host->unwatch(wlroots->watch);
    sway_destroy(wlroots->sway);
    wlroots->sway = NULL;
    toplevels_finish(&wlroots->toplevels);
    keymap_finish(&wlroots->keymap);
    if (wlroots->round_trip)
        wl_callback_destroy(wlroots->round_trip);
    wl_registry_destroy(wlroots->registry);
    wl_display_disconnect(wlroots->display);
    wlroots->display = NULL;
}

static bool exchange_messages(struct wl_display *display)
{
    if (wl_display_prepare_read(display) == 0 && wl_display_read_events(display) < 0)
        return false;
    if (wl_display_dispatch_pending(display) < 0)
        return false;
    return wl_display_flush(display) >= 0 || errno == EAGAIN;
}

static void on_readable(void *data)
{
    struct wlroots *wlroots = data;
    if (!exchange_messages(wlroots->display)) {
        disconnect(wlroots);
        report_unknown(wlroots);
    } else if (wlroots->toplevels.has_changed && !wlroots->round_trip) {
        report(wlroots);
    }
}

/* Takes a value of WAYLAND_DISPLAY. Returns false if that can name no socket. */
static bool find_socket(const char *name, char out_path[PATH_MAX])
{
    if (!*name)
        return false;
    const char *folder = "";
    if (name[0] != '/')
        folder = getenv("XDG_RUNTIME_DIR");
    if (!folder)
        return false;
    return snprintf(out_path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX;
}

static void *wlroots_start(struct backend_host *host)
{
    static const struct wl_registry_listener listener = {on_global, on_global_removed};
    char path[PATH_MAX];
    if (!find_socket(host->display->wayland, path))
        return NULL;
    struct ucred compositor;
    int fd = socket_reach(path, &compositor);
    if (fd < 0)
        return NULL;
    struct wl_display *display = wl_display_connect_to_fd(fd); /* which closes it if it fails */
    if (!display)
        return NULL;
    struct wlroots *wlroots = malloc(sizeof *wlroots);
    if (!wlroots) {
        wl_display_disconnect(display);
        return NULL;
    }
    *wlroots = (struct wlroots){
        .host = host,
        .display = display,
        .watch = host->watch(host, fd, on_readable, wlroots),
        .registry = wl_display_get_registry(display),
        .shares_pids = compositor.pid != 0,
        .keymap.host = host,
        .sway = sway_create(host, dirname(path), compositor, on_sway_failure, wlroots),
    };
    toplevels_init(&wlroots->toplevels);
    wl_registry_add_listener(wlroots->registry, &listener, wlroots);
    start_round_trip(wlroots);
    wl_display_flush(display);
    return wlroots;
}

/* While no window is active, a lock screen comes and goes without a change in their list. */
static void wlroots_recheck(void *data)
{
    struct wlroots *wlroots = data;
    if (wlroots->sway && !wlroots->round_trip && !find_active(wlroots))
        report(wlroots);
}

static void wlroots_stop(void *data)
{
    disconnect(data);
    free(data);
}

const struct desktop wlroots_desktop = {
    .name = "wlroots",
    .start = wlroots_start,
    .recheck = wlroots_recheck,
    .stop = wlroots_stop,
};

/* GNOME tells the focus through the Shell extension that `interactctl service enable` installs. */
#include <stdlib.h>

#include "compositor.h"

/* The extension speaks only to those who own this name or wait for it. A Flatpak can do neither. */
#define SERVICE_NAME "interact.Service1"

/* Without the extension this is an error. If it is enabled later, it sends Changed by itself. */
static int on_state(sd_bus_message *reply, void *data, sd_bus_error *error)
{
    if (compositor_is_sender_of(data, reply))
        compositor_take_state(data, reply);
    return 0;
}

static void ask_extension(struct compositor *shell)
{
    compositor_queue_for_name(shell, SERVICE_NAME);
    compositor_call(shell, FOCUS_PATH, FOCUS_INTERFACE, "Get", on_state, "");
}

static const struct compositor_kind gnome_shell = {
    .bus_name = "org.gnome.Shell",
    .lock_path = "/org/gnome/ScreenSaver",
    .lock_interface = "org.gnome.ScreenSaver",
    /* The Shell's screen saver stays active if it is unlocked before it has faded to black. */
    .reports_lock = true,
    .greet = ask_extension,
};

static void *start(struct backend_host *host)
{
    struct compositor *shell = malloc(sizeof *shell);
    if (shell && compositor_init(shell, &gnome_shell, host))
        return shell;
    free(shell);
    return NULL;
}

static void stop(void *shell)
{
    compositor_finish(shell);
    free(shell);
}

const struct desktop gnome_desktop = {.name = "gnome", .start = start, .stop = stop};

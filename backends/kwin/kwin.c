/*
 * KWin tells the focus only to a script, which can call us but cannot be called. So each daemon
 * loads a copy of its own for as long as it follows the focus, and nothing is installed.
 */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "compositor.h"

#define SCRIPTING_PATH "/Scripting"
#define SCRIPTING "org.kde.kwin.Scripting"

/* The build makes this from script.js. It defines `script`, which is that text. */
#include "kwin_script.inc"

struct kwin {
    struct compositor compositor; /* first, so that a pointer to it is one to the whole */
    char *script_path;            /* NULL unless the file is there */
    char script_name[sizeof "interact" + SD_BUS_MAXIMUM_NAME_LENGTH]; /* "" until a load is tried */
};

_Static_assert(offsetof(struct kwin, compositor) == 0, "the compositor is cast to what holds it");

static void remove_script_file(struct kwin *kwin)
{
    if (kwin->script_path)
        unlink(kwin->script_path);
    free(kwin->script_path);
    kwin->script_path = NULL;
}

/*
 * Returns false, with errno set, if it cannot. A D-Bus name has no quotes, so it is safe in the
 * script.
 */
static bool write_script_file(struct kwin *kwin, const char *folder, const char *own_name)
{
    char *path;
    if (asprintf(&path, "%s/interact-kwin-XXXXXX.js", folder) < 0)
        return false;
    int fd = mkostemps(path, sizeof ".js" - 1, O_CLOEXEC);
    if (fd < 0) {
        free(path);
        return false;
    }
    kwin->script_path = path;
    int written = dprintf(fd, "const DAEMON = '%s', SCRIPT_NAME = '%s'; %s", own_name,
                          kwin->script_name, script);
    return close(fd) == 0 && written > 0;
}

static int on_loaded(sd_bus_message *reply, void *data, sd_bus_error *error)
{
    struct compositor *compositor = data;
    const sd_bus_error *refusal = sd_bus_message_get_error(reply);
    if (!compositor_is_sender_of(compositor, reply))
        return 0;
    if (refusal) {
        compositor->host->log(compositor->host, "KWin does not load the script: %s", refusal->name);
        compositor_give_up(compositor);
        return 0;
    }
    /* KWin can give two scripts the same number, so we start them all and not ours by number. */
    compositor_call(compositor, SCRIPTING_PATH, SCRIPTING, "start", NULL, "");
    return 0;
}

static void load_script(struct compositor *compositor)
{
    struct kwin *kwin = (struct kwin *)compositor;
    const char *folder = getenv("XDG_RUNTIME_DIR");
    const char *own_name = "";
    sd_bus_get_unique_name(compositor->bus, &own_name);
    snprintf(kwin->script_name, sizeof kwin->script_name, "interact%s", own_name);
    if (!folder || folder[0] != '/') {
        compositor->host->log(compositor->host, "KWin's script needs XDG_RUNTIME_DIR to be set");
        compositor_give_up(compositor);
        return;
    }
    remove_script_file(kwin);
    if (!write_script_file(kwin, folder, own_name)) {
        compositor->host->log(compositor->host, "cannot write KWin's script into %s: %s", folder,
                              strerror(errno));
        compositor_give_up(compositor);
        return;
    }
    compositor_call(compositor, SCRIPTING_PATH, SCRIPTING, "loadScript", on_loaded, "ss",
                    kwin->script_path, kwin->script_name);
}

/* The first report proves that KWin has read the file. It goes now, so that a crash leaves none. */
static void note_report(struct compositor *compositor)
{
    remove_script_file((struct kwin *)compositor);
}

static const struct compositor_kind kwin_kind = {
    .bus_name = "org.kde.KWin",
    .lock_path = "/ScreenSaver",
    .lock_interface = "org.freedesktop.ScreenSaver",
    .greet = load_script,
    .note_report = note_report,
};

static void *start(struct backend_host *host)
{
    struct kwin *kwin = calloc(1, sizeof *kwin);
    if (kwin && compositor_init(&kwin->compositor, &kwin_kind, host))
        return kwin;
    free(kwin);
    return NULL;
}

static void stop(void *data)
{
    struct kwin *kwin = data;
    bool is_kwin_running = kwin->compositor.owner[0] != '\0';
    if (is_kwin_running && kwin->script_name[0])
        compositor_call(&kwin->compositor, SCRIPTING_PATH, SCRIPTING, "unloadScript", NULL, "s",
                        kwin->script_name);
    remove_script_file(kwin);
    compositor_finish(&kwin->compositor);
    free(kwin);
}

const struct desktop kwin_desktop = {.name = "kwin", .start = start, .stop = stop};

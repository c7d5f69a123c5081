#include "display.h"

#include <errno.h>
#include <limits.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "alloc.h"
#include "name_limits.h"

#define DISPLAY "DISPLAY="
#define AUTHORITY "XAUTHORITY="
#define WAYLAND "WAYLAND_DISPLAY="

/* The environment points at these, which only the loop's thread reads past their names. */
static char display[sizeof DISPLAY + MAX_NAME] = DISPLAY;
static char authority_file[sizeof AUTHORITY + PATH_MAX] = AUTHORITY;
static char wayland_display[sizeof WAYLAND + PATH_MAX] = WAYLAND;

static bool assign(char *entry, size_t size, const char *text)
{
    char *value = strchr(entry, '=') + 1;
    bool changed = strcmp(value, text) != 0;
    snprintf(value, size - (size_t)(value - entry), "%s", text);
    return changed;
}

static bool assign_both(const char *name, const char *authority)
{
    const char *home = getenv("HOME");
    char *usual = alloc_format("%s/.Xauthority", home ? home : "");
    bool changed = assign(display, sizeof display, name ? name : "");
    changed |= assign(authority_file, sizeof authority_file, authority ? authority : usual);
    free(usual);
    return changed;
}

void display_init(void)
{
    assign_both(getenv("DISPLAY"), getenv("XAUTHORITY"));
    const char *wayland = getenv("WAYLAND_DISPLAY");
    assign(wayland_display, sizeof wayland_display, wayland ? wayland : "");
    putenv(wayland_display);
    putenv(display);
    putenv(authority_file);
}

/* Whether the client has a file at that path, and the daemon has none or another. */
static bool is_clients_alone(pid_t client, const char *path)
{
    char *inside = alloc_format("/proc/%d/root/%s", client, path);
    struct stat theirs;
    bool is_missing = stat(inside, &theirs) != 0;
    bool may_be_there = !is_missing || errno != ENOENT;
    free(inside);

    struct stat ours;
    if (stat(path, &ours) != 0)
        return may_be_there;
    return !is_missing && (ours.st_dev != theirs.st_dev || ours.st_ino != theirs.st_ino);
}

static bool adopt_x_display(const struct display_offer *offer)
{
    if (!offer->display || offer->display[0] != ':')
        return false;
    char socket_path[64];
    snprintf(socket_path, sizeof socket_path, "/tmp/.X11-unix/X%ld",
             strtol(offer->display + 1, NULL, 10));
    if (is_clients_alone(offer->pid, socket_path))
        return false;
    if (offer->authority && is_clients_alone(offer->pid, offer->authority))
        return false;
    return assign_both(offer->display, offer->authority);
}

/* Gives the socket that a value of WAYLAND_DISPLAY names. Returns false if it can name none. */
static bool find_compositor(const char *name, struct sockaddr_un *out_address)
{
    const char *folder = name[0] == '/' ? "" : getenv("XDG_RUNTIME_DIR");
    if (!*name || !folder)
        return false;
    *out_address = (struct sockaddr_un){.sun_family = AF_UNIX};
    size_t room = sizeof out_address->sun_path;
    return (size_t)snprintf(out_address->sun_path, room, "%s/%s", folder, name) < room;
}

static bool is_compositor_running(const char *name)
{
    struct sockaddr_un address;
    if (!find_compositor(name, &address))
        return false;
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return false;
    bool is_running =
        connect(fd, (const struct sockaddr *)&address, sizeof address) == 0 || errno == EAGAIN;
    close(fd);
    return is_running;
}

/* A compositor that is running stays, so a game in a nested one does not take its place. */
static void adopt_compositor(const struct display_offer *offer)
{
    const char *present = wayland_display + strlen(WAYLAND);
    struct sockaddr_un address;
    if (!offer->wayland || strcmp(offer->wayland, present) == 0 || is_compositor_running(present))
        return;
    if (find_compositor(offer->wayland, &address) &&
        !is_clients_alone(offer->pid, address.sun_path))
        assign(wayland_display, sizeof wayland_display, offer->wayland);
}

bool display_adopt(const struct display_offer *offer)
{
    adopt_compositor(offer);
    return adopt_x_display(offer);
}

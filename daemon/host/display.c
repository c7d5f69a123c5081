#include "display.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "alloc.h"

#define AUTHORITY_PREFIX "XAUTHORITY="

/*
 * xcb cannot be told which authority file to read: it looks only at XAUTHORITY. So that one
 * variable follows the display. setenv() is not safe while jobs run on other threads, so the
 * environment points at this buffer, of which only the loop's thread reads more than the name.
 */
static char authority_for_xcb[sizeof AUTHORITY_PREFIX + PATH_MAX] = AUTHORITY_PREFIX;

static const char *variable_or_empty(const char *name)
{
    const char *value = getenv(name);
    if (!value)
        return "";
    return value;
}

/* The authority file is NULL for the usual one. Returns whether anything has changed. */
static bool set_x_display(struct display *display, const char *name, const char *authority)
{
    char *usual = alloc_format("%s/.Xauthority", variable_or_empty("HOME"));
    if (!authority)
        authority = usual;
    bool changed = strcmp(display->x11, name) != 0 || strcmp(display->authority, authority) != 0;
    snprintf(display->x11, sizeof display->x11, "%s", name);
    snprintf(display->authority, sizeof display->authority, "%s", authority);
    memcpy(authority_for_xcb + strlen(AUTHORITY_PREFIX), display->authority,
           sizeof display->authority);
    free(usual);
    return changed;
}

static void set_compositor(struct display *display, const char *name)
{
    snprintf(display->wayland, sizeof display->wayland, "%s", name);
}

void display_init(struct display *display)
{
    *display = (struct display){0};
    set_x_display(display, variable_or_empty("DISPLAY"), getenv("XAUTHORITY"));
    set_compositor(display, variable_or_empty("WAYLAND_DISPLAY"));
    putenv(authority_for_xcb);
}

/* Whether the client has a file at that path, and the daemon has none or another. */
static bool is_private_to_client(pid_t client, const char *path)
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

/* Gives the socket that a value of DISPLAY names. Returns false unless it is of this machine. */
static bool find_x_server(const char *name, struct sockaddr_un *out_address)
{
    if (!name || name[0] != ':')
        return false;
    *out_address = (struct sockaddr_un){.sun_family = AF_UNIX};
    snprintf(out_address->sun_path, sizeof out_address->sun_path, X_SOCKET_FOLDER "/X%ld",
             strtol(name + 1, NULL, 10));
    return true;
}

static bool adopt_x_display(struct display *display, const struct display_offer *offer)
{
    struct sockaddr_un address;
    if (!find_x_server(offer->display, &address) ||
        is_private_to_client(offer->pid, address.sun_path))
        return false;
    if (offer->authority && is_private_to_client(offer->pid, offer->authority))
        return false;
    return set_x_display(display, offer->display, offer->authority);
}

/* Gives the socket that a value of WAYLAND_DISPLAY names. Returns false if it can name none. */
static bool find_compositor(const char *name, struct sockaddr_un *out_address)
{
    const char *folder = "";
    if (name[0] != '/')
        folder = getenv("XDG_RUNTIME_DIR");
    if (!*name || !folder)
        return false;
    *out_address = (struct sockaddr_un){.sun_family = AF_UNIX};
    size_t room = sizeof out_address->sun_path;
    return (size_t)snprintf(out_address->sun_path, room, "%s/%s", folder, name) < room;
}

static bool is_listening(const struct sockaddr_un *address)
{
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return false;
    bool is_running =
        connect(fd, (const struct sockaddr *)address, sizeof *address) == 0 || errno == EAGAIN;
    close(fd);
    return is_running;
}

bool display_is_x_server_running(const char *name)
{
    struct sockaddr_un address;
    return find_x_server(name, &address) && is_listening(&address);
}

bool display_is_compositor_running(const char *name)
{
    struct sockaddr_un address;
    return find_compositor(name, &address) && is_listening(&address);
}

/* A compositor that is running stays, so a game in a nested one does not take its place. */
static void adopt_compositor(struct display *display, const struct display_offer *offer)
{
    if (!offer->wayland || strcmp(offer->wayland, display->wayland) == 0)
        return;
    if (display_is_compositor_running(display->wayland))
        return;
    struct sockaddr_un address;
    if (!find_compositor(offer->wayland, &address))
        return;
    if (!is_private_to_client(offer->pid, address.sun_path))
        set_compositor(display, offer->wayland);
}

bool display_adopt(struct display *display, const struct display_offer *offer)
{
    adopt_compositor(display, offer);
    return adopt_x_display(display, offer);
}

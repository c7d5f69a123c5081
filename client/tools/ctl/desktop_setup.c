#include "desktop_setup.h"

#include <stdlib.h>
#include <string.h>

#include "connect.h"
#include "findings.h"
#include "gnome_extension.h"
#include "json.h"
#include "output.h"

#define WITHOUT_IT "each game's own word about its focus counts"
#define UNBLOCK "gsettings set org.gnome.shell disable-user-extensions false"

/* The variable is a list such as "ubuntu:GNOME". */
static bool is_current_desktop(const char *name)
{
    const char *names = getenv("XDG_CURRENT_DESKTOP");
    return names && strstr(names, name);
}

static const char *focus_source(const json_t *status)
{
    return member_text(json_object_get(status, "focus"), "source");
}

/* Returns NULL if the service does not answer. */
static json_t *ask_for_status(const struct arguments *arguments)
{
    interact_client *client = try_connect_service(arguments, NULL);
    if (!client)
        return NULL;
    json_t *parameters = checked(json_pack("{sb}", "focus", true));
    json_t *status = try_call(client, "status", parameters, NULL);
    json_decref(parameters);
    interact_disconnect(client);
    return status;
}

/* It takes over the message. */
static void add_outcome(json_t *outcomes, const char *name, const char *state, char *message)
{
    json_array_append_new(outcomes, json_pack("{ssssso}", "name", name, "state", state, "message",
                                              any_text_to_json(message)));
    free(message);
}

/* In an X session the X server tells, unless a menu of the desktop's is open. */
static bool is_told_by(const json_t *status, const char *source)
{
    const char *session_type = getenv("XDG_SESSION_TYPE");
    if (session_type && strcmp(session_type, "x11") == 0 && *focus_source(status))
        return true;
    return strcmp(focus_source(status), source) == 0;
}

/* KWin needs nothing installed, so this only tries it. */
static void check_kwin(json_t *outcomes, const json_t *status)
{
    if (strcmp(focus_source(status), "kwin") == 0)
        add_outcome(outcomes, "kwin", "active",
                    format_text("KWin tells it who has the focus, through a script that it loads "
                                "while a game runs. Nothing was installed for that."));
    else if (is_current_desktop("KDE") && !is_told_by(status, "kwin"))
        add_outcome(
            outcomes, "kwin", "failed",
            format_text("KWin has not told it who has the focus. That takes Plasma 5.27, and a "
                        "service on this session's bus. Without it, " WITHOUT_IT "."));
}

static void tell_of_extension(json_t *outcomes, const json_t *status)
{
    const char *state = "next_login";
    const char *rest = "GNOME loads a new extension only at login; until then, " WITHOUT_IT ".";
    if (gnome_blocks_extensions()) {
        state = "blocked";
        rest = "But you have turned all extensions off, and until you run `" UNBLOCK
               "`, " WITHOUT_IT ".";
    } else if (strcmp(focus_source(status), "gnome") == 0) {
        state = "active";
        rest = "It is running.";
    }
    char *folder = gnome_extension_folder();
    add_outcome(
        outcomes, "gnome", state,
        format_text("The GNOME Shell extension that tells who has the focus is installed in "
                    "%s, and enabled. %s",
                    folder, rest));
    free(folder);
}

/* Returns whether the extension is now installed and enabled. */
static bool set_up_gnome(json_t *outcomes)
{
    long version = gnome_version();
    if (version == 0)
        return false;
    if (version < OLDEST_GNOME) {
        add_outcome(outcomes, "gnome", "too_old",
                    format_text("GNOME %ld cannot tell it who has the focus; the extension needs "
                                "%d. In its Wayland sessions, " WITHOUT_IT ".",
                                version, OLDEST_GNOME));
        return false;
    }
    char *problem = gnome_extension_install();
    if (!problem)
        return true;
    add_outcome(outcomes, "gnome", "failed",
                format_text("The GNOME Shell extension is not set up: %s.", problem));
    free(problem);
    return false;
}

json_t *set_up_desktops(const struct arguments *arguments)
{
    json_t *outcomes = checked(json_array());
    bool has_extension = set_up_gnome(outcomes);
    json_t *status = ask_for_status(arguments);
    if (has_extension)
        tell_of_extension(outcomes, status);
    check_kwin(outcomes, status);
    json_decref(status);
    return outcomes;
}

json_t *undo_desktop_setup(void)
{
    json_t *outcomes = checked(json_array());
    if (!gnome_extension_is_installed())
        return outcomes;
    char *problem = gnome_extension_remove();
    if (problem)
        add_outcome(outcomes, "gnome", "failed",
                    format_text("The GNOME Shell extension is still there: %s.", problem));
    else
        add_outcome(outcomes, "gnome", "removed",
                    format_text("The GNOME Shell extension is disabled and removed."));
    free(problem);
    return outcomes;
}

void examine_gnome(json_t *findings, const json_t *status)
{
    if (!is_current_desktop("GNOME") || is_told_by(status, "gnome"))
        return;
    long version = gnome_version();
    if (version == 0)
        return;

    const char *cause = "the Shell has not loaded our extension";
    const char *fix = "log out and in again; if that does not help, see `gnome-extensions "
                      "info " GNOME_EXTENSION "`";
    if (version < OLDEST_GNOME) {
        cause = "the Shell is too old for our extension";
        fix = "choose GNOME on Xorg when you log in, or upgrade GNOME";
    } else if (!gnome_extension_is_installed() || !gnome_extension_is_enabled()) {
        cause = "our extension is not installed and enabled";
        fix = "interactctl service enable  # then log out and in again";
    } else if (gnome_blocks_extensions()) {
        cause = "all extensions are turned off";
        fix = UNBLOCK;
    }
    add_finding(findings, "gnome", LEVEL_NOTE, fix,
                "GNOME does not tell who has the focus, since %s", cause);
}

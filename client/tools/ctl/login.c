/* interactctl service */
#include "login.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "commands.h"
#include "connect.h"
#include "desktop_setup.h"
#include "installation.h"
#include "json.h"
#include "outdated_service.h"
#include "output.h"
#include "programs.h"
#include "user_paths.h"
#include "wait.h"

#define MARK "# Written by `interactctl service enable`, and removed by `disable`.\n"
#define UNITS "interactd.socket", "interactd.service"

static const double LONGEST_START = 5; /* seconds */

#include "login_files.inc"

struct login_file {
    const char *place; /* in $XDG_CONFIG_HOME */
    const char *text;
    const char *escape; /* what goes before a "$" or a "`" of a path there */
};

static const struct login_file socket_unit = {"systemd/user/interactd.socket", interactd_socket,
                                              ""};
static const struct login_file service_unit = {"systemd/user/interactd.service", interactd_service,
                                               ""};
static const struct login_file autostart_entry = {"autostart/interactd.desktop", interactd_desktop,
                                                  "\\\\"};

/* Words that are not needed are NULL. Returns whether it has succeeded. */
static bool run_systemctl(const char *const words[4], int silenced)
{
    const char *const command[] = {"systemctl", "--user", "--quiet", words[0],
                                   words[1],    words[2], words[3],  NULL};
    pid_t pid = start_program(command, silenced, 0);
    int status;
    if (!pid || waitpid(pid, &status, 0) != pid)
        return false;
    return status == 0;
}

/* For a question, to which failing is an answer. */
static bool ask_systemd(const char *const words[4])
{
    return run_systemctl(words, SILENCE_ALL);
}

/* For a change, whose failure the user must hear of. */
static bool tell_systemd(const char *const words[4])
{
    if (!run_systemctl(words, SILENCE_ALL_BUT_ERRORS))
        return complain("`systemctl --user %s` has failed", words[0]);
    return true;
}

static bool has_systemd(void)
{
    return ask_systemd((const char *[4]){"show-environment"});
}

static char *path_of(const struct login_file *file)
{
    return user_path("XDG_CONFIG_HOME", ".config", file->place);
}

static bool exists(const struct login_file *file)
{
    char *path = path_of(file);
    bool found = access(path, F_OK) == 0;
    free(path);
    return found;
}

static bool is_ours(const char *path)
{
    char line[sizeof MARK] = "";
    FILE *stream = fopen(path, "re");
    if (!stream)
        return false;
    bool marked = fgets(line, sizeof line, stream) && strcmp(line, MARK) == 0;
    fclose(stream);
    return marked;
}

static bool remove_file(const struct login_file *file)
{
    char *path = path_of(file);
    bool removed = true;
    if (is_ours(path) && unlink(path) != 0)
        removed = complain("cannot remove %s: %s", path, strerror(errno));
    free(path);
    return removed;
}

static bool remove_units(void)
{
    if (!remove_file(&socket_unit))
        return false;
    return remove_file(&service_unit);
}

/* The templates name the daemon without a folder. Returns a text for the caller to free. */
static char *fill_in(const struct login_file *file, const char *daemon)
{
    const char *name = strstr(file->text, "=interactd\n");
    if (!name)
        name = strstr(file->text, "=interactd ");
    if (!name)
        return format_text(MARK "%s", file->text);
    char *text = NULL;
    size_t size;
    FILE *stream = checked(open_memstream(&text, &size));
    fprintf(stream, MARK "%.*s=\"", (int)(name - file->text), file->text);
    for (const char *c = daemon; *c; c++) {
        if (*c == '%')
            fputc('%', stream);
        else if (*c == '$' || *c == '`')
            fputs(file->escape, stream);
        fputc(*c, stream);
    }
    fprintf(stream, "\"%s", name + strlen("=interactd"));
    fclose(stream);
    return checked(text);
}

/* A file of that name which the user has written stays, and is used as it is. */
static bool write_file(const struct login_file *file, const char *daemon)
{
    char *path = path_of(file);
    char *text = fill_in(file, daemon);
    bool is_in_place = true;
    if (lstat(path, &(struct stat){0}) == 0 && !is_ours(path))
        complain("keeping your own %s", path);
    else if (!replace_file(path, text))
        is_in_place = complain("cannot write %s: %s", path, strerror(errno));
    free(path);
    free(text);
    return is_in_place;
}

const char *login_method(void)
{
    if (ask_systemd((const char *[4]){"is-enabled", UNITS}))
        return "systemd";
    if (exists(&autostart_entry))
        return "autostart";
    return NULL;
}

static bool service_answers(const struct arguments *arguments)
{
    interact_client *client = try_connect_service(arguments, NULL);
    interact_disconnect(client);
    return client != NULL;
}

/* A system-wide installation has units of its own, which copies would only hide. */
static bool put_units_in_place(const char *daemon)
{
    if (installation_is_system_wide(daemon))
        return remove_units();
    if (!write_file(&socket_unit, daemon))
        return false;
    return write_file(&service_unit, daemon);
}

static bool enable_units(const struct arguments *arguments, const char *daemon)
{
    if (!put_units_in_place(daemon) || !remove_file(&autostart_entry))
        return false;
    if (!tell_systemd((const char *[4]){"daemon-reload"}))
        return false;
    if (!tell_systemd((const char *[4]){"enable", UNITS}))
        return false;
    if (service_is_outdated(arguments) &&
        !tell_systemd((const char *[4]){"try-restart", "interactd.service"}))
        return false;
    if (service_is_outdated(arguments) && !end_outdated_service(arguments))
        return false;
    /* Starting the units would take the socket from a daemon that runs without them. */
    if (service_answers(arguments))
        return true;
    return tell_systemd((const char *[4]){"start", UNITS});
}

static bool enable_autostart(const struct arguments *arguments, const char *daemon)
{
    if (!write_file(&autostart_entry, daemon))
        return false;
    if (service_is_outdated(arguments) && !end_outdated_service(arguments))
        return false;
    pid_t pid = 0;
    if (!service_answers(arguments))
        pid = start_program((const char *[]){daemon, "--log-to-file", NULL}, SILENCE_ALL,
                            POSIX_SPAWN_SETSID);
    double end = wait_now() + LONGEST_START;
    while (!service_answers(arguments)) {
        if (!pid || waitpid(pid, NULL, WNOHANG) != 0 || wait_now() > end)
            return complain("interactd will start at login, but it has not started now; run it "
                            "to see why");
        usleep(10000);
    }
    return true;
}

static bool is_plain(const char *path)
{
    for (const char *c = path; *c; c++) {
        if ((unsigned char)*c < ' ' || strchr("\"'\\\x7f", *c))
            return complain("%s cannot be started at login, since its path has a quote, a "
                            "backslash or a control character; install it elsewhere",
                            path);
    }
    return true;
}

static bool enable(const struct arguments *arguments, bool systemd)
{
    char *daemon = installation_find_daemon();
    if (!daemon)
        return complain("there is no interactd beside this program");
    bool enabled;
    if (!is_plain(daemon))
        enabled = false;
    else if (systemd)
        enabled = enable_units(arguments, daemon);
    else
        enabled = enable_autostart(arguments, daemon);
    free(daemon);
    return enabled;
}

static bool disable(bool systemd)
{
    bool has_units = systemd && ask_systemd((const char *[4]){"cat", UNITS});
    if (has_units && !tell_systemd((const char *[4]){"disable", "--now", UNITS}))
        return false;
    if (!remove_units() || !remove_file(&autostart_entry))
        return false;
    if (exists(&autostart_entry))
        return complain("the autostart entry interactd.desktop is your own; remove it yourself");
    if (has_units)
        return tell_systemd((const char *[4]){"daemon-reload"});
    return true;
}

static void print_state(const json_t *state)
{
    bool enabled = flag_at(state, "enabled");
    if (enabled && text_is(state, "method", "systemd"))
        puts("interactd runs now, and systemd starts it at each login.");
    else if (enabled)
        puts("interactd runs now, and an autostart entry starts it at each login.");
    else if (flag_at(state, "running"))
        puts("interactd no longer starts at login. The one that is running goes on until you end "
             "it, as with `pkill -x interactd`.");
    else
        puts("interactd no longer starts at login.");
    const json_t *desktops = json_object_get(state, "desktops");
    for (size_t i = 0; i < json_array_size(desktops); i++)
        print_line("%s", member_text(json_array_get(desktops, i), "message"));
}

int run_service(const struct arguments *arguments)
{
    bool enabling = strcmp(arguments->operands[0], "enable") == 0;
    if (!enabling && strcmp(arguments->operands[0], "disable") != 0) {
        complain("expected enable or disable");
        return EXIT_USAGE;
    }
    bool systemd = has_systemd();
    json_t *desktops;
    if (enabling) {
        if (!enable(arguments, systemd))
            return EXIT_FAILURE;
        desktops = set_up_desktops(arguments);
    } else {
        if (!disable(systemd))
            return EXIT_FAILURE;
        desktops = undo_desktop_setup();
    }
    return answer(arguments, NULL,
                  json_pack("{sbsssbso}", "enabled", enabling, "method",
                            systemd ? "systemd" : "autostart", "running",
                            service_answers(arguments), "desktops", desktops),
                  print_state);
}

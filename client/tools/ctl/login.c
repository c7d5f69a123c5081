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
#include "json.h"
#include "output.h"
#include "programs.h"
#include "user_paths.h"
#include "wait.h"

#define MARK "# Written by `interactctl service enable`, and removed by `disable`.\n"
#define UNITS "interactd.socket", "interactd.service"

static const double LONGEST_START = 5; /* seconds */

#include "login_files.inc"

static const struct login_file {
    const char *place; /* in $XDG_CONFIG_HOME */
    const char *text;
    const char *dollar; /* how a path's "$" and "`" are written there; "" for as they are */
} socket_unit = {"systemd/user/interactd.socket", interactd_socket, ""},
  service_unit = {"systemd/user/interactd.service", interactd_service, ""},
  autostart_entry = {"autostart/interactd.desktop", interactd_desktop, "\\\\"};

char *find_beside_program(const char *relative)
{
    char *program = realpath("/proc/self/exe", NULL);
    char *path =
        program ? format_text("%.*s/%s", (int)(strrchr(program, '/') - program), program, relative)
                : NULL;
    char *real = path ? realpath(path, NULL) : NULL;
    free(program);
    free(path);
    return real;
}

/* Its complaints reach the user, unless it is only `asked`. */
static bool systemctl(const char *const words[4], bool asked)
{
    pid_t pid = start_program((const char *[]){"systemctl", "--user", "--quiet", words[0], words[1],
                                               words[2], words[3], NULL},
                              asked ? 3 : 2, 0);
    int status = 1;
    return (pid && waitpid(pid, &status, 0) == pid && status == 0) ||
           (!asked && complain("`systemctl --user %s` has failed", words[0]));
}

static bool has_systemd(void)
{
    return systemctl((const char *[4]){"show-environment"}, true);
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
    bool marked = stream && fgets(line, sizeof line, stream) && strcmp(line, MARK) == 0;
    if (stream)
        fclose(stream);
    return marked;
}

static bool remove_file(const struct login_file *file)
{
    char *path = path_of(file);
    bool removed = !is_ours(path) || unlink(path) == 0 ||
                   complain("cannot remove %s: %s", path, strerror(errno));
    free(path);
    return removed;
}

/* The templates name the daemon without a folder. Returns a text for the caller to free. */
static char *fill_in(const struct login_file *file, const char *daemon)
{
    const char *name = strstr(file->text, "=interactd\n");
    if (!name)
        return format_text(MARK "%s", file->text);
    char *text = NULL;
    size_t size;
    FILE *stream = checked(open_memstream(&text, &size));
    fprintf(stream, MARK "%.*s=\"", (int)(name - file->text), file->text);
    for (const char *c = daemon; *c; c++)
        fprintf(stream, "%s%c", *c == '%' ? "%" : strchr("$`", *c) ? file->dollar : "", *c);
    fprintf(stream, "\"%s", strchr(name, '\n'));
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
    if (systemctl((const char *[4]){"is-enabled", UNITS}, true))
        return "systemd";
    return exists(&autostart_entry) ? "autostart" : NULL;
}

static bool service_answers(const struct arguments *arguments)
{
    interact_client *client = try_connect_service(arguments, NULL);
    interact_disconnect(client);
    return client != NULL;
}

/* Starting the units would take the socket from a daemon that runs without them. */
static bool enable_units(const struct arguments *arguments, const char *daemon)
{
    /* Under these two prefixes, systemd finds the installed units, and they find the daemon. */
    bool installed = strcmp(daemon, "/usr/bin/interactd") == 0 ||
                     strcmp(daemon, "/usr/local/bin/interactd") == 0;
    bool in_place = installed
                        ? remove_file(&socket_unit) && remove_file(&service_unit)
                        : write_file(&socket_unit, daemon) && write_file(&service_unit, daemon);
    return in_place && remove_file(&autostart_entry) &&
           systemctl((const char *[4]){"daemon-reload"}, false) &&
           systemctl((const char *[4]){"enable", UNITS}, false) &&
           (service_answers(arguments) || systemctl((const char *[4]){"start", UNITS}, false));
}

static bool enable_autostart(const struct arguments *arguments, const char *daemon)
{
    if (!write_file(&autostart_entry, daemon))
        return false;
    pid_t pid = service_answers(arguments)
                    ? 0
                    : start_program((const char *[]){daemon, NULL}, 3, POSIX_SPAWN_SETSID);
    for (double end = wait_now() + LONGEST_START; !service_answers(arguments); usleep(10000)) {
        if (!pid || waitpid(pid, NULL, WNOHANG) != 0 || wait_now() > end)
            return complain("interactd will start at login, but it has not started now; run it "
                            "to see why");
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
    char *daemon = find_beside_program("interactd");
    bool enabled =
        (daemon || complain("there is no interactd beside this program")) && daemon &&
        is_plain(daemon) &&
        (systemd ? enable_units(arguments, daemon) : enable_autostart(arguments, daemon));
    free(daemon);
    return enabled;
}

static bool disable(bool systemd)
{
    bool known = systemd && systemctl((const char *[4]){"cat", UNITS}, true);
    return (!known || systemctl((const char *[4]){"disable", "--now", UNITS}, false)) &&
           remove_file(&socket_unit) && remove_file(&service_unit) &&
           remove_file(&autostart_entry) &&
           (!exists(&autostart_entry) ||
            complain("the autostart entry interactd.desktop is your own; remove it yourself")) &&
           (!known || systemctl((const char *[4]){"daemon-reload"}, false));
}

static void print_state(const json_t *state)
{
    bool running = json_is_true(json_object_get(state, "running"));
    if (json_is_true(json_object_get(state, "enabled")))
        printf("interactd runs now, and %s starts it at each login.\n",
               strcmp(member_text(state, "method"), "systemd") == 0 ? "systemd"
                                                                    : "an autostart entry");
    else
        printf("interactd no longer starts at login.%s\n",
               running ? " The one that is running goes on until you end it." : "");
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
    if (!(enabling ? enable(arguments, systemd) : disable(systemd)))
        return EXIT_FAILURE;
    json_t *desktops = enabling ? set_up_desktops(arguments) : undo_desktop_setup();
    return answer(arguments, NULL,
                  json_pack("{sbsssbso}", "enabled", enabling, "method",
                            systemd ? "systemd" : "autostart", "running",
                            service_answers(arguments), "desktops", desktops),
                  print_state);
}

#include "access_rules.h"

#include <glib.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "checked.h"
#include "installation.h"
#include "json.h"
#include "text.h"

#include "udev_rules.inc"

#define MODULE_FILE "/etc/modules-load.d/interact-uinput.conf"

/* A shell takes these as they are. */
#define PLAIN_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/._-"

enum {
    PKEXEC_DISMISSED = 126,
    PKEXEC_REFUSED = 127,
};

/* How the devices of a rule are just now. */
enum access {
    ACCESS_NO_DEVICE,
    ACCESS_GIVEN,
    ACCESS_DENIED,
};

struct rule {
    const char *name;
    const char *text; /* it is compiled in, so that root reads no file that the user can change */
    const char *subsystem;
    enum access (*examine)(void); /* NULL if only the rule's file tells */
    const char *gives;
    const char *cost;
};

/* Its arguments are a rule's name, its text and its subsystem. */
static const char INSTALL_SCRIPT[] = "set -e; umask 022; PATH=$PATH:/usr/sbin:/sbin\n"
                                     "udevadm control --ping\n"
                                     "file=/etc/udev/rules.d/70-interact-$1.rules\n"
                                     "mkdir -p /etc/udev/rules.d\n"
                                     "printf %s \"$2\" >\"$file.new\"\n"
                                     "mv -f \"$file.new\" \"$file\"\n"
                                     "udevadm control --reload\n"
                                     "if [ \"$1\" = uinput ]; then\n"
                                     "    mkdir -p /etc/modules-load.d\n"
                                     "    echo uinput >" MODULE_FILE "\n"
                                     "    [ -e /sys/class/misc/uinput ] || modprobe uinput\n"
                                     "fi\n"
                                     "udevadm trigger --subsystem-match=\"$3\"\n"
                                     "udevadm settle --timeout=10 || true\n";

static enum access worse(enum access before, const char *node, int mode)
{
    if (before == ACCESS_DENIED || access(node, mode) != 0)
        return ACCESS_DENIED;
    return ACCESS_GIVEN;
}

static enum access examine_uinput(void)
{
    return worse(ACCESS_NO_DEVICE, "/dev/uinput", R_OK | W_OK);
}

/* To udev, a keyboard is what has all the keys from Esc to S. They are in the last word. */
static bool is_keyboard(const char *capabilities)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(capabilities, &text, NULL, NULL))
        return false;
    const char *space = strrchr(text, ' ');
    const unsigned long long wanted = 0xfffffffe;
    return (strtoull(space ? space : text, NULL, 16) & wanted) == wanted;
}

static enum access examine_keyboards(void)
{
    enum access found = ACCESS_NO_DEVICE;
    glob_t nodes = {0};
    glob("/sys/class/input/event*", 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc; i++) {
        g_autofree char *keys = g_strconcat(nodes.gl_pathv[i], "/device/capabilities/key", NULL);
        g_autofree char *node = g_strconcat("/dev/input", strrchr(nodes.gl_pathv[i], '/'), NULL);
        if (is_keyboard(keys))
            found = worse(found, node, R_OK);
    }
    globfree(&nodes);
    return found;
}

static enum access examine_pads(void)
{
    enum access found = ACCESS_NO_DEVICE;
    glob_t nodes = {0};
    glob("/sys/bus/hid/{drivers/{sony,playstation}/*:054C:*,devices/*:057E:200[679E].*}/hidraw/*",
         GLOB_BRACE, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc; i++) {
        g_autofree char *node = g_strconcat("/dev", strrchr(nodes.gl_pathv[i], '/'), NULL);
        found = worse(found, node, R_OK | W_OK);
    }
    globfree(&nodes);
    return found;
}

static const struct rule rules[] = {
    {"uinput", uinput_rule, "misc", examine_uinput,
     "It lets Interact make the virtual pads, keyboard and mouse that games are played with.",
     "Any of your programs can then make a keyboard or a mouse too, and type or click into any "
     "window."},
    {"keyboards", keyboards_rule, "input", examine_keyboards,
     "It lets Interact read each keyboard and mouse itself, and keep remapped keys from the game.",
     "Any of your programs can then see every key that you type, passwords too, even behind the "
     "lock screen."},
    {"pads", pads_rule, "hidraw", examine_pads,
     "It lets Interact use the gyros, touchpads and lights of Sony's and Nintendo's pads.",
     "Any of your programs can then send those pads any command, to their firmware too."},
    {"cursors", cursors_rule, "input", NULL,
     "It lets Interact read pens, touch screens and light guns.",
     "Any of your programs can then see all that is written or touched, even behind the lock "
     "screen."},
    {"pedals", pedals_rule, "input", NULL,
     "It lets Interact read pedals and handbrakes that have no button.",
     "Any of your programs can then read any USB device that has nothing but axes."},
};

static bool is_installed(const struct rule *rule)
{
    static const char *const folders[] = {"/etc", "/run", "/usr/lib", "/usr/local/lib"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *path =
            g_strdup_printf("%s/udev/rules.d/70-interact-%s.rules", folders[i], rule->name);
        if (access(path, F_OK) == 0)
            return true;
    }
    return false;
}

static bool works(const struct rule *rule)
{
    enum access found = rule->examine ? rule->examine() : ACCESS_NO_DEVICE;
    if (found == ACCESS_NO_DEVICE)
        return is_installed(rule);
    return found == ACCESS_GIVEN;
}

static bool is_of_use(const char *name, const char *start)
{
    if (!start || strcmp(name, "uinput") == 0)
        return true;
    if (strcmp(name, "keyboards") == 0)
        return strcmp(start, "keyboard") == 0;
    return strcmp(name, "pads") == 0 && strcmp(start, "gyro") == 0;
}

/* An X server gives its keys without a rule, but the game then gets them too. */
static bool is_required(const char *name, const char *start)
{
    if (strcmp(name, "keyboards") == 0)
        return start && *text_or(getenv("WAYLAND_DISPLAY"), "");
    return start != NULL;
}

json_t *access_rules_list(const char *start)
{
    json_t *list = checked(json_array());
    for (const struct rule *rule = rules; rule < rules + G_N_ELEMENTS(rules); rule++) {
        if (is_of_use(rule->name, start))
            json_array_append_new(list,
                                  json_pack("{sssssssbsb}", "rule", rule->name, "gives",
                                            rule->gives, "cost", rule->cost, "works", works(rule),
                                            "required", is_required(rule->name, start)));
    }
    return list;
}

static void add_missing_rules(json_t *missing, const json_t *game)
{
    json_t *of_use = access_rules_list(member_text(game, "start"));
    for (size_t i = 0; i < json_array_size(of_use); i++) {
        json_t *rule = json_array_get(of_use, i);
        if (flag_at(rule, "works") || !flag_at(rule, "required"))
            continue;
        json_object_set(rule, "game", json_object_get(game, "name"));
        if (!find_by(missing, "rule", member_text(rule, "rule")))
            json_array_append(missing, rule);
    }
    json_decref(of_use);
}

json_t *access_rules_missing(const json_t *games)
{
    json_t *missing = checked(json_array());
    for (size_t i = 0; i < json_array_size(games); i++) {
        const json_t *game = json_array_get(games, i);
        if (flag_at(game, "on"))
            add_missing_rules(missing, game);
    }
    return missing;
}

char *access_rule_describe_removal(const char *name)
{
    const char *more = strcmp(name, "uinput") == 0 ? " and " MODULE_FILE : "";
    return format_text("To take it back, remove /etc/udev/rules.d/70-interact-%s.rules%s, and "
                       "restart the machine.",
                       name, more);
}

/* The whole path is given, since root's PATH need not have the program. */
static char *format_root_command(const struct rule *rule)
{
    char *path = installation_expected_path("interactctl");
    bool is_plain = path[strspn(path, PLAIN_CHARACTERS)] == '\0';
    g_autofree char *word = is_plain ? g_strdup(path) : g_shell_quote(path);
    g_autofree char *command = g_strdup_printf("%s allow %s", word, rule->name);
    free(path);
    g_autofree char *sudo = g_find_program_in_path("sudo");
    if (sudo)
        return g_strconcat("sudo ", command, NULL);
    g_autofree char *quoted = g_shell_quote(command);
    return g_strconcat("su -c ", quoted, NULL);
}

static char *with_root_command(const struct rule *rule, const char *problem)
{
    g_autofree char *command = format_root_command(rule);
    const char *stop = g_str_has_suffix(problem, ".") ? "" : ".";
    return format_text("%s%s To do it as root instead, run this in a terminal: %s", problem, stop,
                       command);
}

static char *describe_failure(const struct rule *rule, int status, char *complaints, bool has_asked)
{
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (has_asked && code == PKEXEC_DISMISSED)
        return format_text("No password was given, so nothing was installed.");

    g_autofree char *cause = g_utf8_make_valid(g_strstrip(complaints), -1);
    g_strdelimit(cause, "\n", ' ');
    bool is_refused = has_asked && code == PKEXEC_REFUSED;
    if (is_refused && strstr(cause, "authentication agent"))
        return with_root_command(
            rule, "Nothing on this desktop can ask for a password, so nothing was installed.");
    const char *outcome = "The rule has not taken effect";
    if (is_refused && strstr(cause, "as another user"))
        outcome = "polkit has not allowed it, so nothing was installed";
    g_autofree char *problem =
        g_strdup_printf("%s: %s", outcome, nonempty_or(cause, "it was stopped"));
    if (!has_asked)
        return format_text("%s", problem);
    return with_root_command(rule, problem);
}

static bool run_as_root(const struct rule *rule, char **out_problem)
{
    const char *command[] = {"pkexec",       "/bin/sh",        "-c",
                             INSTALL_SCRIPT, "interact-allow", rule->name,
                             rule->text,     rule->subsystem,  NULL};
    bool has_to_ask = geteuid() != 0;
    g_autofree char *complaints = NULL;
    int status;
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_CHILD_INHERITS_STDIN;
    if (!g_spawn_sync("/", (char **)command + !has_to_ask, NULL, flags, NULL, NULL, NULL,
                      &complaints, &status, NULL))
        *out_problem = with_root_command(rule, "pkexec is not installed.");
    else if (status != 0)
        *out_problem = describe_failure(rule, status, complaints, has_to_ask);
    return !*out_problem;
}

bool access_rule_install(const char *name, char **out_problem)
{
    *out_problem = NULL;
    const struct rule *rule = rules;
    while (rule < rules + G_N_ELEMENTS(rules) && strcmp(rule->name, name) != 0)
        rule++;
    if (rule == rules + G_N_ELEMENTS(rules)) {
        *out_problem = format_text("\"%s\" is not a rule; choose from: uinput, keyboards, pads, "
                                   "cursors, pedals",
                                   name);
        return false;
    }
    if (!run_as_root(rule, out_problem))
        return false;
    if (!works(rule))
        *out_problem = format_text("The rule is installed, but it gives the devices only to the "
                                   "user who is logged in at the machine's own screen. Log in "
                                   "there again.");
    return !*out_problem;
}

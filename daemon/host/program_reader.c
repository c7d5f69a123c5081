#include "program_reader.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "alloc.h"
#include "ascii.h"
#include "processes.h"
#include "sandbox_name.h"

enum {
    MAX_WORDS_SIZE = 1 << 17, /* of a command line or an environment */
    MAX_MAPPINGS = 4096,      /* that are searched for a Windows program */
};

/*
 * What a game's script may run to show a page, a message or a shell. None of these is the game. A
 * terminal shows its window before it has a shell, and until then only its name tells.
 */
static const char *const helpers[] = {
    "xterm",
    "urxvt",
    "rxvt",
    "st",
    "foot",
    "kitty",
    "alacritty",
    "konsole",
    "wezterm-gui",
    "ghostty",
    "xfce4-terminal",
    "lxterminal",
    "qterminal",
    "mate-terminal",
    "xdg-open",
    "sensible-browser",
    "x-www-browser",
    "x-terminal-emulator",
    "gio",
    "firefox",
    "firefox-bin",
    "firefox-esr",
    "chrome",
    "chromium",
    "brave",
    "vivaldi-bin",
    "opera",
    "epiphany",
    "zenity",
    "kdialog",
    "xmessage",
    "yad",
};

/* The contents of a file whose words are each ended by a NUL. */
struct words {
    char *text;
    size_t size;
};

static struct words read_words(pid_t pid, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    struct words words = {.text = alloc_aligned(sizeof(void *), MAX_WORDS_SIZE)};
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd >= 0) {
        ssize_t length = read(fd, words.text, MAX_WORDS_SIZE - 1);
        words.size = length > 0 ? (size_t)length : 0;
        close(fd);
    }
    words.text[words.size] = '\0';
    return words;
}

/* Returns "" for a variable that is not set. */
static const char *variable(const struct words *environment, const char *name)
{
    size_t length = strlen(name);
    const char *end = environment->text + environment->size;
    for (const char *word = environment->text; word < end; word += strlen(word) + 1) {
        if (strncmp(word, name, length) == 0 && word[length] == '=')
            return word + length + 1;
    }
    return "";
}

char *program_read_variable(pid_t pid, const char *name)
{
    struct words environment = read_words(pid, "environ");
    char *value = alloc_text(variable(&environment, name));
    free(environment.text);
    return value;
}

static void cut_ending(char *text, const char *ending)
{
    size_t length = strlen(text);
    if (length >= strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0)
        text[length - strlen(ending)] = '\0';
}

/* Returns the target, which is empty if it cannot be read. An update may have replaced the file. */
static char *read_link(pid_t pid, const char *name)
{
    char path[64];
    char target[PATH_MAX] = "";
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    if (readlink(path, target, sizeof target - 1) > 0)
        cut_ending(target, " (deleted)");
    return alloc_text(target);
}

bool program_is_windows(pid_t pid)
{
    char *executable = read_link(pid, "exe");
    bool is_windows = executable_is_wine(executable);
    free(executable);
    return is_windows;
}

static char *read_script(pid_t pid, const char *executable, const struct words *arguments)
{
    char *folder = read_link(pid, "cwd");
    struct command_line line = {arguments->text, arguments->size, folder};
    char *script = command_line_script(&line, executable);
    free(folder);
    return script;
}

/* Wine's drive letters may lead anywhere, but the mapping of the program has its real path. */
static char *find_mapped_file(pid_t pid, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/maps", pid);
    FILE *maps = fopen(path, "re");
    if (!maps)
        return NULL;
    char *found = NULL;
    char line[PATH_MAX + 128];
    for (int i = 0; i < MAX_MAPPINGS && !found && fgets(line, sizeof line, maps); i++) {
        cut_ending(line, "\n");
        const char *file = strchr(line, '/');
        if (file && ascii_case_equal(path_base_name(file), name))
            found = alloc_text(file);
    }
    fclose(maps);
    return found;
}

static char *find_windows_program(pid_t pid, const char *command)
{
    char *path = find_mapped_file(pid, path_base_name(command));
    if (path)
        return path;
    if (ascii_case_starts_with(command, "z:\\"))
        return alloc_text(command + strlen("z:"));
    return alloc_text(command);
}

/* Some programs write their arguments over the first word, where a file could pass for a game. */
static bool is_plain_command(const char *command, const struct process *process,
                             const char *executable)
{
    if (!strchr(command, ' '))
        return *command != '\0';
    const char *name = path_base_name(command);
    return strcmp(name, path_base_name(executable)) == 0 ||
           strncmp(name, process->name, sizeof process->name - 1) == 0;
}

/* Whatever an AppImage starts inherits its variables, but does not lie in its mount. */
static char *find_app_image(const struct words *environment, const char *executable)
{
    const char *image = variable(environment, "APPIMAGE");
    const char *mount = variable(environment, "APPDIR");
    size_t length = strlen(mount);
    if (!*image || length == 0 || strncmp(executable, mount, length) != 0)
        return NULL;
    return executable[length] == '/' ? alloc_text(image) : NULL;
}

static bool is_helper(const char *path)
{
    for (size_t i = 0; path && i < COUNT_OF(helpers); i++) {
        if (strcmp(path_base_name(path), helpers[i]) == 0)
            return true;
    }
    return false;
}

/*
 * Climbs through the shells that run the program, notes their scripts, and adds them to the chain.
 * It stops at a shell that somebody types into, since that runs anything.
 */
static void read_wrappers(struct process process, struct window_program *program,
                          struct pid_list *chain)
{
    for (size_t i = 0; i < MAX_WRAPPERS && process_climb(&process); i++) {
        char *executable = read_link(process.pid, "exe");
        struct words arguments = read_words(process.pid, "cmdline");
        size_t first_size = strlen(arguments.text) + 1;
        bool has_code =
            first_size < arguments.size && strcmp(arguments.text + first_size, "-c") == 0;
        bool is_shell = executable_is_shell(executable);
        char *script = is_shell ? read_script(process.pid, executable, &arguments) : NULL;
        free(arguments.text);
        free(executable);
        if (!is_shell || (!script && !has_code) || is_helper(script)) {
            free(script);
            return;
        }
        program->wrappers[i] = script;
        pid_list_add(chain, process.pid);
    }
}

/* systemd writes a "-" within a unit's name as "\x2d". */
static void unescape_dashes(char *name)
{
    for (char *at = strstr(name, "\\x2d"); at; at = strstr(at, "\\x2d")) {
        *at = '-';
        memmove(at + 1, at + 4, strlen(at + 4) + 1);
    }
}

/* Plasma and others start an entry as the unit "app-[LAUNCHER-]ENTRY[@RANDOM].service". */
static char *read_entry_of_unit(pid_t pid)
{
    struct words groups = read_words(pid, "cgroup");
    cut_ending(groups.text, "\n");
    char *unit = strrchr(groups.text, '/');
    char *entry = NULL;
    if (unit && strncmp(unit, "/app-", strlen("/app-")) == 0 && strstr(unit, ".service")) {
        cut_ending(unit, ".service");
        unit[strcspn(unit, "@")] = '\0';
        entry = alloc_text(strrchr(unit, '-') + 1);
        unescape_dashes(entry);
    }
    free(groups.text);
    return entry;
}

static bool is_in_chain(const struct pid_list *chain, const char *number)
{
    return pid_list_has(chain, (pid_t)strtol(number, NULL, 10));
}

/* Everything that a game opens inherits these variables, so only the process ids tell. */
static char *read_entry(pid_t pid, const struct words *environment, const struct pid_list *chain)
{
    const char *file = variable(environment, "GIO_LAUNCHED_DESKTOP_FILE");
    if (*file && is_in_chain(chain, variable(environment, "GIO_LAUNCHED_DESKTOP_FILE_PID"))) {
        char *entry = alloc_text(path_base_name(file));
        cut_ending(entry, ".desktop");
        return entry;
    }
    if (is_in_chain(chain, variable(environment, "SYSTEMD_EXEC_PID")))
        return read_entry_of_unit(pid);
    return NULL;
}

static char *read_flatpak(pid_t pid)
{
    char *name = sandbox_name_of(pid);
    if (strchr(name, '.'))
        return name;
    free(name);
    return NULL;
}

static void read_origin(const struct process *process, const struct words *environment,
                        struct window_program *program)
{
    struct pid_list chain = {0};
    pid_list_add(&chain, process->pid);
    if (!is_helper(program->executable) && process_count_terminals(process->pid) == 0) {
        read_wrappers(*process, program, &chain);
        program->entry = read_entry(process->pid, environment, &chain);
    }
    program->flatpak = read_flatpak(process->pid);
    pid_list_finish(&chain);
}

void program_recheck(pid_t pid, struct window_program *program)
{
    bool has_origin = program->entry != NULL;
    for (size_t i = 0; i < MAX_WRAPPERS; i++)
        has_origin |= program->wrappers[i] != NULL;
    if (!has_origin || process_count_terminals(pid) == 0)
        return;
    free(program->entry);
    program->entry = NULL;
    for (size_t i = 0; i < MAX_WRAPPERS; i++) {
        free(program->wrappers[i]);
        program->wrappers[i] = NULL;
    }
}

void program_read(pid_t pid, struct window_program *out_program)
{
    *out_program = (struct window_program){0};
    struct process process;
    if (!process_read(pid, &process))
        return;
    struct words arguments = read_words(pid, "cmdline");
    struct words environment = read_words(pid, "environ");
    char *executable = read_link(pid, "exe");
    out_program->executable = executable;
    out_program->is_windows = executable_is_wine(executable);
    if (out_program->is_windows || is_plain_command(arguments.text, &process, executable))
        out_program->command = alloc_text(arguments.text);

    if (out_program->is_windows)
        out_program->script = find_windows_program(pid, arguments.text);
    else
        out_program->script = find_app_image(&environment, executable);
    if (!out_program->script)
        out_program->script = read_script(pid, executable, &arguments);
    read_origin(&process, &environment, out_program);
    free(environment.text);
    free(arguments.text);
}

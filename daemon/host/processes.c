#include "processes.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "alloc.h"

/* The numbers in /proc/PID/stat, counted from the first one after the name and the state. */
enum {
    FIELD_PARENT,
    FIELD_GROUP,
    FIELD_SESSION,
    FIELD_TERMINAL,
    FIELD_FOREGROUND_GROUP,
    FIELD_START = 18,
    FIELD_IGNORED_SIGNALS = 29,
    FIELD_COUNT,
};

bool pid_list_has(const struct pid_list *list, pid_t pid)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->pids[i] == pid)
            return true;
    }
    return false;
}

void pid_list_add(struct pid_list *list, pid_t pid)
{
    if (pid <= 0 || pid_list_has(list, pid))
        return;
    list->pids = array_reserve(list->pids, &list->capacity, list->count + 1, sizeof pid);
    list->pids[list->count++] = pid;
}

bool pid_list_equal(const struct pid_list *a, const struct pid_list *b)
{
    for (size_t i = 0; i < a->count; i++) {
        if (!pid_list_has(b, a->pids[i]))
            return false;
    }
    return a->count == b->count;
}

void pid_list_finish(struct pid_list *list)
{
    free(list->pids);
    *list = (struct pid_list){0};
}

/* The text is empty if the file cannot be read, and is cut if it is too long. */
static void read_start_of(const char *path, char *out_text, size_t size)
{
    out_text[0] = '\0';
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return;
    ssize_t length = read(fd, out_text, size - 1);
    close(fd);
    if (length > 0)
        out_text[length] = '\0';
}

bool process_read(pid_t pid, struct process *out_process)
{
    char path[64];
    char text[1024];
    snprintf(path, sizeof path, "/proc/%d/stat", pid);
    read_start_of(path, text, sizeof text);

    /* The name stands in brackets, and may hold brackets and spaces itself. */
    const char *name = strchr(text, '(');
    char *rest = strrchr(text, ')');
    if (!name || !rest || strlen(rest) < strlen(") S"))
        return false;
    int name_length = (int)(rest - name - 1);
    rest += strlen(") S");
    long long fields[FIELD_COUNT];
    for (size_t i = 0; i < FIELD_COUNT; i++)
        fields[i] = strtoll(rest, &rest, 10);

    *out_process = (struct process){
        .pid = pid,
        .parent = (pid_t)fields[FIELD_PARENT],
        .group = (pid_t)fields[FIELD_GROUP],
        .session = (pid_t)fields[FIELD_SESSION],
        .terminal = (uint32_t)fields[FIELD_TERMINAL],
        .foreground_group = (pid_t)fields[FIELD_FOREGROUND_GROUP],
        .start = (uint64_t)fields[FIELD_START],
        .ignores_quit = fields[FIELD_IGNORED_SIGNALS] & 1 << (SIGQUIT - 1),
    };
    snprintf(out_process->name, sizeof out_process->name, "%.*s", name_length, name + 1);
    return true;
}

bool process_climb(struct process *process)
{
    return process->parent > 1 && process_read(process->parent, process);
}

bool process_is_named_for(const struct process *process, const char *app_id)
{
    if (!app_id)
        return false;
    const char *dot = strrchr(app_id, '.');
    size_t longest = sizeof process->name - 1;
    return strncasecmp(app_id, process->name, longest) == 0 ||
           (dot && strncasecmp(dot + 1, process->name, longest) == 0);
}

double process_age(const struct process *process)
{
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    double start = (double)process->start / (double)sysconf(_SC_CLK_TCK);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9 - start;
}

static bool has_no_input(pid_t pid)
{
    char path[64];
    char target[16] = "";
    snprintf(path, sizeof path, "/proc/%d/fd/0", pid);
    return readlink(path, target, sizeof target - 1) > 0 && strcmp(target, "/dev/null") == 0;
}

bool process_is_foreground_job(const struct process *process)
{
    if (!process->terminal || process->group != process->foreground_group)
        return false;
    /* A script leaves what it starts with "&" in its own group, and marks it in these two ways. */
    return !process->ignores_quit || !has_no_input(process->pid);
}

/* Lists those of its children that pass the test. The caller finishes the list. */
static struct pid_list list_children(pid_t pid, bool (*is_wanted)(const struct process *child))
{
    char path[64];
    char children[512];
    snprintf(path, sizeof path, "/proc/%d/task/%d/children", pid, pid);
    read_start_of(path, children, sizeof children);
    struct pid_list wanted = {0};
    char *rest = children;
    for (;;) {
        pid_t next = (pid_t)strtol(rest, &rest, 10);
        if (next <= 0)
            return wanted;
        struct process child;
        if (process_read(next, &child) && is_wanted(&child))
            pid_list_add(&wanted, next);
    }
}

size_t process_count_children(pid_t pid, bool (*is_wanted)(const struct process *child))
{
    struct pid_list children = list_children(pid, is_wanted);
    size_t count = children.count;
    pid_list_finish(&children);
    return count;
}

/* A terminal's shell leads a session on it. */
static bool is_shell(const struct process *process)
{
    return process->session == process->pid && process->terminal;
}

struct pid_list process_list_shells(pid_t pid)
{
    return list_children(pid, is_shell);
}

size_t process_count_terminals(pid_t pid)
{
    return process_count_children(pid, is_shell);
}

/* Takes an entry of /proc/PID/fd. With 0, any terminal will do. */
static bool is_link_to_terminal(int folder, const char *name, dev_t terminal)
{
    /* The link's text comes first, since stat() on a file on the network could keep us waiting. */
    char target[sizeof "/dev/pts/" - 1];
    if (readlinkat(folder, name, target, sizeof target) != sizeof target)
        return false;
    if (strncmp(target, "/dev/pts/", sizeof target) != 0)
        return false;
    struct stat status;
    if (fstatat(folder, name, &status, 0) != 0)
        return false;
    return !terminal || status.st_rdev == terminal;
}

bool process_read_terminal_modes(const struct process *shell, struct termios *out_modes)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/0", shell->pid);
    if (!is_link_to_terminal(AT_FDCWD, path, shell->terminal))
        return false;
    int fd = open(path, O_RDONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool has_read = tcgetattr(fd, out_modes) == 0;
    close(fd);
    return has_read;
}

bool process_has_open(pid_t pid, dev_t terminal)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd", pid);
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    const struct dirent *entry = readdir(folder);
    while (entry && !is_link_to_terminal(dirfd(folder), entry->d_name, terminal))
        entry = readdir(folder);
    bool found = entry != NULL;
    closedir(folder);
    return found;
}

void processes_visit(void (*visit)(const struct process *process, void *data), void *data)
{
    DIR *folder = opendir("/proc");
    if (!folder)
        return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        struct stat status;
        if (pid <= 0 || fstatat(dirfd(folder), entry->d_name, &status, 0) != 0)
            continue;
        struct process process;
        if (status.st_uid == geteuid() && process_read(pid, &process))
            visit(&process, data);
    }
    closedir(folder);
}

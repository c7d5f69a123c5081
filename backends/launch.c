#include "launch.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    MAX_WORDS = 16
};

struct command {
    char line[4 * PATH_MAX];
    char program[PATH_MAX + NAME_MAX];
    char *words[MAX_WORDS + 2];
};

/*
 * A daemon that was started through a dynamic loader, as for a runtime that needs another libc,
 * starts its child the same way. Returns how many words of the command line that takes.
 */
static size_t copy_loader(struct command *command)
{
    if (getauxval(AT_BASE) != 0)
        return 0;
    int fd = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return 0;
    ssize_t size = read(fd, command->line, sizeof command->line - 1);
    close(fd);
    size_t count = 0;
    for (char *word = command->line; word < command->line + size && count < MAX_WORDS;
         word += strlen(word) + 1) {
        if (strcmp(word, program_invocation_name) == 0)
            return count;
        command->words[count++] = word;
    }
    return 0;
}

static bool find_daemon(bool has_loader, char out_path[PATH_MAX])
{
    if (has_loader)
        return realpath(program_invocation_name, out_path) != NULL;
    /* readlink() still names the folder after an upgrade has replaced the daemon's file. */
    return readlink("/proc/self/exe", out_path, PATH_MAX - 1) > 0;
}

/* The command must be all zeros. Returns false with errno set if the daemon's file is not found. */
static bool make_command(struct command *command, const char *name)
{
    size_t count = copy_loader(command);
    if (!find_daemon(count > 0, command->program))
        return false;
    stpcpy(strrchr(command->program, '/') + 1, name);
    command->words[count] = command->program;
    command->words[count + 1] = NULL;
    return true;
}

static bool is_replaced(const char *entry, const struct launch_options *options)
{
    for (size_t i = 0; i < options->variable_count; i++) {
        const char *variable = options->variables[i];
        if (strncmp(entry, variable, strcspn(variable, "=") + 1) == 0)
            return true;
    }
    return false;
}

/* Returns NULL without memory. The caller frees the list, which borrows its entries. */
static char **make_environment(const struct launch_options *options)
{
    size_t inherited = 0;
    while (environ[inherited])
        inherited++;
    char **entries = calloc(inherited + options->variable_count + 1, sizeof *entries);
    if (!entries)
        return NULL;
    size_t count = 0;
    for (size_t i = 0; i < inherited; i++) {
        if (!is_replaced(environ[i], options))
            entries[count++] = environ[i];
    }
    for (size_t i = 0; i < options->variable_count; i++)
        entries[count++] = options->variables[i];
    return entries;
}

/* The second descriptor takes a detour, in case it has the number that the first is to get. */
static int arrange_files(posix_spawn_file_actions_t *files, const int fds[2], bool may_print)
{
    int spare = MAX(fds[0], fds[1]) + CHILD_SECOND_FD;
    int error = posix_spawn_file_actions_adddup2(files, fds[1], spare);
    if (!error)
        error = posix_spawn_file_actions_adddup2(files, fds[0], CHILD_FIRST_FD);
    if (!error)
        error = posix_spawn_file_actions_adddup2(files, spare, CHILD_SECOND_FD);
    int last_silenced = may_print ? STDIN_FILENO : STDERR_FILENO;
    for (int fd = STDIN_FILENO; !error && fd <= last_silenced; fd++)
        error = posix_spawn_file_actions_addopen(files, fd, "/dev/null", O_RDWR, 0);
    if (!error)
        error = posix_spawn_file_actions_addclosefrom_np(files, CHILD_SECOND_FD + 1);
    return error;
}

pid_t launch_child(const struct launch_options *options)
{
    struct command command = {0};
    if (!make_command(&command, options->program))
        return 0;
    char **environment = make_environment(options);
    if (!environment)
        return 0;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    pid_t pid = 0;
    int error = arrange_files(&files, options->fds, options->may_print);
    if (!error)
        error = posix_spawn(&pid, command.words[0], &files, NULL, command.words, environment);
    posix_spawn_file_actions_destroy(&files);
    free(environment);
    errno = error;
    if (error)
        return 0;
    return pid;
}

int launch_with_socket(const char *program, int fd, bool may_print, pid_t *out_child)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return -1;
    struct launch_options options = {
        .program = program,
        .fds = {fd, ends[1]},
        .may_print = may_print,
    };
    *out_child = launch_child(&options);
    int error = errno;
    close(ends[1]);
    if (*out_child)
        return ends[0];
    close(ends[0]);
    errno = error;
    return -1;
}

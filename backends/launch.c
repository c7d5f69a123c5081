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
    int fd = getauxval(AT_BASE) == 0 ? open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC) : -1;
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

static bool make_command(struct command *command, const char *name)
{
    size_t count = copy_loader(command);
    /* readlink() still names the folder after an upgrade has replaced the daemon's file. */
    bool found = count > 0 ? realpath(program_invocation_name, command->program) != NULL
                           : readlink("/proc/self/exe", command->program, PATH_MAX - 1) > 0;
    if (found)
        stpcpy(strrchr(command->program, '/') + 1, name);
    command->words[count] = command->program;
    command->words[count + 1] = NULL;
    return found;
}

/* The second descriptor takes a detour, in case it has the number that the first is to get. */
static int arrange_files(posix_spawn_file_actions_t *files, const int fds[2], bool may_print)
{
    int spare = (fds[0] > fds[1] ? fds[0] : fds[1]) + CHILD_SECOND_FD;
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

pid_t launch_child(const char *name, const int fds[2], bool may_print)
{
    struct command command = {0};
    if (!make_command(&command, name))
        return 0;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    pid_t pid = 0;
    int error = arrange_files(&files, fds, may_print);
    if (!error)
        error = posix_spawn(&pid, command.words[0], &files, NULL, command.words, environ);
    posix_spawn_file_actions_destroy(&files);
    errno = error;
    return error ? 0 : pid;
}

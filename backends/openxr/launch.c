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

#include "child.h"

enum {
    MAX_WORDS = 16
};

struct command {
    char line[4 * PATH_MAX];
    char program[PATH_MAX + sizeof "interactd-openxr"];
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

static bool make_command(struct command *command)
{
    size_t count = copy_loader(command);
    /* readlink() still names the folder after an upgrade has replaced the daemon's file. */
    bool found = count > 0 ? realpath(program_invocation_name, command->program) != NULL
                           : readlink("/proc/self/exe", command->program, PATH_MAX - 1) > 0;
    if (found)
        stpcpy(strrchr(command->program, '/') + 1, "interactd-openxr");
    command->words[count] = command->program;
    command->words[count + 1] = NULL;
    return found;
}

/* Runtimes print a screenful at each attempt, which only somebody who is debugging wants. */
static int arrange_files(posix_spawn_file_actions_t *files, int client_fd, int news_fd)
{
    int spare = (client_fd > news_fd ? client_fd : news_fd) + CHILD_NEWS_FD;
    bool debugging = getenv("XR_ENABLE_API_LAYERS") || getenv("XR_LOADER_DEBUG");
    int error = posix_spawn_file_actions_adddup2(files, news_fd, spare);
    error = error ? error : posix_spawn_file_actions_adddup2(files, client_fd, CHILD_CLIENT_FD);
    error = error ? error : posix_spawn_file_actions_adddup2(files, spare, CHILD_NEWS_FD);
    for (int fd = 0; !error && fd < (debugging ? 1 : 3); fd++)
        error = posix_spawn_file_actions_addopen(files, fd, "/dev/null", O_RDWR, 0);
    return error ? error : posix_spawn_file_actions_addclosefrom_np(files, CHILD_NEWS_FD + 1);
}

pid_t launch_child(int client_fd, int news_fd)
{
    struct command command = {0};
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    pid_t pid = 0;
    int error = make_command(&command) ? arrange_files(&files, client_fd, news_fd) : errno;
    if (!error)
        error = posix_spawn(&pid, command.words[0], &files, NULL, command.words, environ);
    posix_spawn_file_actions_destroy(&files);
    close(client_fd);
    close(news_fd);
    errno = error;
    return error ? 0 : pid;
}

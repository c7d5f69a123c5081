#include "programs.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "output.h"

/* Unless `pipe_end` is -1, it becomes the program's descriptor `stream`. */
static pid_t spawn(const char *const *command, int silenced, short flags, int pipe_end, int stream)
{
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, flags);
    for (int fd = 0; fd < silenced; fd++)
        posix_spawn_file_actions_addopen(&files, fd, "/dev/null", O_RDWR, 0);
    if (pipe_end >= 0)
        posix_spawn_file_actions_adddup2(&files, pipe_end, stream);
    pid_t pid;
    int error = posix_spawnp(&pid, command[0], &files, &attributes, (char **)command, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error)
        return 0;
    return pid;
}

pid_t start_program(const char *const *command, int silenced, short flags)
{
    return spawn(command, silenced, flags, -1, -1);
}

/* It closes the descriptor. */
static char *read_text(int fd)
{
    FILE *stream = checked(fdopen(fd, "r"));
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&text, &capacity, '\0', stream);
    fclose(stream);
    if (length <= 0) {
        free(text);
        return format_text("%s", "");
    }
    if (text[length - 1] == '\n')
        text[length - 1] = '\0';
    return text;
}

/* Returns NULL if the program cannot be run. */
static char *capture(const char *const *command, int stream, bool *out_has_succeeded)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    pid_t pid = spawn(command, SILENCE_ALL, 0, ends[1], stream);
    close(ends[1]);
    char *text = read_text(ends[0]);
    int status;
    if (!pid || waitpid(pid, &status, 0) != pid) {
        free(text);
        return NULL;
    }
    *out_has_succeeded = status == 0;
    return text;
}

char *program_output(const char *const *command)
{
    bool has_succeeded = false;
    char *text = capture(command, STDOUT_FILENO, &has_succeeded);
    if (has_succeeded)
        return text;
    free(text);
    return NULL;
}

char *program_complaints(const char *const *command, bool *out_has_succeeded)
{
    return capture(command, STDERR_FILENO, out_has_succeeded);
}

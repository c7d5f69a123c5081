#include "child.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "transfer.h"

static const char READER[] = "interact-model-reader";

enum {
    NOT_STARTED = 127 /* the exit status that the dynamic linker gives */
};

/* Returns 0, or an error number. */
static int spawn(char *const *command, int output, pid_t *out_pid)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    int error = posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    if (!error)
        error = posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (!error)
        error = posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    if (!error)
        error = posix_spawn(out_pid, command[0], &files, NULL, command, environ);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

/* A game's timers may interrupt a read, which stdio would take for the end. */
static ssize_t read_with_retry(void *fd, char *out_bytes, size_t size)
{
    return TEMP_FAILURE_RETRY(read(*(int *)fd, out_bytes, size));
}

static bool receive_from_child(interact_model *model, int fd, pid_t pid, const char *reader,
                               interact_error **out_error)
{
    FILE *stream = fopencookie(&fd, "r", (cookie_io_functions_t){.read = read_with_retry});
    bool received = stream && transfer_receive(stream, model, out_error);
    if (stream)
        fclose(stream);
    close(fd);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    if (received || *out_error)
        return received;
    if (!stream)
        return model_fail(model, out_error, "no_memory", NULL, "out of memory");
    if (WIFEXITED(status) && WEXITSTATUS(status) == NOT_STARTED)
        return model_fail(model, out_error, "system", NULL, "%s lacks a library, such as assimp",
                          reader);
    return model_fail(model, out_error, "invalid", NULL,
                      "it is damaged in a way that made assimp crash, or run out of memory");
}

static bool read_in_child(interact_model *model, const char *const *hand_request,
                          interact_error **out_error)
{
    Dl_info library = {.dli_fname = ""};
    dladdr(READER, &library);
    char reader[PATH_MAX];
    snprintf(reader, sizeof reader, "%.*s%s",
             (int)(basename(library.dli_fname) - library.dli_fname), library.dli_fname, READER);
    char *command[2 + HAND_REQUEST_WORDS + 1] = {reader, model->path};
    for (size_t i = 0; hand_request && i < HAND_REQUEST_WORDS; i++)
        command[2 + i] = (char *)hand_request[i];

    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return model_fail(model, out_error, "system", NULL, "no pipe: %s", strerror(errno));
    pid_t pid;
    int error = spawn(command, ends[1], &pid);
    close(ends[1]);
    if (!error)
        return receive_from_child(model, ends[0], pid, reader, out_error);
    close(ends[0]);
    return model_fail(model, out_error, "system", NULL, "cannot run %s: %s", reader,
                      strerror(error));
}

interact_model *child_read(const char *path, const char *const *hand_request,
                           interact_error **out_error)
{
    interact_error *error = NULL;
    interact_model *model = model_create(path, &error);
    if (model && !read_in_child(model, hand_request, &error)) {
        interact_model_destroy(model);
        model = NULL;
    }
    if (out_error)
        *out_error = error;
    else
        interact_error_destroy(error);
    return model;
}

interact_model *interact_model_load(const char *path, interact_error **out_error)
{
    return child_read(path, NULL, out_error);
}

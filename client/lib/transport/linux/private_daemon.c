/* The stand-in of libinteract: an interactd of the client's own, as a child process. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "daemon_search.h"
#include "errors.h"
#include "socket_channel.h"
#include "transport/stand_in.h"
#include "transport/system.h"
#include "utf8.h"

enum {
    DAEMON_FD = 3,
    REAP_MILLISECONDS = 1000,
};

struct stand_in {
    char *path; /* as the game gave it, or NULL */
    bool without_hardware;
    pid_t pid; /* or 0 */
    int log;   /* a pipe from its standard error, or -1 */
    char last_words[1024];
};

const bool stand_in_is_instant = false;

struct stand_in *stand_in_create(const interact_options *options)
{
    struct stand_in *stand_in = malloc(sizeof *stand_in);
    if (!stand_in)
        return NULL;
    *stand_in = (struct stand_in){.without_hardware = options->manual_clock, .log = -1};
    const char *path = options->texts[TEXT_DAEMON_PATH];
    if (!path)
        return stand_in;
    stand_in->path = strdup(path);
    if (stand_in->path)
        return stand_in;
    free(stand_in);
    return NULL;
}

static void forget_log(struct stand_in *stand_in)
{
    if (stand_in->log >= 0)
        close(stand_in->log);
    stand_in->log = -1;
    stand_in->last_words[0] = '\0';
}

/*
 * It gets nothing of the game's but the connection: no output, no descriptors, no Ctrl+C. Returns 0
 * or an errno.
 */
static int spawn(struct stand_in *stand_in, const char *path, int connection, int log)
{
    char *arguments[] = {"interactd", "--client-fd=3", NULL, NULL};
    if (stand_in->without_hardware)
        arguments[2] = "--backends=none";
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t no_signals;
    sigemptyset(&no_signals);
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &no_signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

    /* The connection was made after the log, so it is never the number that this replaces. */
    int error = posix_spawn_file_actions_adddup2(&files, log, STDERR_FILENO);
    if (!error)
        error = posix_spawn_file_actions_adddup2(&files, connection, DAEMON_FD);
    for (int standard = 0; !error && standard < STDERR_FILENO; standard++)
        error = posix_spawn_file_actions_addopen(&files, standard, "/dev/null", O_RDWR, 0);
    if (!error)
        error = posix_spawn_file_actions_addclosefrom_np(&files, DAEMON_FD + 1);
    if (!error)
        error = posix_spawnp(&stand_in->pid, path, &files, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

/* Returns the connection, or -1 with errno set. */
static int spawn_connected(struct stand_in *stand_in, const char *path, int log)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends) != 0)
        return -1;
    int error = spawn(stand_in, path, ends[1], log);
    close(ends[1]);
    if (!error)
        return ends[0];
    stand_in->pid = 0;
    close(ends[0]);
    errno = error;
    return -1;
}

/* The log is read only after a failure. It does not block, so the daemon goes on if it is full. */
static int start_process(struct stand_in *stand_in, const char *path)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0)
        return -1;
    stand_in->log = ends[0];
    int connection = spawn_connected(stand_in, path, ends[1]);
    int error = errno;
    close(ends[1]);
    errno = error;
    return connection;
}

/* The errno of exec() alone misleads: a file that is there can give "No such file or directory". */
static void explain_failure(const char *path, int error, interact_error **out_error)
{
    char unusable[PATH_MAX];
    bool is_on_path = !strchr(path, '/');
    if (is_on_path && error == ENOENT && daemon_search(F_OK, unusable)) {
        path = unusable;
        error = EACCES;
    }
    const char *cause = strerror(error);
    bool exists = strchr(path, '/') && access(path, F_OK) == 0;
    if (exists && error == EACCES)
        cause = "it may not be executed; give it that permission with chmod +x";
    else if (exists && error == ENOENT)
        cause = "the loader that it was built for is not on this system";
    else if (error == ENOEXEC)
        cause = "it is not a program for this kind of machine";
    else if (is_on_path && error == ENOENT)
        cause = "it is neither beside the game or the library, nor on $PATH";
    error_set(out_error, "no_service", "interactd is not running, and starting %s failed: %s", path,
              cause);
}

struct channel *stand_in_start(struct stand_in *stand_in, interact_error **out_error)
{
    forget_log(stand_in);
    char found[PATH_MAX];
    const char *path = "interactd";
    if (stand_in->path)
        path = stand_in->path;
    else if (daemon_search(X_OK, found))
        path = found;
    int fd = start_process(stand_in, path);
    if (fd >= 0)
        return socket_channel_create(fd, out_error);
    explain_failure(path, errno, out_error);
    return NULL;
}

bool stand_in_has_ended(struct stand_in *stand_in, bool is_overdue)
{
    if (stand_in->pid && waitpid(stand_in->pid, NULL, WNOHANG) != 0)
        stand_in->pid = 0;
    if (stand_in->pid && is_overdue)
        kill(stand_in->pid, SIGKILL);
    return stand_in->pid == 0;
}

const char *stand_in_last_words(struct stand_in *stand_in)
{
    char bytes[sizeof stand_in->last_words];
    ssize_t size;
    while (stand_in->log >= 0 && (size = read(stand_in->log, bytes, sizeof bytes - 1)) > 0) {
        if (bytes[size - 1] == '\n')
            size--;
        bytes[size] = '\0';
        const char *line_end = strrchr(bytes, '\n');
        const char *line = line_end ? line_end + 1 : bytes;
        memcpy(stand_in->last_words, line, strlen(line) + 1);
    }
    utf8_make_printable(stand_in->last_words);
    return stand_in->last_words;
}

void stand_in_destroy(struct stand_in *stand_in)
{
    if (!stand_in)
        return;
    for (int waited = 0; waited < REAP_MILLISECONDS && !stand_in_has_ended(stand_in, false);
         waited++)
        system_wait(-1, false, 0.001);
    if (!stand_in_has_ended(stand_in, true))
        waitpid(stand_in->pid, NULL, 0);
    forget_log(stand_in);
    free(stand_in->path);
    free(stand_in);
}

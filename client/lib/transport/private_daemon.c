#include "private_daemon.h"

#include <assert.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const char DAEMON[] = "interactd";

enum {
    DAEMON_FD = 3,
    REAP_MILLISECONDS = 1000,
};

/* Looks for the daemon in a folder that is given relative to a file, which may be NULL. */
static bool find_near(const char *file, const char *folder, char out_path[PATH_MAX])
{
    if (!file)
        return false;
    const char *slash = strrchr(file, '/');
    if (!slash)
        return false;
    int length =
        snprintf(out_path, PATH_MAX, "%.*s/%s%s", (int)(slash - file), file, folder, DAEMON);
    return length < PATH_MAX && access(out_path, X_OK) == 0;
}

/* Looks beside the program, then near this library. Failing that, it leaves the search to $PATH. */
static const char *find_daemon(char path[PATH_MAX])
{
    char program[PATH_MAX] = "";
    ssize_t length = readlink("/proc/self/exe", program, sizeof program - 1);
    if (length > 0 && find_near(program, "", path))
        return path;

    static const char *const folders[] = {"", (INTERACT_LIB_TO_BIN "/"), "../bin/"};
    Dl_info library = {0};
    dladdr(DAEMON, &library);
    for (size_t i = 0; i < sizeof folders / sizeof folders[0]; i++) {
        if (find_near(library.dli_fname, folders[i], path))
            return path;
    }
    return DAEMON;
}

/* It gets nothing of the game's but the connection: no output, no descriptors, no Ctrl+C. */
static int spawn(const char *path, char *const *arguments, int fd, pid_t *out_pid)
{
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t no_signals;
    sigemptyset(&no_signals);
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &no_signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

    int error = posix_spawn_file_actions_adddup2(&files, fd, DAEMON_FD);
    for (int standard = 0; !error && standard < DAEMON_FD; standard++)
        error = posix_spawn_file_actions_addopen(&files, standard, "/dev/null", O_RDWR, 0);
    if (!error)
        error = posix_spawn_file_actions_addclosefrom_np(&files, DAEMON_FD + 1);
    if (!error)
        error = posix_spawnp(out_pid, path, &files, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

int private_daemon_start(const char *path, bool without_hardware, pid_t *out_pid)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends) != 0)
        return -1;
    char found[PATH_MAX];
    if (!path)
        path = find_daemon(found);
    char *arguments[] = {"interactd", "--client-fd=3", NULL, NULL};
    if (without_hardware)
        arguments[2] = "--backends=none";
    int error = spawn(path, arguments, ends[1], out_pid);
    close(ends[1]);
    if (error) {
        close(ends[0]);
        errno = error;
        return -1;
    }
    return ends[0];
}

bool private_daemon_has_ended(pid_t pid)
{
    return waitpid(pid, NULL, WNOHANG) != 0;
}

void private_daemon_kill(pid_t pid)
{
    assert(pid > 0);
    kill(pid, SIGKILL);
}

void private_daemon_reap(pid_t pid)
{
    for (int waited = 0; waited < REAP_MILLISECONDS; waited++) {
        if (private_daemon_has_ended(pid))
            return;
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    private_daemon_kill(pid);
    waitpid(pid, NULL, 0);
}

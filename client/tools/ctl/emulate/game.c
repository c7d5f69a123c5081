#include "game.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "output.h"

enum {
    EXIT_CANNOT_RUN = 126,
    EXIT_NOT_FOUND = 127,
    EXIT_SIGNALED = 128,
};

bool game_init(struct game *game)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGCHLD};
    sigset_t set;
    sigemptyset(&set);
    signal(SIGCHLD, SIG_DFL);
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        /* One that is ignored, as under nohup, stays so. */
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&set, numbers[i]);
    }
    *game = (struct game){.signals = signalfd(-1, &set, SFD_CLOEXEC)};
    sigprocmask(SIG_BLOCK, &set, &game->inherited_mask);
    if (game->signals < 0)
        return complain("cannot wait for signals: %s", strerror(errno));
    return true;
}

/* Unlike posix_spawn(), this runs a script that has no #! line, as a shell would. */
bool game_start(struct game *game, char *const *command, char *const *variables)
{
    /* A process that a launcher leaves behind stays our descendant, and so its window is ours. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    game->has_command = true;
    game->pid = fork();
    if (game->pid < 0)
        return complain("cannot run %s: %s", command[0], strerror(errno));
    if (game->pid > 0)
        return true;
    sigprocmask(SIG_SETMASK, &game->inherited_mask, NULL);
    while (*variables)
        putenv(*variables++);
    execvp(command[0], command);
    int error = errno;
    complain("cannot run %s: %s", command[0], strerror(error));
    _exit(error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN);
}

/* Collects every child that has ended, the adopted ones too. Returns whether any is left. */
static bool collect_children(struct game *game)
{
    int status;
    pid_t pid;
    while ((pid = waitpid(-1, &status, WNOHANG)) > 0) {
        if (pid != game->pid)
            continue;
        game->status = status;
        game->pid = 0;
    }
    return pid == 0;
}

/* A launcher that has done its job exits with 0, and leaves the game behind. */
static bool goes_on(struct game *game)
{
    bool has_children = collect_children(game);
    if (game->pid)
        return true;
    return has_children && game->status == 0 && !game->is_ending;
}

bool game_follow(struct game *game)
{
    struct signalfd_siginfo received;
    if (read(game->signals, &received, sizeof received) < 0)
        return true;
    int number = (int)received.ssi_signo;
    if (number == SIGCHLD)
        return !game->has_command || goes_on(game);
    game->is_ending |= number != SIGUSR1 && number != SIGUSR2;
    /* A terminal sends Ctrl+C to the command too, but a hang-up may come to us alone. */
    if (game->pid && (received.ssi_code != SI_KERNEL || number == SIGHUP))
        kill(game->pid, number);
    return game->pid != 0;
}

int game_finish(struct game *game)
{
    close(game->signals);
    if (!WIFSIGNALED(game->status))
        return WEXITSTATUS(game->status);
    int number = WTERMSIG(game->status);
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    prctl(PR_SET_DUMPABLE, 0); /* the crash is not ours */
    signal(number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &set, NULL);
    raise(number);
    return EXIT_SIGNALED + number;
}

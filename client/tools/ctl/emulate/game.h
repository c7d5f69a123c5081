/* The command that emulate runs, and the signals that are meant for it. */
#pragma once

#include <signal.h>
#include <stdbool.h>

struct game {
    int signals; /* readable when there is one */
    sigset_t inherited_mask;
    bool has_command;
    pid_t pid;      /* 0 if there is no command, and once it has ended */
    int status;     /* as waitpid() gives it */
    bool is_ending; /* the user has sent a signal that ends a game */
};

/* From now on, signals wait for game_follow(). Returns false, having told the user. */
bool game_init(struct game *game);

/* The variables are NAME=VALUE; both lists end with NULL. Returns false, having told the user. */
bool game_start(struct game *game, char *const *command, char *const *variables);

/*
 * Takes a signal, and passes it on to the command. Returns false once the command and all that it
 * has started have ended. After the command's own end, or without one, any signal ends the wait.
 */
bool game_follow(struct game *game);

/* Returns the command's exit status, or dies of the signal that ended it. */
int game_finish(struct game *game);

/* The command that emulate runs, and the signals that are meant for it. */
#pragma once

#include <signal.h>
#include <stdbool.h>

struct game {
    int signals; /* readable when there is one */
    sigset_t inherited_mask;
    pid_t pid;  /* 0 if there is no command */
    int status; /* as waitpid() gives it */
};

/* From now on, signals wait for game_follow(). Returns false, having told the user. */
bool game_init(struct game *game);

/* The variables are NAME=VALUE; both lists end with NULL. Returns false, having told the user. */
bool game_start(struct game *game, char *const *command, char *const *variables);

/* Passes a signal on. Returns false once the command has ended, or at once if there is none. */
bool game_follow(struct game *game);

/* Returns the command's exit status, or dies of the signal that ended it. */
int game_finish(struct game *game);

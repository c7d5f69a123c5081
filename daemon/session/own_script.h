/*
 * One of a player's own Lua files, user.lua or apps/APP.lua, as it runs in a game. Whatever goes
 * wrong with it stops only this script, and is told to the log and the tools, never to the game.
 */
#pragma once

#include "player.h"

/* What a script starts from. None of it changes while a game runs, so a job may read it. */
struct own_script_source {
    struct ini_file *file;
    enum own_script_kind kind;
    int player;
    const struct action_list *actions;
    const struct player_settings *settings;
    nanoseconds (*cpu_time)(void);
    bool repeatable;
    bool is_trial; /* it is started only to find its mistakes, so what it prints is dropped */
};

/*
 * Runs the file and its `startup`, which is slow, and so for a job. Returns NULL if the file is
 * missing or empty. A script that cannot start is still returned, for its problems.
 */
struct own_script *own_script_create(const struct own_script_source *source);

/* Takes a plain pointer, for job_dispose(), or NULL. */
void own_script_destroy(void *data);

/* True if the script is of that file, and has kept no setting that differs between these. */
bool own_script_is_current(const struct own_script *own, const struct ini_file *file,
                           const struct player_settings *old, const struct player_settings *new);

/* Adds what was wrong when it started. */
void own_script_add_start_problems(const struct own_script *own, struct problems *problems);

/* The other functions are for the loop. */

/* Returns the error with which its `poll` has stopped, or NULL. */
const char *own_script_poll_error(const struct own_script *own);

/* Gives it the player for whom it polls from now on, and logs what was wrong when it started. */
void own_script_attach(struct own_script *own, struct player *player);

/* Takes NULL too. False for a script that has no `poll`, or that has failed. */
bool own_script_is_running(const struct own_script *own);
bool own_script_needs_ticks(const struct own_script *own);
void own_script_wake(struct own_script *own);

/* If it fails, it stops for good, and what this poll has set is taken back. */
void own_script_poll(struct own_script *own, double dt);

/* Stops the haptic effects that it has started. */
void own_script_end_effects(struct own_script *own);

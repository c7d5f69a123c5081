/*
 * Works out what a game's section in games.ini should say, from the program that it runs. The
 * service does that for open windows, and the tools for installed games.
 */
#pragma once

#include "name_limits.h"
#include "window_program.h"

/* This id stands for every window that is no game's. */
#define DESKTOP_APP "desktop"

/* Where each of Steam's libraries keeps its games, whichever disk or container it is seen in. */
#define STEAM_GAMES_FOLDER "steamapps/common/"

struct game_proposal {
    char name[MAX_NAME + 1];
    const char *key; /* the match key that tells the program best; NULL if nothing is known */
    char value[MAX_PATH_LENGTH + 1];
};

struct game_proposal game_propose(const struct window_program *program);

/* Makes "hollow-knight" of "Hollow Knight". The id is "game" if the name has no Latin letter. */
void game_propose_id(const char *name, char out_id[MAX_NAME + 1]);

/* True for the program or the Flatpak id of a store or a library, which starts many games. */
bool is_game_launcher(const char *name);

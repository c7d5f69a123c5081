/*
 * The games that the user has listed in games.ini. The service plays these through virtual devices
 * while their windows have the focus.
 */
#pragma once

#include "user_files.h"

#define GAMES_FILE "games.ini"

/* This id stands for every window that is no game's. */
#define DESKTOP_APP "desktop"

/* What a game's bindings are before the player changes any. */
enum starting_point {
    START_PAD,      /* a pad as it is */
    START_KEYS,     /* a pad as keyboard and mouse */
    START_KEYBOARD, /* a keyboard as a pad */
    START_GYRO,     /* a pad as it is, and its gyro aims */
    START_DESKTOP,  /* a pad as a pointer, with the keys for getting around */
    START_COUNT,
};

/* The words in games.ini, ended by NULL. */
extern const char *const starting_point_names[];

struct listed_game {
    char *app;
    char *name; /* as people know it; else the id */
    enum starting_point start;
    bool is_on;
};

/* All zeros is an empty list. */
struct game_list {
    struct ini_file *file;
    struct listed_game *games;
    size_t count;
    struct problems problems; /* the lines that were left out */
};

/* Reads the file again if the cache has a new one. Returns true if it has. */
bool game_list_follow(struct game_list *list, struct user_files *files);
void game_list_finish(struct game_list *list);

/* Returns NULL for a game that is not listed. */
const struct listed_game *game_list_find(const struct game_list *list, const char *app);

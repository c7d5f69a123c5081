/*
 * The games that the user has listed in games.ini. The service plays these through virtual devices
 * while their windows have the focus.
 */
#pragma once

#include "game_proposal.h"
#include "setting.h"
#include "user_files.h"

#define GAMES_FILE "games.ini"

enum {
    MAX_LISTED_GAMES = 512
};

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

/* The keys of a game's section. A window is the game's if any one of the match keys fits it. */
enum game_key {
    GAME_PROGRAM,
    GAME_FOLDER,
    GAME_ENTRY,
    GAME_FLATPAK,
    GAME_WINDOW,
    MATCH_KEY_COUNT,
    GAME_NAME = MATCH_KEY_COUNT,
    GAME_START,
    GAME_ON,
    GAME_KEY_COUNT,
};

extern const struct setting game_keys[GAME_KEY_COUNT];

struct listed_game {
    char *app;
    char *name; /* as people know it; else the id */
    enum starting_point start;
    bool is_on;
    char *match[MATCH_KEY_COUNT]; /* NULL for a key that it lacks */
    int line;                     /* of its section's header */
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

/* Fills an empty list from a text, without a cache. `file` is the name for messages. */
void game_list_parse(struct game_list *list, const char *file, const char *text);

void game_list_finish(struct game_list *list);

/* Returns NULL for a game that is not listed. */
const struct listed_game *game_list_find(const struct game_list *list, const char *app);

/* Gives the id that goes with a name, with a number after it if a listed game has that. */
void game_list_free_id(const struct game_list *list, const char *name, char out_id[MAX_NAME + 1]);

/* Fails for an id that is no file's name, or that a sandboxed game could have too. */
bool game_id_check(const char *app, struct failure *failure);

/* Fails for a value that the key does not take, such as a folder that holds all programs. */
bool game_value_check(const char *app, enum game_key key, const char *value,
                      struct failure *failure);

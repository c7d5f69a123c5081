/*
 * A player's settings and bindings come from several INI files, which are called layers: first the
 * game's defaults, then the user's files. A line in a later layer overrides one in an earlier
 * layer.
 */
#pragma once

#include "ini_file.h"

enum {
    /* The simulator's and the stock bindings, the game's, the user's three, and one to check. */
    MAX_LAYERS = 7,
};

/* A profile's Lua files, in the order in which they run. */
enum own_script_kind {
    OWN_SCRIPT_FOR_ALL_GAMES,
    OWN_SCRIPT_FOR_ONE_GAME,
    OWN_SCRIPT_COUNT,
};

/* All zeros is an empty stack. The last file is on top, and each is held by a reference. */
struct layers {
    struct ini_file *files[MAX_LAYERS];
    size_t count;
    size_t game_count;   /* of those at the bottom that are the game's own */
    size_t strict_count; /* of those at the bottom that may only name actions which exist */
    const struct ini_file *app_file; /* the user's file for this game alone; or NULL */

    /* The profile's Lua, of which only the name and the text count. NULL where none can apply. */
    struct ini_file *scripts[OWN_SCRIPT_COUNT];
};

/* Takes over the caller's reference. */
void layers_push(struct layers *layers, struct ini_file *file);

/* The copy has its own references to the same files. */
struct layers layers_copy(const struct layers *layers);
void layers_finish(struct layers *layers);

/* Whether they are the very same files. */
bool layers_equal(const struct layers *a, const struct layers *b);

/*
 * Reports a line that repeats another. The line still applies, so in a game's own file this is only
 * a warning.
 */
void layers_report_repeat(const struct layers *layers, size_t layer, const struct ini_line *line,
                          const char *cause, struct problems *problems);

typedef bool line_filter(const struct ini_line *line, const void *data);

/* Whether they have the same lines in the same order, counting only those that `counts` accepts. */
bool layers_agree(const struct layers *a, const struct layers *b, line_filter *counts,
                  const void *data);

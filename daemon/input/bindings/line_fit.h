/*
 * Checks a well-formed line of a user's file against one game: whether the game has that action or
 * setting, and whether the line can have an effect there. The file serves many games, so a line
 * that does not fit one of them need not be a mistake.
 */
#pragma once

#include "binding_table.h"
#include "player_settings.h"
#include "spelling.h"

enum line_fit {
    FIT_GOOD,    /* also for a line that names nothing of a game's, and for a malformed one */
    FIT_UNKNOWN, /* the game has no such action or setting */
    FIT_WRONG,   /* the action or the setting does not take that value */
    FIT_IDLE,    /* the option has no effect on the inputs that the action is bound to */
    FIT_UNBOUND, /* the option has no effect yet, since the action is bound to nothing there */
};

/* The actions and settings that one game has. It borrows all that it is made from. */
struct game_names {
    const struct binding_table *table;
    const struct script_settings *settings;
    const struct layers *layers;
    struct name_map own_keys; /* those of [settings] in the game's defaults */
};

void game_names_init(struct game_names *game, const struct binding_table *table,
                     const struct script_settings *settings, const struct layers *layers);
void game_names_finish(struct game_names *game);

/* Unless the line fits, the failure says why not. It suggests no other name. */
enum line_fit line_fit(const struct game_names *game, const struct ini_line *line,
                       struct failure *failure);

/* For an unknown line: its key. That of a macro has the name of the action which is unknown. */
struct line_key line_unknown_key(const struct game_names *game, const struct ini_line *line);

/* For an unknown line: a spelling of the action or setting that it names. It borrows the key. */
struct spelling line_spelling(const struct ini_line *line, const struct line_key *key);

/* Offers the names that a line of that kind could have meant, the service's settings among them. */
void game_names_offer(const struct game_names *game, const struct line_key *key,
                      struct spelling *spelling);

/*
 * Fails for a key of [settings] that is an option gone wrong: "dead_zone" with no action before it,
 * or "jump.togle".
 */
bool line_check_stray_option(const struct ini_line *line, const struct line_key *key,
                             struct failure *failure);

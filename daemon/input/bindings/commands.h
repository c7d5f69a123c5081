/*
 * A command is bound as a button action is, but the service carries it out, and the game does not
 * see it: it switches a mode, runs a macro, changes the profile, or stops and starts the gyro. This
 * module finds the commands that a player's files have.
 */
#pragma once

#include "layers.h"
#include "macro_text.h"

enum {
    MAX_MODES = 16,
    MAX_MACROS = 64,
    MAX_PROFILE_COMMANDS = 16,
    MAX_COMMANDS = MAX_MODES + MAX_MACROS + MAX_PROFILE_COMMANDS + 2,
};

#define MACRO_PREFIX "macro/"

/* Stands for an action set in a command, which is in none. */
#define COMMAND_SET UINT32_MAX

/* Modes are counted from 1. */
typedef uint8_t mode_id;
#define NO_MODE 0

enum command_kind {
    COMMAND_MODE,
    COMMAND_MACRO,
    COMMAND_PROFILE,
    COMMAND_GYRO_ON,
    COMMAND_GYRO_OFF,
};

struct command {
    struct action action; /* with a name such as "macro/combo", and no path */
    enum command_kind kind;
    const char *name; /* the "combo" in that */

    /* The line of [modes] or [macros] that holds. The file is NULL if there is none. */
    const struct ini_file *file;
    const struct ini_line *line;

    mode_id mode;       /* of COMMAND_MODE */
    struct macro macro; /* it has no steps if this game cannot run it */
};

struct commands {
    struct command *list;
    size_t count;
    size_t capacity;
    size_t counts[COMMAND_GYRO_OFF + 1]; /* of each kind */
};

/*
 * It reads the macros, but of the modes only their names. Bad lines are left out, and added to the
 * problems.
 */
void commands_init(struct commands *commands, const struct action_list *actions,
                   const struct layers *layers, struct problems *problems);
void commands_finish(struct commands *commands);

/* Finds one that a class's section can bind, which a mode is not. Returns NULL if there is none. */
const struct command *commands_find(const struct commands *commands, const char *key);

/* Returns NULL for a name that no line has. */
const struct command *commands_find_mode(const struct commands *commands, const char *name);

/* The mode must be one of the list's. */
const struct command *commands_mode(const struct commands *commands, mode_id mode);

/* Returns the button /mode/NAME, which is down while that mode is on. */
path_id mode_add_path(struct path_tree *tree, const char *name);

/* Returns NULL for one of the game's own actions. */
static inline const struct command *command_of(const struct action *action)
{
    if (action->set != COMMAND_SET)
        return NULL;
    return (const struct command *)action;
}

/*
 * Parses the command line of interactctl. All options are in one table, and each command says which
 * of them it takes.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    EXIT_USAGE = 2
};

enum flag {
    FLAG_SCRIPT,
    FLAG_STOCK,
    FLAG_BINDINGS,
    FLAG_PLAYERS,
    FLAG_ASSIGN,
    FLAG_APP,
    FLAG_PROFILES,
    FLAG_PLAYER,
    FLAG_PROFILE,
    FLAG_NAME,
    FLAG_WATCH,
    FLAG_LIVE,
    FLAG_ALL_KEYS,
    FLAG_KEYBOARD,
    FLAG_FORCE,
    FLAG_YES,
    FLAG_DRY_RUN,
    FLAG_FORGET,
    FLAG_OPTIONS,
    FLAG_MODE,
    FLAG_SLOT,
    FLAG_SECONDS,
    FLAG_TARGET,
    FLAG_AMPLITUDE,
    FLAG_DURATION,
    FLAG_FREQUENCY,
    FLAG_ATTACK,
    FLAG_FADE,
    FLAG_LIST,
    FLAG_AT,
    FLAG_STEP,
    FLAG_STEPS,
    FLAG_SPACE,
    FLAG_FROM,
    FLAG_SKELETON,
    FLAG_HAND,
    FLAG_ANIMATION,
    FLAG_START,
    FLAG_WINDOW,
    FLAG_PROGRAM,
    FLAG_SOCKET,
    FLAG_JSON,
    FLAG_HELP,
    FLAG_COUNT,
};

#define FLAG(name) ((uint64_t)1 << FLAG_##name)

/* Those that describe the session which a command opens. */
#define SESSION_FLAGS                                                                              \
    (FLAG(SCRIPT) | FLAG(STOCK) | FLAG(BINDINGS) | FLAG(PLAYERS) | FLAG(ASSIGN) | FLAG(APP) |      \
     FLAG(PROFILES))

#define GAMES_ADD_FLAGS                                                                            \
    (FLAG(START) | FLAG(WINDOW) | FLAG(PROGRAM) | FLAG(NAME) | FLAG(APP) | FLAG(SECONDS))

struct arguments {
    const char *texts[FLAG_COUNT]; /* NULL where not given; "" for a flag that takes nothing */
    double numbers[FLAG_COUNT];    /* of a number, or the index of a choice; 0 where not given */
    const char **watches;          /* --watch may be repeated */
    size_t watch_count;
    char **operands; /* ended by NULL */
    int operand_count;
};

struct command {
    const char *name;
    const char *operands; /* as the help shows them; NULL if it takes none */
    int least_operands;
    int most_operands;
    uint64_t flags; /* besides --socket, --json and --help */
    int (*run)(const struct arguments *arguments);
    const char *summary;
    const char *details; /* may be NULL */
};

/* Whether any of SESSION_FLAGS is given. */
bool arguments_describe_session(const struct arguments *arguments);

/* For --player and --players. */
int arguments_number_or_one(const struct arguments *arguments, enum flag flag);

/* Returns the name of a flag that is given but is not among these or the common ones; or NULL. */
const char *arguments_stray_flag(const struct arguments *arguments, uint64_t flags);

/* Parses what follows the program's name, and runs the command. Returns the exit status. */
int command_run(const struct command *command, int argc, char **argv);

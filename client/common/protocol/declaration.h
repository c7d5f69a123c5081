/*
 * The protocol, declared once: each method's parameters, its result, who may call it, and whether a
 * reconnection repeats it. The daemon checks every call against this, and lists it for completion
 * and for the manual. libinteract restores a session by it.
 *
 * After a change in this folder, scripts/make-tables brings the manual up to date.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "call_limits.h"
#include "restore_rule.h"

enum parameter_type {
    PARAMETER_BOOLEAN,
    PARAMETER_INTEGER,   /* from `lowest` to `highest` */
    PARAMETER_PLAYER,    /* from `lowest` to the number of the session's players */
    PARAMETER_NUMBER,    /* a finite one */
    PARAMETER_CHOICE,    /* one of the `choices`; the first is the default */
    PARAMETER_TEXT,      /* of up to `limit` bytes */
    PARAMETER_FILE_NAME, /* a text that is safe as the name of a file */
    PARAMETER_LIST,      /* of up to `limit` items */
    PARAMETER_TEXTS,     /* a list of up to `limit` texts, each of up to `item_limit` bytes */
    PARAMETER_MAP,       /* of up to `limit` pairs, with texts for keys */
    PARAMETER_OTHER,     /* the method's handler checks it, and `meaning` says what it takes */
};

/* Indexed by type. */
extern const char *const parameter_type_names[];

struct parameter {
    const char *name;
    enum parameter_type type;
    bool is_required;
    double initial; /* what a boolean, a whole number or a number is unless it is given */
    int lowest;
    int highest;
    size_t limit;
    size_t item_limit;
    const char *const *choices; /* ended by NULL */
    const char *meaning;        /* for the manual, in Markdown; may be NULL */
};

/* Who may call a method, besides the clients of the main socket. */
enum sandbox_access {
    SANDBOX_REFUSED,
    SANDBOX_WITH_SESSION, /* without a session, the method would be about every game */
    SANDBOX_ALLOWED,
};

struct method_declaration {
    const char *name;
    const char *summary;                /* whole sentences, in Markdown */
    const struct parameter *parameters; /* ended by an empty row; NULL if it has none */
    const char *result;                 /* as the summary; NULL if it has none */
    struct restore_rule restore;
    enum sandbox_access sandbox;
    bool needs_session;
    bool uses_files; /* it waits for saves under way, so that it sees what they have written */
};

struct method_group {
    const char *title;
    const struct method_declaration *methods; /* ended by an empty row */
};

enum {
    MAX_PARAMETERS = 32, /* of one method */
};

/* For the rows of a declaration. */
#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

#define PLAYER_PARAMETER                                                                           \
    {                                                                                              \
        "player", PARAMETER_PLAYER, .lowest = 1, .initial = 1                                      \
    }

/*
 * Works out from its section and key what a line of a user's file is: a binding such as "move.up",
 * an option such as "move.curve", or a setting.
 */
#pragma once

#include "actions.h"
#include "options.h"
#include "section.h"

/* What a line binds: the whole action, or one direction or axis of it, as in "move.up". */
enum part {
    PART_WHOLE,
    PART_UP,
    PART_LEFT,
    PART_DOWN,
    PART_RIGHT,
    PART_X,
    PART_Y,
    PART_POSITIVE,
    PART_NEGATIVE,
    PART_COUNT,
};

struct part_info {
    const char *name;
    size_t width; /* of the actions that have it */
    size_t axis;
    int direction; /* 0 for both */
};

extern const struct part_info part_infos[PART_COUNT];

/* Returns PART_COUNT for an unknown name, and PART_WHOLE for "". */
enum part part_find(const char *name);

/* True if a line for the one part of an action moves the other. */
bool parts_overlap(enum part a, enum part b);

/* Fails if actions of that type have no such part. */
bool part_check(enum part part, const struct action *action, struct failure *failure);

enum key_kind {
    KEY_OF_BINDING,       /* [keyboard] move.up */
    KEY_OF_OPTION,        /* [gamepad] move.curve, or [settings] *.curve */
    KEY_OF_SETTING,       /* any other key of [settings] */
    KEY_OF_MODE,          /* [modes] items */
    KEY_OF_MACRO,         /* [macros] combo */
    KEY_WITH_BAD_SUFFIX,  /* [keyboard] move.upp */
    KEY_OF_OTHER_SECTION, /* of any other section */
};

struct line_key {
    enum key_kind kind;
    const struct device_class *device_class; /* NULL outside the section of a class */
    const char *mode;                        /* within the section's name; NULL outside a mode's */
    char name[MAX_NAME + 2];                 /* what stands before the dot: an action, or "*" */
    const char *suffix;                      /* what follows the dot, within the key; or "" */
    enum part part;                          /* of a binding */
    enum option option;                      /* of an option */
};

struct line_key line_key_parse(const char *section_name, const char *text);

static inline bool line_key_is_for_all(const struct line_key *key)
{
    return key->kind == KEY_OF_OPTION && strcmp(key->name, "*") == 0;
}

/*
 * Where two lines of one file set an option, the higher rank wins. A class's section beats
 * [settings], and an action's name beats both.
 */
unsigned char line_key_rank(const struct line_key *key);

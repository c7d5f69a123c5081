/* Works out what a section of a user's file holds from its name, such as "gamepad in items". */
#pragma once

#include "device_class.h"

#define ACTIONS_SECTION "actions"
#define SETS_SECTION "sets"

enum section_kind {
    SECTION_OF_CLASS,
    SECTION_SETTINGS,
    SECTION_REMAP,
    SECTION_HAPTICS,
    SECTION_MODES,
    SECTION_MACROS,
    SECTION_ACTIONS, /* this and the next are only for a game's own bindings */
    SECTION_SETS,
    SECTION_UNKNOWN,
};

struct section {
    enum section_kind kind;
    const struct device_class *device_class; /* NULL unless it is the section of a class */
    const char *mode;                        /* what follows "in", within the name; or NULL */
};

struct section section_parse(const char *name);

/* Fails for a section that a player's file cannot have, and says what is wrong with it. */
bool section_check(const char *name, struct failure *failure);

/* The same for any layer. A game's defaults may also have [actions] and [sets]. */
bool section_check_in_layer(const char *name, bool is_in_defaults, struct failure *failure);

/* Fails unless the name can be that of a mode or a macro. The noun is for the message. */
bool section_check_name(const char *noun, const char *name, struct failure *failure);

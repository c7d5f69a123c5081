/* Works out what a section of a user's file holds from its name, such as "gamepad in items". */
#pragma once

#include "device_class.h"

enum section_kind {
    SECTION_OF_CLASS,
    SECTION_SETTINGS,
    SECTION_REMAP,
    SECTION_HAPTICS,
    SECTION_MODES,
    SECTION_MACROS,
    SECTION_UNKNOWN,
};

struct section {
    enum section_kind kind;
    const struct device_class *device_class; /* NULL unless it is the section of a class */
    const char *mode;                        /* what follows "in", within the name; or NULL */
};

struct section section_parse(const char *name);

/* Fails for a name of the kind SECTION_UNKNOWN, and says what is wrong with it. */
bool section_check(const char *name, struct failure *failure);

/* Fails unless the name can be that of a mode or a macro. The noun is for the message. */
bool section_check_name(const char *noun, const char *name, struct failure *failure);

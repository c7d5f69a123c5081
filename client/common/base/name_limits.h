/* The limits that several modules share. Sizes are in bytes. */
#pragma once

#include <stdbool.h>
#include <string.h>

enum {
    MAX_NAME = 128,
    MAX_PATH_LENGTH = 512,
    MAX_FILE_SIZE = 1 << 20, /* a script or an INI file */

    MAX_PLAYERS = 64,      /* of a session */
    MAX_ACTIONS = 1024,    /* of a player */
    MAX_WATCHES = 1024,    /* of a session */
    MAX_OUTPUTS = 256,     /* of all classes together */
    MAX_PULSES = 32,       /* of an effect */
    MAX_NODES = 262144,    /* of a scene */
    MAX_GRASP_STEPS = 256, /* of a grasp */
    MAX_GRASP_BONES = 64,
};

#define FILE_NAME_RULE                                                                             \
    "made of letters, digits, \"_\", \".\" and \"-\", and not start with the last two"

/* True if the name is safe as that of a file, as the names of apps and profiles must be. */
static inline bool name_is_file_name(const char *name)
{
    size_t length =
        strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-");
    return length > 0 && length <= MAX_NAME && !name[length] && name[0] != '.' && name[0] != '-';
}

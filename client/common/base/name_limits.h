/* The limits on names, paths and files that all modules share. Sizes are in bytes. */
#pragma once

#include <stdbool.h>
#include <string.h>

enum {
    MAX_NAME = 128,
    MAX_PATH_LENGTH = 512,
    MAX_FILE_SIZE = 1 << 20, /* a script or an INI file */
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

/* The user's copy of our extension for GNOME Shell, and the settings that turn it on. */
#pragma once

#include <stdbool.h>

#define GNOME_EXTENSION "focus@interact"

enum {
    OLDEST_GNOME = 45
};

/* Returns 0 if GNOME Shell is not installed. */
long gnome_version(void);

/* Returns it for the caller to free, whether or not it is there. */
char *gnome_extension_folder(void);

bool gnome_extension_is_installed(void);
bool gnome_extension_is_enabled(void);

/* True if the user has turned all extensions off. That is theirs to undo. */
bool gnome_blocks_extensions(void);

/*
 * These also enable and disable it, and leave the other extensions as they are. They return NULL,
 * or what went wrong, for the caller to free.
 */
char *gnome_extension_install(void);
char *gnome_extension_remove(void);

/*
 * Finds the other programs of Interact. They are looked for relative to this program and
 * never on the PATH, so that a build folder or a moved installation uses its own.
 *
 * The caller frees each path.
 */
#pragma once

#include <stdbool.h>

/* Returns where a program of ours should be, whether or not it is there. */
char *installation_expected_path(const char *program);

/* These return a real path, or NULL if there is no such file. */
char *installation_find_program(const char *program);
char *installation_find_daemon(void);

/* True for a daemon under a prefix in which systemd finds the installed units. */
bool installation_is_system_wide(const char *daemon);

/* Finds out which sandbox a client runs in, from facts that a program inside one cannot forge. */
#pragma once

#include <sys/types.h>

/*
 * Returns, for the caller to free, the id of the Flatpak app that the process belongs to; "sandbox"
 * if it is in no Flatpak; or "unknown" if it cannot be examined. Each is safe in a file's name.
 */
char *sandbox_name_of(pid_t pid);

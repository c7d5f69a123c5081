/* The user's settings folder, and interactd.ini in it. */
#pragma once

#include "backend_table.h"

/* Returns the given folder, else the user's; NULL for a user without a home. */
char *config_find_dir(const char *given);

/* Takes the given list, else that of interactd.ini, else all. NULL if the given one is wrong. */
struct backend_set *config_choose_backends(struct host *host, const char *given);

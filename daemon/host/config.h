/* The settings in interactd.ini that only the host can apply or check, such as `backends`. */
#pragma once

#include "backend_table.h"

/* Takes the given list, else that of interactd.ini, else all. NULL if the given one is wrong. */
struct backend_set *config_choose_backends(struct host *host, const char *given);

/* A service_line_check, whose data is the host. */
bool config_check_line(void *host, const struct ini_line *line, struct failure *failure);

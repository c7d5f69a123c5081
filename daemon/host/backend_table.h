/* The backends that the user has chosen, in their order of dominance. */
#pragma once

#include "loop.h"

struct backend_set;

/* Takes names with commas between them, "none", or NULL for all. NULL for an unknown name. */
struct backend_set *backend_set_create(struct host *host, const char *list,
                                       struct failure *failure);
void backend_set_destroy(struct backend_set *set);

/* Starts those that can work on this machine. */
void backend_set_start(struct backend_set *set);

/* Of those that have started, ended by NULL. */
const char *const *backend_set_names(const struct backend_set *set);

/* For service_host, with the set as its data. */
void backend_set_listen(void *data, bool listening);

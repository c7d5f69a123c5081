/*
 * Starts, pauses and stops the backends that the user has chosen. Their order is that of dominance:
 * where two backends can supply the same input, the earlier one is heard.
 */
#pragma once

#include "loop.h"

struct backend_set;

/* Fails unless the text is "none", or names of backends with commas between them. */
bool backend_list_check(const char *list, struct failure *failure);

/*
 * Takes such a list, or NULL for all. A name that is unknown is passed over: somebody who has
 * chosen backends does not want all the others.
 */
struct backend_set *backend_set_create(struct host *host, const char *list);
void backend_set_destroy(struct backend_set *set);

/* Starts those that can work on this machine, and has those that listen look again. */
void backend_set_start(struct backend_set *set);

/* Returns the names of the backends that have started, ended by NULL. */
const char *const *backend_set_names(const struct backend_set *set);

/* Has the backends follow the user's descriptions, whose file is watched from then on. */
void backend_set_follow_descriptions(struct backend_set *set);

/* Has the backends follow the user's mappings of pads, and the model that is raw for now. */
void backend_set_follow_mappings(struct backend_set *set);

void backend_set_listen(struct backend_set *set, bool listening);
void backend_set_want_xr(struct backend_set *set, bool wanted);

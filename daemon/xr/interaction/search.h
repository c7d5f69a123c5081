/* Finds the node or the key that an interactor touches or points at. */
#pragma once

#include "interactor.h"

/* Tries touch first, and then the ray. Nodes that have no room for such a claim are ignored. */
void search_target(struct avatar *avatar, const struct interactor *interactor,
                   enum claim_kind claim, struct target *out_target);

/* Whether the tip has gone into something from the front since the last step. */
bool search_poke(struct avatar *avatar, const struct interactor *interactor,
                 struct target *out_target);

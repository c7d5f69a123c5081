/* Reads where an interactor is, and finds the node or the key that it touches or points at. */
#pragma once

#include "interactor.h"

/* Takes a new reading from its sources, and keeps the last as `before`. */
void interactor_read(const struct avatar *avatar, struct interactor *interactor);

/* Tries touch first, and then the ray. Nodes that have no room for such a claim are ignored. */
void search_target(struct avatar *avatar, const struct interactor *interactor,
                   enum claim_kind claim, struct target *out_target);

/* Whether the fingertip has gone into something from the front since the last step. */
bool search_poke(struct avatar *avatar, const struct interactor *interactor,
                 struct target *out_target);

/* Returns a filter that passes only one node. It borrows the id. */
struct scene_filter filter_only(node_id *id);

/* True if the interactor's layers, roles and mode let it hover over the node. */
bool interactor_accepts(const struct avatar *avatar, const struct interactor *interactor,
                        node_id id, const struct node_state *state);

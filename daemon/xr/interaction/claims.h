/* How many interactors, of all the players of a session, hover over or select each node. */
#pragma once

#include "scene.h"

enum claim_kind {
    CLAIM_HOVER,
    CLAIM_SELECT,
};

struct claim {
    node_id id;
    enum claim_kind kind;
};

/* All zeros is an empty list. */
struct claims {
    struct claim *list;
    size_t count;
    size_t capacity;
};

void claims_add(struct claims *claims, struct claim claim);
void claims_remove(struct claims *claims, struct claim claim);
bool claims_have_room(const struct claims *claims, struct claim claim,
                      const struct node_state *state);
void claims_finish(struct claims *claims);

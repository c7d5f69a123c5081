/*
 * A node limits how many interactors may hover over it or select it at once. A claim is one such
 * use, and a session has one list of them for all its players. A socket that has just caught a
 * thing is reserved for it, since the game needs a moment to move the thing there.
 */
#pragma once

#include "nanoseconds.h"
#include "scene.h"

enum claim_kind {
    CLAIM_HOVER,
    CLAIM_SELECT,
};

struct claim {
    node_id id;
    enum claim_kind kind;
};

struct reservation {
    node_id socket;
    node_id thing;
    nanoseconds end;
};

/* All zeros is an empty list. */
struct claims {
    struct claim *list;
    size_t count;
    size_t capacity;
    struct reservation *reservations;
    size_t reservation_count;
    size_t reservation_capacity;
};

void claims_add(struct claims *claims, struct claim claim);
void claims_remove(struct claims *claims, struct claim claim); /* it must have been added */

/* True if the node, which has this state, allows one more claim of that kind. */
bool claims_have_room(const struct claims *claims, struct claim claim,
                      const struct node_state *state);

void claims_reserve(struct claims *claims, node_id socket, node_id thing, nanoseconds now);

/* Returns the thing for which the socket is reserved, or 0. */
node_id claims_find_reservation(const struct claims *claims, node_id socket, nanoseconds now);

void claims_finish(struct claims *claims);

#include "claims.h"

#include <assert.h>

#include "alloc.h"

static const nanoseconds RESERVATION_TIME = 500 * MILLISECOND;

static bool is_same(struct claim a, struct claim b)
{
    return a.id == b.id && a.kind == b.kind;
}

void claims_add(struct claims *claims, struct claim claim)
{
    claims->list = array_reserve(claims->list, &claims->capacity, claims->count + 1, sizeof claim);
    claims->list[claims->count++] = claim;
}

void claims_remove(struct claims *claims, struct claim claim)
{
    size_t index = 0;
    while (index < claims->count && !is_same(claims->list[index], claim))
        index++;
    assert(index < claims->count);
    claims->list[index] = claims->list[--claims->count];
}

bool claims_have_room(const struct claims *claims, struct claim claim,
                      const struct node_state *state)
{
    uint32_t room = claim.kind == CLAIM_HOVER ? state->max_hover : state->max_select;
    if (state->role == ROLE_CLIMB)
        return room > 0; /* any number of hands can hang from one ladder */
    for (size_t i = 0; i < claims->count && room > 0; i++) {
        if (room > claims->count - i)
            return true; /* the rest of the list could not fill it */
        if (is_same(claims->list[i], claim))
            room--;
    }
    return room > 0;
}

void claims_reserve(struct claims *claims, node_id socket, node_id thing, nanoseconds now)
{
    size_t index = 0;
    while (index < claims->reservation_count && claims->reservations[index].end > now &&
           claims->reservations[index].socket != socket)
        index++;
    if (index == claims->reservation_count) {
        claims->reservation_count++;
        claims->reservations = array_reserve(claims->reservations, &claims->reservation_capacity,
                                             claims->reservation_count, sizeof(struct reservation));
    }
    claims->reservations[index] = (struct reservation){socket, thing, now + RESERVATION_TIME};
}

node_id claims_find_reservation(const struct claims *claims, node_id socket, nanoseconds now)
{
    for (size_t i = 0; i < claims->reservation_count; i++) {
        const struct reservation *reservation = &claims->reservations[i];
        if (reservation->socket == socket && reservation->end > now)
            return reservation->thing;
    }
    return 0;
}

void claims_finish(struct claims *claims)
{
    free(claims->list);
    free(claims->reservations);
}

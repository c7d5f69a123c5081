/* A set of a session's players. */
#pragma once

#include <stdint.h>

/* A bit for each player. Mostly there is one or none; two players may share a keyboard. */
typedef uint64_t player_set;

/* Players count from 1, and 0 gives the empty set. */
static inline player_set only_player(int player)
{
    if (player == 0)
        return 0;
    return (player_set)1 << (player - 1);
}

/* Returns 0 for nobody. */
static inline int first_player(player_set players)
{
    return __builtin_ffsll((long long)players);
}

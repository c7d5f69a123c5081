/* Decides which of a session's players has which device. */
#pragma once

#include "device_rule.h"

enum assign_mode {
    ASSIGN_AUTO,
    ASSIGN_JOIN,
    ASSIGN_MANUAL,
    ASSIGN_SPREAD, /* as ASSIGN_AUTO, but keyboard and mouse go to a player who has no pad */
};

/* A bit for each player. Mostly there is one or none; two players may share a keyboard. */
typedef uint64_t player_set;

static inline player_set only_player(int player)
{
    return player ? (player_set)1 << (player - 1) : 0;
}

/* Returns 0 for nobody. */
static inline int first_player(player_set players)
{
    return __builtin_ffsll((long long)players);
}

struct placement {
    struct device *device;
    const struct device_rule *rule; /* NULL if the user has none for it */
    player_set players;
    bool chosen;                 /* by a pin or on request, so no rule moves it */
    bool assigned;               /* by the game itself */
    const struct device *leader; /* of an add-on, which follows it unless it is chosen; or NULL */
    nanoseconds echo_ends;       /* until when a twin's press is the one that made it join */
    bool is_idle; /* it is only plugged in so far, and gives way to a pad that is used */

    /* See copies.h. */
    const struct device *original; /* which this one repeats; else NULL */
    struct pad_use {
        bool has_begun;
        nanoseconds last;
        bool has_pressed;
        nanoseconds first_press;
        /* Each of these counts presses in a row. */
        unsigned presses_alone;
        unsigned presses_shared;
        unsigned presses_missed; /* of its original, which it has not repeated */
    } use;
};

/* Devices that are away, and where they go when they return. All zeros is an empty list. */
struct absent_list {
    struct absent_device *devices;
    size_t count;
    size_t capacity;
};

/* What is remembered of a device's placement. */
struct former_place {
    player_set players;
    bool chosen;
    bool overrides; /* not even a pin comes first */
    bool is_idle;
    bool is_used_pad; /* its player is waiting for it */
};

/* A full list forgets its oldest. */
void absent_list_add(struct absent_list *list, const char *id, struct former_place place);
void absent_list_finish(struct absent_list *list);

/* Set the first two members and leave the rest zero. */
struct assignment {
    enum assign_mode mode;
    int player_count;
    struct placement *placements; /* of every device that the session hears, oldest first */
    size_t count;
    size_t capacity;
    struct absent_list absent;
};

/* Placements move when a device is added or removed. */
struct placement *assignment_add(struct assignment *assignment, struct device *device,
                                 const struct device_rule *rule);

/* Expects those devices, in as far as the session has their players. */
void assignment_expect(struct assignment *assignment, const struct absent_list *devices);
void assignment_remove(struct assignment *assignment, struct placement *placement);

/* Returns NULL for a device that the session does not hear. */
struct placement *assignment_find(const struct assignment *assignment, const struct device *device);

/* Whether the rule pins its device here. A pin to a player that the game lacks does not count. */
bool assignment_pins(const struct assignment *assignment, const struct device_rule *rule,
                     player_set *out_players);

/* Returns where the mode would put a device that has no player. */
player_set assignment_by_mode(const struct assignment *assignment, const struct device *device);

/* True if `other` must leave, since `pad` is pinned to its player or is used while it is idle. */
bool assignment_displaces(const struct assignment *assignment, const struct placement *pad,
                          const struct placement *other);

/* Returns the players who have a pad that would give way. */
player_set assignment_idle_slots(const struct assignment *assignment);

/* Returns the player of an idle pad that has just been picked up, or 0 to leave it where it is. */
player_set assignment_slot_in_turn(const struct assignment *assignment,
                                   const struct placement *pad);

/* Under ASSIGN_SPREAD, returns the player of a keyboard that is typed on, or 0 likewise. */
player_set assignment_slot_for_desk(const struct assignment *assignment,
                                    const struct placement *keyboard);

/* Returns whom a device without a player joins by a press. */
player_set assignment_slot_to_join(const struct assignment *assignment,
                                   const struct placement *placement);

/* Whether a device without a player comes along when the other one joins. */
bool placement_follows(const struct placement *placement, const struct device *other);

void assignment_finish(struct assignment *assignment);

/*
 * Decides which of a session's players has which device. A player's number is called a slot, and a
 * device's entry in a session is its placement. "Pad" here means any device that stands for a
 * player by itself, so a joystick or a wheel is one too. A pin is a line in which the user gives a
 * device to certain players.
 */
#pragma once

#include "absent_list.h"
#include "device_rule.h"

enum assign_mode {
    ASSIGN_AUTO,   /* each pad gets a free slot as it arrives */
    ASSIGN_JOIN,   /* a device gets a slot when one of its buttons is pressed */
    ASSIGN_MANUAL, /* the game assigns the devices */
    ASSIGN_SPREAD, /* as ASSIGN_AUTO, but keyboard and mouse go to a player who has no pad */
};

/* Where one device is in one session. */
struct placement {
    struct device *device;
    const struct device_rule *rule; /* NULL if the user has none for it */
    player_set players;
    bool chosen;                 /* by a pin or on request, so no rule moves it */
    bool assigned;               /* by the game itself */
    const struct device *leader; /* of an add-on, which follows it unless it is chosen; or NULL */
    nanoseconds echo_ends;       /* until then, a press on this twin repeats the one that joined */
    /* The same hardware as a device that the session does not hear: see pad_match.h. Or NULL. */
    const struct device *other_half;
    bool is_idle; /* it is only plugged in so far, and gives way to a pad that is used */

    /* What tells whether it is a copy of another pad: see copies.h. */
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

/* Set the first two members and leave the rest zero. */
struct assignment {
    enum assign_mode mode;
    int player_count;
    struct placement *placements; /* of every device that the session hears, oldest first */
    size_t count;
    size_t capacity;
    struct absent_list absent;

    /* These are for an emulation, whose game has no say in who plays. */
    bool spreads_by_bound_keys; /* other keys do not move the keyboard */
    bool grows;                 /* the game has only as many players as have played */
    player_set desk_slot;       /* the keyboard's own, which no pad takes; or 0 */
};

/* Placements move when a device is added or removed. */
struct placement *assignment_add(struct assignment *assignment, struct device *device,
                                 const struct device_rule *rule);

/* Remembers those devices as absent, leaving out any players that the session lacks. */
void assignment_expect(struct assignment *assignment, const struct absent_list *devices);
void assignment_remove(struct assignment *assignment, struct placement *placement);

/*
 * Has a device that is about to be added go where another one is, or was. Returns true if that one
 * had been played with.
 */
bool assignment_hand_over(struct assignment *assignment, const struct device *from,
                          const struct device *to);

/* Forgets where a device that is away has been. */
void assignment_forget(struct assignment *assignment, const struct device *device);

/* Returns NULL for a device that the session does not hear. */
struct placement *assignment_find(const struct assignment *assignment, const struct device *device);

/*
 * True if the rule pins its device in this session, and only then sets the players. A pin to a
 * player that the game lacks does not count. The rule may be NULL.
 */
bool assignment_pins(const struct assignment *assignment, const struct device_rule *rule,
                     player_set *out_players);

/* Returns where the mode would put a device that has no player. */
player_set assignment_by_mode(const struct assignment *assignment, const struct device *device);

/* True if `other` must leave, since `pad` is pinned to its player or is used while it is idle. */
bool assignment_displaces(const struct assignment *assignment, const struct placement *pad,
                          const struct placement *other);

/* Returns the players who have an idle pad, which would give way to one that is used. */
player_set assignment_idle_slots(const struct assignment *assignment);

/* Returns the player of an idle pad that has just been picked up, or 0 to leave it where it is. */
player_set assignment_slot_in_turn(const struct assignment *assignment,
                                   const struct placement *pad);

/* Under ASSIGN_SPREAD, returns the player of a keyboard that is typed on, or 0 likewise. */
player_set assignment_slot_for_desk(const struct assignment *assignment,
                                    const struct placement *keyboard);

/* Returns the slot that a press gives to a device without a player, or 0 if it cannot join. */
player_set assignment_slot_to_join(const struct assignment *assignment,
                                   const struct placement *placement);

/* True if the device has no player and joins when the other does, as a mouse with a keyboard. */
bool placement_follows(const struct placement *placement, const struct device *other);

void assignment_finish(struct assignment *assignment);

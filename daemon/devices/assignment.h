/* Decides which of a session's players has which device. Player 0 is nobody. */
#pragma once

#include "device.h"

enum assign_mode {
    ASSIGN_AUTO,
    ASSIGN_JOIN,
    ASSIGN_MANUAL,
};

struct placement {
    struct device *device;
    int player;
    bool chosen; /* on request, so no rule moves it */
};

/* Set the first two members and leave the rest zero. */
struct assignment {
    enum assign_mode mode;
    int player_count;
    struct placement *placements; /* of every device that the session hears, oldest first */
    size_t count;
    size_t capacity;
    struct absent_device *absent;
    size_t absent_count;
    size_t absent_capacity;
};

/* Placements move when a device is added or removed. */
struct placement *assignment_add(struct assignment *assignment, struct device *device);
void assignment_remove(struct assignment *assignment, struct placement *placement);

/* Returns NULL for a device that the session does not hear. */
struct placement *assignment_find(const struct assignment *assignment, const struct device *device);

/* Returns the player that a device without one joins by a press, or 0. */
int assignment_slot_to_join(const struct assignment *assignment, const struct placement *placement);

/* Whether a device without a player comes along when the other one joins. */
bool placement_follows(const struct placement *placement, const struct device *other);

void assignment_finish(struct assignment *assignment);

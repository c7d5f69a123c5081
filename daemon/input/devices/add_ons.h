/*
 * An add-on is a device that is played together with another one, its leader: a set of pedals or a
 * shifter with a wheel, or rudder pedals with a stick. It takes no slot of its own, and goes to the
 * player of its leader. The hardware does not say which leader that is, so they are paired in the
 * order in which they arrive.
 */
#pragma once

#include "assignment.h"

/*
 * Pairs an add-on with the first leader that has none like it, and gives it that leader's players.
 * Does nothing if there is no such leader, or if the device is no add-on.
 */
void add_on_find_leader(const struct assignment *assignment, struct placement *add_on);

/* Gives a new leader the add-ons that have none. Those that its player has come first. */
void add_ons_gather(struct assignment *assignment, const struct placement *leader);

/* Frees the add-ons of a leader that is leaving. They stay with its player. */
void add_ons_leave(struct assignment *assignment, const struct device *leader);

/* Which wheel a set of pedals or a shifter belongs to. Nothing but the order says so. */
#pragma once

#include "assignment.h"

/* Gives an add-on to the first leader that has none like it, and its players; else leaves it. */
void add_on_find_leader(const struct assignment *assignment, struct placement *add_on);

/* Gives a leader that has arrived the add-ons that have none, first those that its player has. */
void add_ons_gather(struct assignment *assignment, const struct placement *leader);

/* Those of a leader that is leaving stay with its player. */
void add_ons_leave(struct assignment *assignment, const struct device *leader);

/*
 * Virtual pads that repeat another pad. Steam makes one for each pad that it finds, and so do some
 * remappers, without silencing the original. A copy gives itself away by being used at the same
 * moment. It then has no player, so that one press counts once.
 */
#pragma once

#include "assignment.h"

/* Call for each report in which the pad is used on purpose, before the functions below. */
void copies_note_use(struct assignment *assignment, struct placement *pad, nanoseconds now);

/* Returns the pad that this one has just repeated, or NULL. */
struct placement *copies_find_original(const struct assignment *assignment,
                                       const struct placement *pad, nanoseconds now);

/* Returns the pad of Steam's whose first report was read before this one's, or NULL. */
struct placement *copies_find_early_copy(const struct assignment *assignment,
                                         const struct placement *pad, nanoseconds now);

/* Makes it a copy of the original, or with NULL a pad of its own. The caller moves it. */
void copies_pair(struct placement *copy, const struct device *original);

/* The copies of a pad that is leaving play by themselves from their next press. */
void copies_release(struct assignment *assignment, const struct device *original);

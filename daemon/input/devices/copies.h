/*
 * A copy is a virtual pad that repeats whatever is done on another pad, its original. Steam makes
 * one for each pad that it finds, and so do some remappers, without silencing the original. We
 * recognise a copy by its being used at the same moment as the original. It then has no player, so
 * that one press counts once.
 *
 *     a pad of its own  -- its first use, or four presses in a row, are shared -->  a copy
 *     a pad of its own  <-- either of the two is pressed three times by itself --   a copy
 */
#pragma once

#include "assignment.h"

/* Two pads of which the second repeats the first. Both are NULL where there is no such pair. */
struct pad_pair {
    struct placement *original;
    struct placement *copy;
};

/*
 * Call for each report in which the pad is used on purpose. It ends pairs that have proved wrong,
 * and returns a new one that this report reveals. The pad may be either half of that.
 */
struct pad_pair copies_note_use(struct assignment *assignment, struct placement *pad,
                                nanoseconds now);

/* Makes it a copy of the original, or with NULL a pad of its own. The caller moves it. */
void copies_pair(struct placement *copy, const struct device *original);

/* The copies of a pad that is leaving play by themselves from their next press. */
void copies_release(struct assignment *assignment, const struct device *original);

/* True if the first device is holding the input that the second has just been used by. */
bool copies_hold_same_input(const struct device *holder, const struct device *used);

/*
 * Tells what a hand means to do. It does one thing at a time, so that the pinch which opens a menu
 * selects nothing, and the finger that curls to teleport grabs nothing.
 *
 *     PINCH <--> NONE <--> GRAB       A pinch can also tighten to a grab, and loosen again.
 *                 | ^
 *                 | +--- DONE <--+    DONE waits for the hand to open.
 *                 |              |
 *                 +--> MENU, STICK or TELEPORT
 *
 * A teleport that is called off goes straight back to NONE.
 */
#pragma once

#include "hand_measures.h"
#include "nanoseconds.h"

enum intent {
    INTENT_NONE,
    INTENT_PINCH,
    INTENT_GRAB,
    INTENT_MENU,
    INTENT_STICK,
    INTENT_TELEPORT,
    INTENT_DONE,
};

/* Metres between two fingertips at which they count as touching. */
#define TIPS_TOUCH 0.015

/* The longest gap in tracking that a pinch, a fist or a hold outlasts. */
#define LONGEST_GAP (300 * MILLISECOND)

/* All zeros is a hand that does nothing. */
struct hand_intent {
    enum intent current;
    enum intent awaited; /* whose shape the hand has had since the time below, but not for long */
    nanoseconds awaited_since;
    enum intent before_gap; /* the pinch or grab with which the hand went out of sight, if any */
    nanoseconds lost_since;
    bool is_pointing;
    bool faces_head;
};

/* With `at_once`, a shape counts without being held for a while. */
void hand_intent_follow(struct hand_intent *intent, const struct hand_measures *measures,
                        nanoseconds now, bool at_once);

/* True if all four fingers are closing together, so that tips which meet are no pinch. */
bool hand_is_closing_to_fist(const struct hand_measures *measures);

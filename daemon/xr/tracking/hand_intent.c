#include "hand_intent.h"

/* Every condition is written so that NAN, for a joint that is lost, makes it false. */

/* Metres between two fingertips. */
static const double TIPS_PART = 0.030;
static const double TIPS_CLEAR = 0.040;

/* Curls. An index finger is about half curled in a pinch, and fully in a fist. */
static const double STRAIGHT = 0.3;
static const double OPEN = 0.4;
static const double HALF_CURLED = 0.5;
static const double FOLDED = 0.6;
static const double CLOSED = 0.7;
static const double TIGHTEST_PINCH = 0.85;
static const double INDEX_LEAD = 0.15; /* by which it is straighter than the others in a pinch */

/* Degrees. Each pair is where something begins, and where it ends. */
static const double PALM_UP[2] = {45, 80};
static const double PALM_TO_HEAD[2] = {40, 55};
static const double IN_VIEW[2] = {55, 70};

/* A hand passes through these shapes on its way to others, so they have to be held. */
static const double HOLD_SECONDS[] = {[INTENT_STICK] = 0.1, [INTENT_TELEPORT] = 0.25};

/* True if the index finger reaches for the thumb while the other three are curled. */
static bool index_stands_out(const struct hand_measures *hand)
{
    double index = hand->curls[1];
    return index < TIGHTEST_PINCH && hand->outer_curl - index > INDEX_LEAD &&
           hand->index_gap < TIPS_CLEAR;
}

bool hand_is_closing_to_fist(const struct hand_measures *measures)
{
    return measures->least_curl > HALF_CURLED && !index_stands_out(measures);
}

static bool is_fist(const struct hand_measures *hand)
{
    return hand->least_curl >= CLOSED && !index_stands_out(hand);
}

static bool is_pinch(const struct hand_measures *hand)
{
    return hand->index_gap <= TIPS_TOUCH && !hand_is_closing_to_fist(hand);
}

static bool is_pointing(const struct hand_measures *hand, bool was_pointing)
{
    if (was_pointing)
        return hand->curls[1] < OPEN && hand->outer_curl > HALF_CURLED &&
               hand->index_gap > TIPS_PART;
    return hand->curls[1] < STRAIGHT && hand->outer_curl > FOLDED && hand->index_gap > TIPS_CLEAR;
}

/* Returns which of the shapes that have to be held the hand has, if any. */
static enum intent held_shape(const struct hand_intent *intent, const struct hand_measures *hand)
{
    if (intent->is_pointing && hand->curls[0] < HALF_CURLED && hand->palm_roll < PALM_UP[0])
        return INTENT_TELEPORT;
    if (hand->has_place && hand->middle_gap <= TIPS_TOUCH && hand->index_gap > TIPS_PART &&
        hand->curls[2] < TIGHTEST_PINCH)
        return INTENT_STICK;
    return INTENT_NONE;
}

static enum intent after_none(const struct hand_intent *intent, const struct hand_measures *hand,
                              bool is_held)
{
    if (is_fist(hand))
        return INTENT_GRAB;
    if (is_pinch(hand))
        return intent->faces_head ? INTENT_MENU : INTENT_PINCH;
    return is_held ? intent->awaited : INTENT_NONE;
}

static enum intent after_pinch(const struct hand_measures *hand)
{
    if (is_fist(hand))
        return INTENT_GRAB;
    return hand->index_gap < TIPS_PART ? INTENT_PINCH : INTENT_NONE;
}

static enum intent after_grab(const struct hand_measures *hand)
{
    if (is_pinch(hand) && hand->curls[1] < CLOSED)
        return INTENT_PINCH;
    return hand->least_curl > HALF_CURLED ? INTENT_GRAB : INTENT_NONE;
}

static enum intent after_teleport(const struct hand_measures *hand)
{
    if (hand->curls[1] > FOLDED || hand->index_gap < TIPS_PART)
        return INTENT_DONE;
    if (hand->outer_curl > OPEN && hand->palm_roll < PALM_UP[1] && !isnan(hand->curls[1]))
        return INTENT_TELEPORT;
    return INTENT_NONE;
}

static enum intent done_until_open(const struct hand_measures *hand)
{
    if (hand->least_curl > OPEN || hand->index_gap < TIPS_CLEAR)
        return INTENT_DONE;
    return INTENT_NONE;
}

static enum intent next_intent(const struct hand_intent *intent, const struct hand_measures *hand,
                               bool is_held)
{
    switch (intent->current) {
    case INTENT_PINCH:
        return after_pinch(hand);
    case INTENT_GRAB:
        return after_grab(hand);
    case INTENT_MENU:
        if (hand->index_gap < TIPS_PART)
            return INTENT_MENU;
        return done_until_open(hand);
    case INTENT_STICK:
        if (hand->has_place && hand->middle_gap < TIPS_PART)
            return INTENT_STICK;
        return done_until_open(hand);
    case INTENT_TELEPORT:
        return after_teleport(hand);
    case INTENT_DONE:
        return done_until_open(hand);
    default:
        return after_none(intent, hand, is_held);
    }
}

/*
 * A closed hand that is soon found again goes on as it was. Judged anew, it would have to close as
 * tightly as at first, and a pinch that had turned to the face would open the menu.
 */
static void bridge_gap(struct hand_intent *intent, const struct hand_measures *hand,
                       nanoseconds now)
{
    bool is_seen = !isnan(hand->index_gap) || !isnan(hand->least_curl);
    if (is_seen) {
        if (intent->before_gap != INTENT_NONE && now - intent->lost_since <= LONGEST_GAP)
            intent->current = intent->before_gap;
        intent->before_gap = INTENT_NONE;
    } else if (intent->current == INTENT_PINCH || intent->current == INTENT_GRAB) {
        intent->before_gap = intent->current;
        intent->lost_since = now;
    }
}

void hand_intent_follow(struct hand_intent *intent, const struct hand_measures *measures,
                        nanoseconds now, bool at_once)
{
    bridge_gap(intent, measures, now);
    intent->is_pointing = is_pointing(measures, intent->is_pointing);
    intent->faces_head = measures->palm_from_head < PALM_TO_HEAD[intent->faces_head] &&
                         measures->from_view < IN_VIEW[intent->faces_head];

    enum intent shape = held_shape(intent, measures);
    if (shape != intent->awaited || intent->current != INTENT_NONE) {
        intent->awaited = shape;
        intent->awaited_since = now;
    }
    bool is_held = at_once || to_seconds(now - intent->awaited_since) >= HOLD_SECONDS[shape];
    intent->current = next_intent(intent, measures, is_held);
}

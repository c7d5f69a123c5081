#include "copies.h"

#include <assert.h>
#include <math.h>

enum {
    PRESSES_TO_PAIR = 4,
    PRESSES_TO_PART = 3,
};

/* A copy follows within milliseconds. The longer delay allows for a machine that is busy. */
static const nanoseconds SHORT_DELAY = 50 * MILLISECOND;
static const nanoseconds LONG_DELAY = 500 * MILLISECOND;

/* Steam's curves and dead zones can take its stick past our threshold before the real one. */
static const double SLIGHT_PUSH = 0.1;

bool copies_hold_same_input(const struct device *holder, const struct device *used)
{
    assert(holder && used);
    if (holder->device_class != used->device_class)
        return false;
    double held = holder->inputs[used->used_input].value.numbers[0];
    return fabs(held) >= SLIGHT_PUSH && held * used->inputs[used->used_input].value.numbers[0] > 0;
}

static bool was_used_within(const struct placement *pad, nanoseconds delay, nanoseconds now)
{
    return pad->use.has_begun && now - pad->use.last <= delay;
}

static bool used_same_input(const struct placement *a, const struct placement *b)
{
    return a->device->device_class == b->device->device_class &&
           a->device->used_input == b->device->used_input;
}

/* Steam may put a button elsewhere, so any other input counts if it comes at once. */
static bool loosely_shares_use(const struct placement *earlier, const struct placement *pad,
                               nanoseconds now)
{
    if (used_same_input(earlier, pad) && was_used_within(earlier, LONG_DELAY, now))
        return true;
    return was_used_within(earlier, SHORT_DELAY, now) ||
           copies_hold_same_input(earlier->device, pad->device);
}

/* Steam repeats any other pad. Other virtual pads repeat only hardware. */
static bool can_repeat(enum device_origin copy, enum device_origin original)
{
    if (copy == ORIGIN_STEAM)
        return original == ORIGIN_HARDWARE || original == ORIGIN_VIRTUAL;
    return copy == ORIGIN_VIRTUAL && original == ORIGIN_HARDWARE;
}

/* True if the two might be a pair. A pad has at most one copy of Steam's, and one other. */
static bool could_pair(const struct assignment *assignment, const struct placement *original,
                       const struct placement *copy)
{
    if (!can_repeat(copy->device->origin, original->device->origin))
        return false;
    if (copy->chosen || copy->original || original->original)
        return false;
    if (device_group_of(original->device) != GROUP_NONE ||
        device_group_of(copy->device) != GROUP_NONE)
        return false;
    /* The user may have sent a pad away so that its copy can play. */
    if (original->chosen && !original->players)
        return false;
    for (size_t i = 0; i < assignment->count; i++) {
        const struct placement *other = &assignment->placements[i];
        if (other->original == copy->device)
            return false;
        if (other->original == original->device && other->device->origin == copy->device->origin)
            return false;
    }
    return true;
}

/* Steam's pad may move by its gyro long before a button shows whose copy it is. */
static bool is_new(const struct placement *pad, nanoseconds now)
{
    return pad->is_idle || !pad->use.has_pressed || now - pad->use.first_press <= SHORT_DELAY;
}

/* Counts towards PRESSES_TO_PAIR. Steam's pad and the other have each just been pressed. */
static bool has_shared_enough(struct placement *copy, const struct placement *original)
{
    if (!used_same_input(original, copy))
        return false;
    copy->use.presses_alone = 0;
    return ++copy->use.presses_shared >= PRESSES_TO_PAIR;
}

/*
 * True if this use shows the pad to be a copy. A virtual pad that is not Steam's may belong to a
 * friend who plays over the network, so it takes stronger evidence.
 */
static bool repeats(struct placement *copy, const struct placement *original, nanoseconds now)
{
    bool is_at_once = was_used_within(original, SHORT_DELAY, now);
    if (copy->device->origin != ORIGIN_STEAM)
        return copy->is_idle && is_at_once &&
               copies_hold_same_input(original->device, copy->device);
    if (is_new(copy, now))
        return loosely_shares_use(original, copy, now);
    return is_at_once && copy->device->pressed && has_shared_enough(copy, original);
}

/* Of two reports that wait together, the copy's may be read first. */
static bool was_repeated_early(const struct placement *original, struct placement *copy,
                               nanoseconds now)
{
    if (copy->device->origin != ORIGIN_STEAM || copy->is_idle)
        return false;
    bool has_just_begun = !copy->use.has_pressed || now - copy->use.first_press <= LONG_DELAY;
    if (original->is_idle && has_just_begun)
        return loosely_shares_use(copy, original, now);
    return original->device->pressed && copy->use.presses_alone > 0 &&
           was_used_within(copy, SHORT_DELAY, now) && has_shared_enough(copy, original);
}

static struct pad_pair find_pair(const struct assignment *assignment, struct placement *pad,
                                 nanoseconds now)
{
    for (size_t i = 0; i < assignment->count; i++) {
        struct placement *other = &assignment->placements[i];
        if (could_pair(assignment, other, pad) && repeats(pad, other, now))
            return (struct pad_pair){other, pad};
        if (could_pair(assignment, pad, other) && was_repeated_early(pad, other, now))
            return (struct pad_pair){pad, other};
    }
    return (struct pad_pair){0};
}

/* A press counts as alone until the other pad is found to share it. */
static void count_press(struct placement *pad, nanoseconds now)
{
    if (!pad->use.has_pressed)
        pad->use.first_press = now;
    pad->use.has_pressed = true;
    if (pad->use.presses_alone > 0)
        pad->use.presses_shared = 0;
    pad->use.presses_alone++;
}

/* Ends the pair once either pad has been pressed often enough without the other. */
static void check_pair(struct placement *original, struct placement *copy,
                       const struct placement *pressed, nanoseconds now)
{
    const struct placement *other = pressed == copy ? original : copy;
    if (pressed == original)
        copy->use.presses_missed++;
    if (was_used_within(other, SHORT_DELAY, now) ||
        copies_hold_same_input(other->device, pressed->device)) {
        copy->use.presses_alone = 0;
        copy->use.presses_missed = 0;
    }
    /* The copy has yet to repeat the original's latest press, so that one does not count. */
    if (copy->use.presses_alone >= PRESSES_TO_PART || copy->use.presses_missed > PRESSES_TO_PART)
        copies_pair(copy, NULL);
}

static void check_pairs_of(struct assignment *assignment, struct placement *pad, nanoseconds now)
{
    for (size_t i = 0; i < assignment->count; i++) {
        struct placement *other = &assignment->placements[i];
        if (pad->original == other->device)
            check_pair(other, pad, pad, now);
        else if (other->original == pad->device)
            check_pair(pad, other, pad, now);
    }
}

struct pad_pair copies_note_use(struct assignment *assignment, struct placement *pad,
                                nanoseconds now)
{
    bool was_copy = pad->original != NULL;
    pad->use.has_begun = true;
    pad->use.last = now;
    if (pad->chosen)
        pad->original = NULL;
    if (pad->device->pressed) {
        count_press(pad, now);
        check_pairs_of(assignment, pad, now);
    }
    if (was_copy)
        return (struct pad_pair){0};
    return find_pair(assignment, pad, now);
}

void copies_pair(struct placement *copy, const struct device *original)
{
    copy->original = original;
    copy->is_idle = true;
    copy->use.presses_alone = 0;
    copy->use.presses_shared = 0;
    copy->use.presses_missed = 0;
}

void copies_release(struct assignment *assignment, const struct device *original)
{
    for (size_t i = 0; i < assignment->count; i++) {
        if (assignment->placements[i].original == original)
            copies_pair(&assignment->placements[i], NULL);
    }
}

#include "copies.h"

enum {
    MOST_PRESSES_ALONE = 2, /* in a row, after which a copy is taken for somebody's own pad */
};

/* The first is generous, since a copy that is missed plays on as a second player. */
static const nanoseconds FIRST_DELAY = 500 * MILLISECOND;
static const nanoseconds LATER_DELAY = 200 * MILLISECOND;
static const nanoseconds REMAPPER_DELAY = 50 * MILLISECOND;

static struct placement *find_copy_of(const struct assignment *assignment,
                                      const struct device *original)
{
    for (size_t i = 0; i < assignment->count; i++) {
        if (assignment->placements[i].original == original)
            return &assignment->placements[i];
    }
    return NULL;
}

static bool was_used_within(const struct placement *pad, nanoseconds delay, nanoseconds now)
{
    return pad->use_count > 0 && now - pad->last_use <= delay;
}

static bool holds_same_input(const struct device *original, const struct device *copy)
{
    return original->device_class == copy->device_class &&
           device_is_pushing(original, copy->used_input);
}

/* Steam may put a button elsewhere, and has a dead zone of its own. */
static bool may_have_caused(const struct placement *original, const struct placement *copy,
                            nanoseconds delay, nanoseconds now)
{
    return was_used_within(original, delay, now) ||
           holds_same_input(original->device, copy->device);
}

void copies_note_use(struct assignment *assignment, struct placement *pad, nanoseconds now)
{
    pad->last_use = now;
    pad->use_count++;
    struct placement *copy = find_copy_of(assignment, pad->device);
    if (copy && was_used_within(copy, LATER_DELAY, now))
        copy->presses_alone = 0;
    if (!pad->original)
        return;
    if (may_have_caused(assignment_find(assignment, pad->original), pad, LATER_DELAY, now))
        pad->presses_alone = 0;
    else
        pad->presses_alone++;
    if (pad->chosen || pad->presses_alone > MOST_PRESSES_ALONE)
        copies_pair(pad, NULL);
}

/* Any other virtual pad may be a friend's who plays over the network, so it takes more to tell. */
static bool repeats(const struct placement *copy, const struct placement *original, nanoseconds now)
{
    if (copy->device->origin == ORIGIN_STEAM)
        return original->device->origin != ORIGIN_STEAM &&
               may_have_caused(original, copy, FIRST_DELAY, now);
    return copy->device->origin == ORIGIN_VIRTUAL && original->device->origin == ORIGIN_HARDWARE &&
           was_used_within(original, REMAPPER_DELAY, now) &&
           holds_same_input(original->device, copy->device);
}

static bool can_be_original(const struct assignment *assignment, const struct placement *pad)
{
    return device_group_of(pad->device) == GROUP_NONE && pad->device->origin != ORIGIN_CHOSEN &&
           !pad->original && !find_copy_of(assignment, pad->device);
}

/* An original without a player has been sent away, perhaps so that its copy can play. */
struct placement *copies_find_original(const struct assignment *assignment,
                                       const struct placement *pad, nanoseconds now)
{
    for (size_t i = 0; !pad->chosen && i < assignment->count; i++) {
        struct placement *other = &assignment->placements[i];
        if (other != pad && other->players && !other->is_idle &&
            can_be_original(assignment, other) && repeats(pad, other, now))
            return other;
    }
    return NULL;
}

struct placement *copies_find_early_copy(const struct assignment *assignment,
                                         const struct placement *pad, nanoseconds now)
{
    bool is_sent_away = pad->chosen && !pad->players;
    if (pad->device->origin == ORIGIN_STEAM || is_sent_away || !can_be_original(assignment, pad))
        return NULL;
    for (size_t i = 0; i < assignment->count; i++) {
        struct placement *other = &assignment->placements[i];
        if (other->device->origin == ORIGIN_STEAM && other->players && !other->chosen &&
            other->use_count == 1 && was_used_within(other, FIRST_DELAY, now))
            return other;
    }
    return NULL;
}

void copies_pair(struct placement *copy, const struct device *original)
{
    copy->original = original;
    copy->presses_alone = 0;
    copy->is_idle = true;
}

void copies_release(struct assignment *assignment, const struct device *original)
{
    struct placement *copy = find_copy_of(assignment, original);
    if (copy)
        copies_pair(copy, NULL);
}

#include "missed_steps.h"

#include <assert.h>

#include "alloc.h"
#include "avatar.h"
#include "grasping.h"

enum {
    MAX_MISSED_STEPS = 256 /* later ones merge into the last, so that making up stays short */
};

/* A step that only moves something merges with one that began less than this before it. */
static const nanoseconds SHORTEST_STEP = 4 * MILLISECOND;

struct missed_step {
    size_t first_change; /* its index in the list of changes */
    nanoseconds start;   /* of the first of the steps that have merged into this one */
    nanoseconds time;    /* of the last of them */
    bool has_edge;       /* a button has gone down or up, or the inputs were interrupted */
    bool interrupted;
    bool resting;
};

struct missed_change {
    path_id id;
    union value before;
    union value after;
};

static bool can_drive_an_avatar(const struct path *path)
{
    if (path->kind != PATH_INPUT && path->kind != PATH_ACTION)
        return false;
    if (path->fleeting || value_is_delta(path->type) || value_has_memory(path->type))
        return false;
    return path_changed(path);
}

static bool has_edge(const struct path_tree *tree)
{
    for (size_t i = 0; i < tree->written_count; i++) {
        const struct path *path = &tree->paths[tree->written[i]];
        if (path->type == VALUE_BUTTON && can_drive_an_avatar(path))
            return true;
    }
    return false;
}

static bool merges_with_last(const struct missed_steps *missed, nanoseconds now, bool stands_alone)
{
    if (missed->count == 0)
        return false;
    if (missed->count == MAX_MISSED_STEPS)
        return true;
    const struct missed_step *last = &missed->steps[missed->count - 1];
    return !stands_alone && !last->has_edge && now - last->start < SHORTEST_STEP;
}

static struct missed_step *step_for(struct missed_steps *missed, nanoseconds now, bool stands_alone)
{
    if (merges_with_last(missed, now, stands_alone))
        return &missed->steps[missed->count - 1];
    missed->steps =
        array_reserve(missed->steps, &missed->capacity, missed->count + 1, sizeof *missed->steps);
    missed->steps[missed->count] =
        (struct missed_step){.first_change = missed->change_count, .start = now};
    return &missed->steps[missed->count++];
}

static void note_change(struct missed_steps *missed, size_t first, path_id id,
                        const struct path *path)
{
    size_t i = first;
    while (i < missed->change_count && missed->changes[i].id != id)
        i++;
    if (i == missed->change_count) {
        missed->change_count++;
        missed->changes = array_reserve(missed->changes, &missed->change_capacity,
                                        missed->change_count, sizeof *missed->changes);
        missed->changes[i] = (struct missed_change){.id = id, .before = path->previous};
    }
    missed->changes[i].after = path->value;
}

void missed_steps_note(struct xr_player *xr)
{
    const struct path_tree *tree = &xr->player->tree;
    bool interrupted = xr->missed.interrupted;
    xr->missed.interrupted = false;
    bool edge = interrupted || has_edge(tree);
    struct missed_step *step = step_for(&xr->missed, xr->player->context->time, edge);
    step->time = xr->player->context->time;
    step->has_edge |= edge;
    step->interrupted |= interrupted;
    step->resting = xr->player->mounts.resting;
    for (size_t i = 0; i < tree->written_count; i++) {
        const struct path *path = &tree->paths[tree->written[i]];
        if (can_drive_an_avatar(path))
            note_change(&xr->missed, step->first_change, tree->written[i], path);
    }
}

/* The game has had these values already, so they are put in the tree without being written. */
void missed_steps_make_up(struct xr_player *xr)
{
    assert(xr->avatar && !xr->shared->scene_is_lent);
    struct missed_steps *missed = &xr->missed;
    struct path_tree *tree = &xr->player->tree;
    for (size_t i = missed->change_count; i-- > 0;)
        tree->paths[missed->changes[i].id].value = missed->changes[i].before;

    for (size_t index = 0; index < missed->count; index++) {
        const struct missed_step *step = &missed->steps[index];
        size_t end = missed->change_count;
        if (index + 1 < missed->count)
            end = missed->steps[index + 1].first_change;
        for (size_t i = step->first_change; i < end; i++)
            tree->paths[missed->changes[i].id].value = missed->changes[i].after;
        avatar_step(xr->avatar, step->time, step->interrupted, step->resting);
        if (xr->grasping && step->has_edge)
            grasping_step(xr);
    }
    missed->count = 0;
    missed->change_count = 0;
}

void missed_steps_finish(struct missed_steps *missed)
{
    free(missed->steps);
    free(missed->changes);
}

/*
 * A source is a path that drives an interactor or locomotion, such as a hand's pose or a "select"
 * action. These functions find sources by name, and read them.
 */
#pragma once

#include "actions.h"
#include "keys.h"
#include "pose_value.h"

/* The inputs of a left or right hand, whether it is bare or has a controller. */
struct hand_sources {
    path_id aim; /* these two are of either kind */
    path_id grip;
    path_id trigger;
    path_id bare_aim;
    path_id pinch;
    path_id fist;
    path_id index_curl;
    path_id outer_curls[3]; /* of the middle, ring and little fingers */
};

struct sources {
    path_id paths[SOURCE_KEY_COUNT]; /* PATH_NONE for one that it lacks */
    path_id cursor_active;
    path_id curl; /* of the finger whose tip pokes */
    enum hand_choice hand;
    struct hand_sources hands[HAND_RIGHT + 1]; /* PATH_NONE for a hand that it has no use for */
    bool is_gaze;
    bool borrows_hand; /* a gaze without a grip, which takes that of the hand that selects */
    bool has_tip;      /* a controller in its hand pokes */
};

/*
 * Unless its keys say otherwise, an interactor that aims with a hand gets that hand's grip,
 * fingertip and motor. Fails on a source that is unknown or of the wrong type, and if there is no
 * pose at all.
 */
bool sources_find(const struct keys *keys, struct path_tree *tree,
                  const struct action_list *actions, struct sources *out_sources,
                  struct failure *failure);

/* Takes a path or the name of an action, of one of two types. For "", it finds PATH_NONE. */
bool source_find(const char *key, const char *name, const enum value_type types[2],
                 struct path_tree *tree, const struct action_list *actions, path_id *out_path,
                 struct failure *failure);

/* These read PATH_NONE as at rest. */

/* Returns the value of an axis or a button, or that part of a pair. */
static inline float source_level(const struct path_tree *tree, path_id id, size_t part)
{
    if (id == PATH_NONE)
        return 0;
    if (tree->paths[id].type != VALUE_VEC2)
        part = 0;
    double level = tree->paths[id].value.numbers[part];
    return (float)fmax(fmin(level, 1000), -1000);
}

static inline bool source_is_down(const struct path_tree *tree, path_id id)
{
    return source_level(tree, id, 0) >= 0.5F;
}

/* Returns whether it is tracked, and leaves the pose alone if not. */
bool source_pose(const struct path_tree *tree, path_id id, struct pose *out_pose);

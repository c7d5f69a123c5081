/*
 * Each pose of /dev/spatial has a `time`, a `velocity` and an `angular_velocity` under it. Where
 * its supplier gives none, this works them out from the pose's last 50 ms. It does that only for a
 * pose of which one of the three is read or watched.
 */
#pragma once

#include "motion.h"
#include "path_tree.h"

enum {
    TRACKED_POSES = 6
};

/* One of the three paths. */
struct rate {
    path_id path;
    union value written; /* what this wrote last; any other value is a supplier's */
};

struct tracked_pose {
    path_id pose;
    path_id joints_time; /* of the hand on its side, or PATH_NONE */
    struct rate time;
    struct rate velocity;
    struct rate angular_velocity;
    struct motion motion;
    nanoseconds arrival; /* of the motion's last sample */
    bool is_moving;      /* by this estimate, which has to come to rest by itself */
};

struct pose_rates {
    struct tracked_pose poses[TRACKED_POSES];
};

struct rates_step {
    nanoseconds now;      /* on the clock that suppliers use */
    bool is_simulated;    /* so what devices supply is of other poses */
    bool is_after_remaps; /* the step is for the poses that are remapped, and else for the others */
};

/* The caller frees it. */
struct pose_rates *pose_rates_create(struct path_tree *tree);

void pose_rates_step(struct pose_rates *rates, struct path_tree *tree, struct rates_step step);

/* True if time alone can change something. */
bool pose_rates_need_ticks(const struct pose_rates *rates);

/* What XR keeps for each session and for each player, in their `stage_data`. */
#pragma once

#include "bare_hands.h"
#include "claims.h"
#include "controls.h"
#include "pose_rates.h"
#include "session.h"
#include "simulator.h"

struct xr_session {
    struct session *session;
    struct scene *scene;
    bool scene_is_lent; /* to a job, so nothing else may touch it */
    struct claims claims;
    struct controls *controls;

    /* These count from the session's start. */
    nanoseconds controls_due; /* NEVER while no control moves; controls need no focus */
    nanoseconds last_move;    /* of the scene */

    player_set headset_players; /* those who want a headset */
};

/* The steps that an avatar has missed while the scene was lent. All zeros is an empty list. */
struct missed_steps {
    struct missed_step *steps;
    size_t count;
    size_t capacity;
    struct missed_change *changes;
    size_t change_count;
    size_t change_capacity;
    bool interrupted; /* the step that is noted next */
};

struct xr_player {
    struct player *player;
    struct xr_session *shared;
    struct bare_hands bare_hands;
    struct pose_rates *rates; /* NULL until the player has poses */

    struct simulator *simulator; /* NULL unless the user has asked for it */
    bool has_simulated_inputs;   /* which it has yet to write */

    /* A player has these two only once something needs them, and so pays for neither. */
    struct avatar *avatar;
    struct grasping *grasping;

    struct missed_steps missed;
    struct grasp_library *grasps; /* on offer; NULL stands for the stock ones */
};

static inline struct xr_session *xr_session_of(const struct session *session)
{
    return session->context.stage_data;
}

static inline struct xr_player *xr_player_of(const struct player *player)
{
    return player->stage_data;
}

static inline struct xr_player *xr_player_at(const struct session *session, int number)
{
    return xr_player_of(session_player(session, number));
}

/*
 * A grip is the hold that a hand, a fingertip or a ray has on a handle. While it lasts, the hand's
 * movement changes the values of the handle's controls.
 */
#pragma once

#include "controls.h"
#include "leverage.h"

struct grip;

/* How a grip begins, in the scene's space. */
struct grip_start {
    enum contact contact;
    struct pose hand; /* of a ray: as far along it as the handle is */
    struct hit hit;
    struct hand_set holders;
};

/* Gives the role that a collider has for interactors. Returns false if they should ignore it. */
bool controls_role_of(struct controls *controls, node_id id, const struct node_state *state,
                      enum role *out_role);

enum poke_rule {
    POKE_BY_SIGHT, /* it is no handle, so its front is the side that the head sees */
    POKE_TAKEN,
    POKE_REFUSED,
};

/* A button's front is the side that it sinks away from. Other controls are pushed from any. */
enum poke_rule controls_judge_poke(struct controls *controls, const struct hit *hit, vec3s way);

/* Returns NULL if what was hit is no part of a control. A button is pressed by this. */
struct grip *grip_create(struct controls *controls, const struct grip_start *start,
                         nanoseconds now);

/* Lets go. Accepts NULL. */
void grip_destroy(struct grip *grip, nanoseconds now);

/* Returns false once one of its controls has gone or changed. The collider must still be there. */
bool grip_follow(struct grip *grip, struct pose hand, nanoseconds now);

/* Moves a handle's only control by that share of its range. */
void grip_nudge(struct grip *grip, double share, nanoseconds now);

/* Gives a point of the scene as if a button had stayed where the fingertip found it. */
vec3s grip_without_travel(const struct grip *grip, vec3s point);

/* Returns the type of its first control and gives the handle's pose. NULL if it has no control. */
const char *grip_describe(const struct grip *grip, struct pose *out_handle);

/* From a handle's pose to that of OpenXR's grip, for the hand that is on it; 0 is the left. */
struct pose grip_hand_offset(const struct grip *grip, int side);

/* A hand, a fingertip or a ray on a handle, and through that on its controls. */
#pragma once

#include "controls.h"
#include "leverage.h"

struct grip;

/* In the scene. */
struct grip_start {
    enum contact contact;
    struct pose hand; /* of a ray: as far along it as the handle is */
    struct hit hit;
    struct hand_set feelers;
};

/* The role that a collider has for interactors. Returns false if it is not there for them. */
bool controls_role_of(struct controls *controls, node_id id, const struct node_state *state,
                      enum role *out_role);

enum poke_rule {
    POKE_BY_SIGHT, /* it is no handle */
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

/* The type of its first control, and its handle. Returns NULL if it works none. */
const char *grip_describe(const struct grip *grip, struct pose *out_handle);

/* From a handle's pose to that of OpenXR's grip, for the hand that is on it; 0 is the left. */
struct pose grip_hand_offset(const struct grip *grip, int side);

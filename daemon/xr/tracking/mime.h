/* Makes the simulator's bare hand act out the gesture that its controls ask for. */
#pragma once

#include "skeleton.h"

/* Levels are from 0 to 1. */
struct mime_request {
    float pinch;
    float fist;
    float point;
    bool menu;
    bool teleport;
    vec2s stick;
};

/* All zeros is an open hand. */
struct mime {
    struct mime_request request;
    struct hand_shape shape;
    bool is_palm_up;   /* from the request to teleport until the pinch that ends it is complete */
    vec2s drag;        /* of the stick, once the tips have met */
    bool was_touching; /* when it was last posed; the two below are from when that began */
    struct pose drag_start;
    versors drag_heading;
};

/*
 * Moves the fingers for `dt` seconds as the last request asked, and then takes the new one. Returns
 * true if the hand looks different now.
 */
bool mime_follow(struct mime *mime, struct mime_request request, float dt);

/* True if it has not done all that was asked yet. */
bool mime_is_moving(const struct mime *mime);

/* Gives the joints of a hand that would have this aim, were it not for its gesture. */
void mime_pose(struct mime *mime, int side, struct pose aim, struct pose head,
               union value out_joints[JOINT_COUNT]);

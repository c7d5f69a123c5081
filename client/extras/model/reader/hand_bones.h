/*
 * Finds a hand among a file's nodes. A wrist is a node from which a thumb and an index finger hang,
 * and the words in the bones' names tell which finger each is.
 */
#pragma once

#include "hand_animation.h"
#include "loader.h"

/* From the wrist outward, without the node that only marks the tip. */
struct finger_bones {
    const struct aiNode *nodes[FINGER_BONES];
    size_t count; /* 0 for a finger that the hand lacks */
    bool has_metacarpal;
};

/* The side is "left", "right", or "" for the only hand or else the right one. */
bool hand_bones_find(struct loader *loader, const char *side,
                     struct finger_bones out_fingers[HAND_FINGERS]);

/* Returns the direction toward the fingertip, in a bone's frame. */
vec3s hand_bones_direction(const struct finger_bones fingers[HAND_FINGERS]);

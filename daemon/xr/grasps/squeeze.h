/*
 * Finds where each finger meets a collider as a grasp closes. The "amount" is how far the grasp has
 * closed, from 0 to 1.
 */
#pragma once

#include "collider.h"
#include "fingers.h"

enum {
    BEADS_OF_A_PHALANX = 4,
    BEADS = PHALANGES * BEADS_OF_A_PHALANX,
};

/* A finger is modelled as a row of overlapping spheres, its beads. */
struct bead {
    float speed;     /* the most metres that it goes for each unit of the amount */
    float due;       /* the amount up to which it cannot meet the collider */
    float clearance; /* its radius, or less while it has not come clear of where it began */
};

struct finger_search {
    float stops[PHALANGES]; /* the amount at which each has stopped, or infinity */
    float clear;            /* the amount up to which those are known */
    float touch;            /* the amount at which it first met the collider, or infinity */
    struct bead beads[BEADS];
};

/* What has been found stays true for as long as the collider keeps its place in the hand. */
struct squeeze {
    struct finger_search fingers[FINGER_COUNT];
    struct finger_search fresh[FINGER_COUNT]; /* what a restart puts back */
    bool has_placed_thumb;
    int debt; /* distance tests that it has made beyond its allowance */
};

/* Call for each new grasp. */
void squeeze_init(struct squeeze *squeeze, const struct grasp *grasp);

/* Forgets what has been found. The fingers close as far as `least` whatever is in their way. */
void squeeze_restart(struct squeeze *squeeze, float least);

/* True if it can afford a restart. A collider that keeps shifting gets one only every few steps. */
bool squeeze_is_rested(const struct squeeze *squeeze);

/*
 * Searches on up to the amount, with the collider in the frame of that side's wrist. Returns false
 * if it has done enough for one step, and the fingers have to wait where it has got to.
 */
bool squeeze_search(struct squeeze *squeeze, const struct grasp *grasp, int side,
                    const struct collider *collider, float amount);

/* How far each phalanx of the finger has closed at that amount. */
void squeeze_amounts(const struct squeeze *squeeze, int finger, float amount,
                     float out_amounts[PHALANGES]);

/* The amount at which the finger first met the collider, or infinity. */
float squeeze_touch(const struct squeeze *squeeze, int finger);

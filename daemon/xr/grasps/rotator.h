/* Rotations as grasp files have them: Unreal's, with X forward, Y right and Z up. */
#pragma once

#include "failure.h"
#include "pose.h"

/* Degrees. */
struct rotator {
    double pitch, yaw, roll;
};

/* A quaternion in that space. Files have six decimals, which floats would not keep. */
struct turn {
    double x, y, z, w;
};

#define NO_TURN ((struct turn){.w = 1})

enum {
    MAX_ROTATOR_ANGLE = 100000,
    ROTATOR_TEXT_SIZE = 64,
};

/* Reads "P=1 Y=2 R=3", in any order and letter case. */
bool rotator_parse(const char *text, struct rotator *out_rotator, struct failure *failure);
void rotator_format(struct rotator rotator, char out_text[ROTATOR_TEXT_SIZE]);

static inline bool rotator_equal(struct rotator a, struct rotator b)
{
    return a.pitch == b.pitch && a.yaw == b.yaw && a.roll == b.roll;
}

/* Rounds to the six decimals of a file, with halves away from 0. */
struct rotator rotator_round(struct rotator rotator);

/* Blends each angle by itself, the short way round. */
struct rotator rotator_blend(struct rotator from, struct rotator to, double fraction);

struct turn turn_from_rotator(struct rotator rotator);
struct rotator turn_to_rotator(struct turn turn);

struct turn turn_product(struct turn outer, struct turn inner);
struct turn turn_inverse(struct turn turn);
struct turn turn_blend(struct turn from, struct turn to, double fraction);
double turn_degrees_between(struct turn a, struct turn b);

/* The same rotation in our space, and back. */
versors turn_to_rotation(struct turn turn);
struct turn turn_from_rotation(versors rotation);

/*
 * A grasp is an animation of a hand that closes: a skeleton's bones, and the rotation of each at
 * every step from open to closed. It is read from an INI file, and can be written back.
 */
#pragma once

#include "hand.h"
#include "ini_file.h"
#include "name_limits.h"
#include "rotator.h"

enum {
    MAX_BONES = MAX_GRASP_BONES,
    NO_BONE = -1,
    NO_FINGER = FINGER_COUNT,
    METACARPAL = 0, /* the first of a bone's types */
    NO_BONE_TYPE = 4,
    PHALANGES = 3, /* the bones of a finger that are put on the hand */
};

/* A file gives every rotation three times, in this order. */
enum rotation_set {
    SET_AFTER,     /* a joint motor's target */
    SET_BEFORE,    /* in the parent's frame */
    SET_COMPONENT, /* in the mesh's frame */
    SET_COUNT,
};

/* Each ends with NULL. A side is 0 for left. */
extern const char *const set_names[];
extern const char *const side_names[];
extern const char *const finger_names[];

struct bone {
    char *name;
    char *mirrored_name;
    int finger;
    int type;
    int parent;
};

/* How a skeleton lies on the hand: directions of length 1, in our space. */
struct axes {
    vec3s bone;    /* toward the fingertip, in a bone's frame */
    vec3s forward; /* these three are in the wrist's */
    vec3s palm;
    vec3s thumb;
};

/* The short way from a bone's rotation at one step to that at the next. */
struct arc {
    versors from;
    versors onward; /* a quarter of the way round that circle */
    float length;   /* in radians, which is half of what the bone turns */
};

/* Once a grasp has more than one reference, nobody changes it. */
struct grasp {
    _Atomic unsigned references;
    struct ini_file *source;
    char *name;
    char *skeleton;
    size_t step_count;
    size_t bone_count;
    struct bone bones[MAX_BONES];
    struct rotator (*rotators)[SET_COUNT]; /* by step, then bone */
    struct message_list warnings;

    /* What grasp_complete() works out. */
    int order[MAX_BONES]; /* each finger's chain in turn, from the wrist outward */
    int phalanges[FINGER_COUNT][PHALANGES];
    struct arc *locals; /* SET_BEFORE in our space */
    struct axes axes;
};

/* grasp_read.c. Returns NULL if the text has mistakes, and adds them to the problems. */
struct grasp *grasp_read(const char *file, const char *text, struct problems *problems);

/* grasp_write.c. Returns the text that it was read from, with only what has changed made anew. */
char *grasp_write(const struct grasp *grasp);

/* grasp.c */

struct grasp *grasp_ref(struct grasp *grasp); /* both accept NULL */
void grasp_unref(struct grasp *grasp);

/* For the reader: links each finger's bones, and works out `locals`. */
void grasp_complete(struct grasp *grasp);

/* Takes a bone's name or its mirrored name, in any letter case. Returns NO_BONE on failure. */
int grasp_find_bone(const struct grasp *grasp, const char *name, struct failure *failure);

static inline struct rotator *grasp_rotator(const struct grasp *grasp, size_t step, int bone,
                                            enum rotation_set set)
{
    return &grasp->rotators[step * grasp->bone_count + (size_t)bone][set];
}

static inline struct turn grasp_turn(const struct grasp *grasp, size_t step, int bone,
                                     enum rotation_set set)
{
    return turn_from_rotator(*grasp_rotator(grasp, step, bone, set));
}

static inline versors grasp_local(const struct grasp *grasp, size_t step, int bone)
{
    return grasp->locals[step * grasp->bone_count + (size_t)bone].from;
}

/* Returns a bone's rotation at an amount from 0 to 1, over which the steps are evenly spaced. */
struct rotator grasp_blend(const struct grasp *grasp, int bone, enum rotation_set set,
                           double amount);

/* The same for SET_BEFORE, as a quaternion in our space. */
versors grasp_blend_local(const struct grasp *grasp, int bone, float amount);
